#include "frontend/compilers/hlsl/initialisers.h"

#include <string.h>

#include "frontend/compilers/hlsl/prelude.h"

static const Token *find_body(const Outline *outline, const char *function)
{
    for (const Token *token = outline->tokens.items; token->length; token = skip_brackets(token))
        if (token_is(token, function) && token_is(token + 1, "(") &&
            token_is(declarator_end(token), "{"))
            return declarator_end(token);
    return NULL;
}

static bool is_call(const Rewriter *rewriter, const Token *token)
{
    return strstr(spelling(rewriter, token), PRELUDE_PREFIX) ||
           (token_is(token + 1, "(") &&
            (token_is(token - 1, ":") || token_is(token - 1, ".") ||
             outline_function(rewriter->outline, token_text(rewriter->arena, token))));
}

static bool initialiser_calls(const Rewriter *rewriter, const Token *declaration)
{
    const Token *token = declarator_end(declaration);
    if (!token_is(token, "="))
        return false;
    for (; token->length && !token_is(token, ";"); token++)
        if (is_call(rewriter, token))
            return true;
    return false;
}

void anchor_initialisers(Rewriter *rewriter, const char *entry)
{
    const Token *first = rewriter->outline->tokens.items,
                *body = find_body(rewriter->outline, entry);
    for (const Token *token = first; body && token->length; token = skip_brackets(token)) {
        if (!token_is(token, "static") || !initialiser_calls(rewriter, token))
            continue;
        const Token *start = token - (token > first && token_is(token - 1, "const"));
        const char *anchor =
            arena_printf(rewriter->arena, PRELUDE_PREFIX "anchor%td()", token - first);
        text_printf(&rewriter->prelude, "void %s;\n", anchor);
        respell(rewriter, start, "void %s {} %s", anchor, spelling(rewriter, start));
        respell(rewriter, body, "%s %s;", spelling(rewriter, body), anchor);
    }
}
