// Just enough of the C family's lexical rules to look for names and directives in a shader without
// being misled by comments and strings. Understanding the shader is left to its compiler.
#pragma once

#include "base/hash.h"
#include "base/vec.h"

// A name, a number, a string with its quotes, or one other character.
typedef struct Token {
    const char *start;
    uint32_t length;
    uint32_t line; // from 1
    uint32_t span; // of an opening bracket: how many tokens there are up to its partner, or the end
    bool starts_line; // only white space and comments precede it on its logical line
} Token;

// Ends with a token of length 0, which `count` leaves out.
typedef struct Tokens {
    const Token *items;
    uint32_t count;
} Tokens;

Tokens tokenize(Arena *arena, const char *text);
// One at a time, which takes no memory; without spans.
Token first_token(const char *text);
Token next_token(Token previous);
#define EACH_TOKEN(token, text) \
    for (Token token = first_token(text); (token).length; (token) = next_token(token))
// For tokens that were picked out of a text's. `items[count]` is the end.
Tokens match_brackets(Arena *arena, Token *items, uint32_t count);

bool token_is(const Token *token, const char *text);
bool token_starts_with(const Token *token, const char *prefix);
bool token_has_any(const Token *token, const char *characters);
// `list` has a space before and after each word.
bool token_is_listed(const Token *token, const char *list);
bool token_is_name(const Token *token);
bool token_is_number(const Token *token);
bool tokens_equal(const Token *a, const Token *b);
char *token_text(Arena *arena, const Token *token);
// Whether this is the `#` of the named preprocessor directive.
bool token_is_directive(const Token *token, const char *name);
// The token after the bracket that closes this one, or else the end.
const Token *skip_brackets(const Token *open);
// The first token with this text, or NULL.
const Token *find_token(Tokens tokens, const char *text);

// A table whose keys are the text of tokens.
static inline uint32_t token_entry(const HashTable *table, const Token *token)
{
    return hash_get(table, token->start, token->length);
}

static inline uint32_t *token_entry_at(Arena *arena, HashTable *table, const Token *token)
{
    return hash_at(arena, table, token->start, token->length);
}
