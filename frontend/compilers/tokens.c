#include "frontend/compilers/tokens.h"

#include "base/text.h"
#include <ctype.h>
#include <string.h>

static const char *line_comment_end(const char *at)
{
    while (*at && (*at != '\n' || at[-1] == '\\'))
        at++;
    return at;
}

// Past one comment, line continuation or white space character; `at` itself if there is none.
static const char *skip_blank(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return line_comment_end(at);
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (at[0] == '\\' && at[1] == '\n')
        return at + 2;
    return at + (isspace((unsigned char)*at) != 0);
}

static bool starts_number(const char *at)
{
    return isdigit((unsigned char)at[*at == '.']);
}

static const char *number_end(const char *at)
{
    bool hexadecimal = at[0] == '0' && tolower((unsigned char)at[1]) == 'x';
    for (at++;; at++) {
        bool signs_exponent =
            (*at == '+' || *at == '-') && !hexadecimal && tolower((unsigned char)at[-1]) == 'e';
        if (!is_identifier_character(*at) && *at != '.' && !signs_exponent)
            return at;
    }
}

static const char *token_end(const char *at)
{
    if (starts_number(at))
        return number_end(at);
    if (*at == '"') {
        for (at++; *at && *at != '"' && *at != '\n'; at++)
            at += at[0] == '\\' && at[1] == '"';
        return at + (*at == '"');
    }
    return at + MAX(identifier_length(at), 1);
}

Tokens match_brackets(Arena *arena, Token *items, uint32_t count)
{
    VEC(uint32_t) open = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (strchr("([{", *items[i].start)) {
            items[i].span = count - 1 - i;
            VEC_PUSH(arena, &open, i);
        } else if (open.count && strchr(")]}", *items[i].start)) {
            uint32_t partner = open.items[--open.count];
            items[partner].span = i - partner;
        }
    }
    return (Tokens){items, count};
}

Token next_token(Token previous)
{
    Token next = {previous.start + previous.length, 0, previous.line, 0, !previous.length};
    for (const char *end; *next.start && (end = skip_blank(next.start)) != next.start;) {
        next.starts_line |= *next.start == '\n';
        for (; next.start < end; next.start++)
            next.line += *next.start == '\n';
    }
    next.length = *next.start ? (uint32_t)(token_end(next.start) - next.start) : 0;
    next.starts_line |= !next.length;
    return next;
}

Token first_token(const char *text)
{
    return next_token((Token){text, .line = 1});
}

Tokens tokenize(Arena *arena, const char *text)
{
    VEC(Token) tokens = {0};
    VEC_RESERVE(arena, &tokens, (uint32_t)(strlen(text) / 2));
    VEC_PUSH(arena, &tokens, first_token(text));
    while (VEC_LAST(&tokens).length)
        VEC_PUSH(arena, &tokens, next_token(VEC_LAST(&tokens)));
    return match_brackets(arena, tokens.items, tokens.count - 1);
}

bool token_starts_with(const Token *token, const char *prefix)
{
    size_t length = strlen(prefix);
    return length <= token->length && memcmp(token->start, prefix, length) == 0;
}

bool token_is(const Token *token, const char *text)
{
    return *token->start == *text && token->length == strlen(text) &&
           token_starts_with(token, text);
}

bool token_has_any(const Token *token, const char *characters)
{
    while (*characters && !memchr(token->start, *characters, token->length))
        characters++;
    return *characters;
}

bool token_is_listed(const Token *token, const char *list)
{
    return is_word_in(list, token->start, token->length);
}

bool token_is_name(const Token *token)
{
    return is_identifier_character(*token->start) && !isdigit((unsigned char)*token->start);
}

bool token_is_number(const Token *token)
{
    return starts_number(token->start);
}

bool tokens_equal(const Token *a, const Token *b)
{
    return a->length == b->length && memcmp(a->start, b->start, a->length) == 0;
}

char *token_text(Arena *arena, const Token *token)
{
    return arena_copy(arena, token->start, token->length);
}

bool token_is_directive(const Token *token, const char *name)
{
    return token->starts_line && token_is(token, "#") && token_is(token + 1, name);
}

const Token *skip_brackets(const Token *open)
{
    return open->length ? open + open->span + 1 : open;
}

const Token *find_token(Tokens tokens, const char *text)
{
    for (const Token *token = tokens.items; token->length; token++)
        if (token_is(token, text))
            return token;
    return NULL;
}
