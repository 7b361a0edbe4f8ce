#include "frontend/compilers/hlsl/scopes.h"

#include <string.h>

#include "base/text.h"

#define SEPARATOR "_wavestep_in_" // stands for ::
#define NO_KEYWORD "_wavestep_name"

static const char *replaced(Arena *arena, const char *text, const char *old, const char *new)
{
    Text result = {.arena = arena};
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old))
        text_printf(&result, "%.*s%s", (int)(at - text), text, new);
    text_add(&result, text);
    return text_string(&result);
}

const char *restore_names(Arena *arena, const char *text)
{
    if (!strstr(text, "_wavestep_"))
        return text;
    return replaced(arena, replaced(arena, text, SEPARATOR, "::"), NO_KEYWORD, "");
}

static bool is_separator(const Token *token)
{
    return is_pair(token, ":", ':');
}

static const char *path_into(const Scopes *scopes, const char *path, const Token *name)
{
    return arena_printf(scopes->rewriter->arena, "%s%.*s::", path, (int)name->length, name->start);
}

// The name is found in `path`, and spelled as one in `home`.
static void add_symbol(Scopes *scopes, const char *path, const Token *name, const char *home)
{
    Arena *arena = scopes->rewriter->arena;
    const char *full = arena_printf(arena, "%s%.*s", home, (int)name->length, name->start);
    if (!*path)
        return;
    const char *key = arena_printf(arena, "%s%.*s", path, (int)name->length, name->start);
    VEC_PUSH(arena, &scopes->spellings, replaced(arena, full, "::", SEPARATOR));
    uint32_t *link = hash_at(arena, &scopes->symbols, key, strlen(key));
    *link = *link ? *link : scopes->spellings.count;
}

static void open_scope(Scopes *scopes, const char *path, const Token *first, const Token *end)
{
    VEC_PUSH(scopes->rewriter->arena, &scopes->open, (OpenScope){path, first, end});
}

const Token *definition_body(const Token *keyword)
{
    const Token *token = keyword + 1;
    while (token_is_name(token) || token_is(token, ":"))
        token++;
    return token_is(token, "{") ? token : NULL;
}

const Token *declaration_end(const Token *first)
{
    bool ends_with_body = !token_is_listed(first, " struct class enum typedef ");
    for (const Token *token = first; token->length; token = skip_brackets(token)) {
        ends_with_body &= !token_is(token, "=");
        if (token_is(token, ";") || (token_is(token, "{") && ends_with_body))
            return skip_brackets(token);
        if (!skip_brackets(token)->length)
            return skip_brackets(token);
    }
    return first;
}

static void add_declarators(Scopes *scopes, const Token *first, const Token *end, const char *path,
                            const char *home)
{
    bool named = false;
    for (const Token *token = first; token < end;) {
        if (!named && token_is_name(token) && is_character(token + 1, "(=;,[:") &&
            !is_separator(token + 1)) {
            add_symbol(scopes, path, token, home);
            named = true;
        }
        named &= !token_is(token, ",");
        token = !named && token_is(token + 1, "<") ? type_end(token) : skip_brackets(token);
    }
}

static void add_enum(Scopes *scopes, const Token *keyword, const char *path)
{
    bool is_scoped = token_is_listed(keyword + 1, " class struct ");
    const Token *name = keyword + 1 + is_scoped, *body = definition_body(keyword);
    const char *inner = token_is_name(name) ? path_into(scopes, path, name) : path;
    if (token_is_name(name))
        add_symbol(scopes, path, name, path);
    open_scope(scopes, inner, body, skip_brackets(body));
    for (const Token *item = body; is_character(item, "{,") && token_is_name(item + 1);
         item = operand_end(item + 1)) {
        add_symbol(scopes, inner, item + 1, is_scoped ? inner : path);
        if (!is_scoped)
            add_symbol(scopes, path, item + 1, path);
    }
    VEC_PUSH(scopes->rewriter->arena, &scopes->enums, keyword);
}

// Its other members keep their names, and hide those outside.
static void add_struct(Scopes *scopes, const Token *keyword, const char *path)
{
    const Token *body = definition_body(keyword), *close = skip_brackets(body) - 1;
    const char *inner = path_into(scopes, path, keyword + 1);
    add_symbol(scopes, path, keyword + 1, path);
    open_scope(scopes, inner, body, close);
    for (const Token *member = body + 1; member < close; member = declaration_end(member))
        add_declarators(scopes, member, declaration_end(member), inner,
                        is_static_member(member) ? inner : "");
    VEC_PUSH(scopes->rewriter->arena, &scopes->structs, keyword);
}

static void add_declarations(Scopes *scopes, const Token *first, const Token *end,
                             const char *path);

static void add_namespace(Scopes *scopes, const Token *keyword, const char *path)
{
    const Token *body = definition_body(keyword), *end = skip_brackets(body);
    for (const Token *name = keyword + 1; name < body; name++) {
        if (!token_is_name(name))
            continue;
        path = path_into(scopes, path, name);
        open_scope(scopes, path, body, end);
    }
    take_spellings(scopes->rewriter, keyword, body + 1);
    take_spellings(scopes->rewriter, end - 1, end);
    add_declarations(scopes, body + 1, end - 1, path);
}

static void add_declarations(Scopes *scopes, const Token *first, const Token *end, const char *path)
{
    for (const Token *token = first; token < end; token = declaration_end(token)) {
        const Token *body = definition_body(token);
        if (token_is(token, "namespace") && body)
            add_namespace(scopes, token, path);
        else if (token_is(token, "enum") && body)
            add_enum(scopes, token, path);
        else if (token_is_listed(token, " struct class ") && body && token_is_name(token + 1))
            add_struct(scopes, token, path);
        else if (token_is(token, "cbuffer"))
            add_declarations(
                scopes, opening_bracket(scopes->rewriter->outline, declaration_end(token) - 1) + 1,
                declaration_end(token) - 1, path);
        else if (*path && !token_is(token + 1, "namespace"))
            add_declarators(scopes, token, declaration_end(token), path, path);
    }
}

static void use_namespace(Scopes *scopes, const Token *keyword)
{
    const Token *end = declaration_end(keyword), *block_end = end;
    const char *path = "";
    for (const Token *name = keyword + 2; name < end; name++)
        path = token_is_name(name) ? path_into(scopes, path, name) : path;
    while (block_end->length && !token_is(block_end, "}"))
        block_end = skip_brackets(block_end);
    VEC_PUSH(scopes->rewriter->arena, &scopes->around, (OpenScope){path, end, block_end});
    take_spellings(scopes->rewriter, keyword, end);
}

static const char *find_in(const Scopes *scopes, const char *scope, const char *qualifier,
                           const Token *name)
{
    if (!*scope && !*qualifier)
        return NULL;
    const char *key = arena_printf(scopes->rewriter->arena, "%s%s%.*s", scope, qualifier,
                                   (int)name->length, name->start);
    uint32_t link = hash_get(&scopes->symbols, key, strlen(key));
    return link && scopes->spellings.items ? scopes->spellings.items[link - 1] : NULL;
}

// Names come in the text's order.
static void move_to_name(Scopes *scopes, const Token *name)
{
    for (;; scopes->entered++) {
        while (scopes->around.count && VEC_LAST(&scopes->around).end <= name)
            scopes->around.count--;
        if (scopes->entered == scopes->open.count ||
            scopes->open.items[scopes->entered].first > name)
            return;
        VEC_PUSH(scopes->rewriter->arena, &scopes->around, scopes->open.items[scopes->entered]);
    }
}

// Its spelling in the innermost scope that has it, or NULL.
static const char *find_symbol(const Scopes *scopes, const char *qualifier, const Token *name)
{
    const char *found = NULL;
    for (uint32_t i = scopes->around.count; !found && i--;)
        found = find_in(scopes, scopes->around.items[i].path, qualifier, name);
    return found ? found : find_in(scopes, "", qualifier, name);
}

// Returns the last token of the name, which may be qualified.
static const Token *respell_name(const Scopes *scopes, const Token *first)
{
    Rewriter *rewriter = scopes->rewriter;
    const char *qualifier = "";
    const Token *name = first;
    if (token_is(first, "return"))
        return first;
    for (; is_separator(name + 1) && token_is_name(name + 3); name += 3)
        qualifier = path_into(scopes, qualifier, name);
    const char *symbol = find_symbol(scopes, qualifier, name);
    // A method's name stays qualified, for glslang to complain of.
    if (symbol && (!*qualifier || strstr(symbol, SEPARATOR) || !token_is(name + 1, "("))) {
        take_spellings(rewriter, first, name);
        respell(rewriter, name, "%s", symbol);
    }
    return name;
}

// `::name`
static const Token *respell_global(Rewriter *rewriter, const Token *separator)
{
    take_spellings(rewriter, separator, separator + 2);
    return separator + 2;
}

// Only glslang reserves these everywhere.
static bool is_plain_name(const Token *token)
{
    return token_is_listed(token, " texture point line triangle ") && !token_is_name(token + 1);
}

static void respell_names(Scopes *scopes)
{
    Rewriter *rewriter = scopes->rewriter;
    for (const Token *token = rewriter->outline->tokens.items; token->length; token++) {
        move_to_name(scopes, token);
        if (token_is(token, "using") && token_is(token + 1, "namespace"))
            use_namespace(scopes, token);
        else if (is_plain_name(token))
            respell(rewriter, token, "%.*s" NO_KEYWORD, (int)token->length, token->start);
        else if (token_is(token, ".") && token[1].length && !is_plain_name(token + 1))
            token++;
        else if (is_separator(token) && token_is_name(token + 2))
            token = respell_global(rewriter, token);
        else if (token_is_name(token) && !is_respelled(rewriter, token))
            token = respell_name(scopes, token);
    }
}

const char *flatten_scopes(Arena *arena, const Outline *outline)
{
    Rewriter rewriter = start_rewriting(arena, outline);
    Scopes scopes = {.rewriter = &rewriter};
    add_declarations(&scopes, outline->tokens.items, outline->tokens.items + outline->tokens.count,
                     "");
    respell_names(&scopes);
    for (const Token *token = outline->tokens.items; token->length; token++)
        if (token_is(token, "using") && token_is_name(token + 1) && token_is(token + 2, "="))
            respell_alias(&rewriter, token);
    VEC_EACH (keyword, &scopes.enums)
        respell_enum(&rewriter, *keyword);
    VEC_EACH (keyword, &scopes.structs)
        respell_struct(&scopes, *keyword);
    return rewritten_text(&rewriter);
}
