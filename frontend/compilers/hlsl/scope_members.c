// Enums, aliases, static members and base structs, as declarations that glslang has.
#include <string.h>

#include "frontend/compilers/hlsl/scopes.h"

void respell_alias(Rewriter *rewriter, const Token *keyword)
{
    const Token *end = declaration_end(keyword) - 1;
    respell(rewriter, end, " %s;", spelling(rewriter, keyword + 1));
    take_spellings(rewriter, keyword + 1, keyword + 3);
    respell(rewriter, keyword, "typedef");
}

void respell_enum(Rewriter *rewriter, const Token *keyword)
{
    const Token *name = keyword + 1 + token_is_listed(keyword + 1, " class struct "),
                *body = definition_body(keyword), *item = body + 1;
    const char *type = token_is(body - 2, ":") ? spelling(rewriter, body - 1) : "int", *next = "0";
    const char *alias = token_is_name(name) ? arena_printf(rewriter->arena, "typedef %s %s;", type,
                                                           spelling(rewriter, name))
                                            : "";
    take_spellings(rewriter, keyword, item);
    respell(rewriter, keyword, "%s", alias);
    for (; token_is_name(item); item = operand_end(item) + token_is(operand_end(item), ",")) {
        const char *constant = spelling(rewriter, item);
        bool has_value = token_is(item + 1, "=");
        respell(rewriter, item, "static const %s %s %s%s", type, constant, has_value ? "" : "= ",
                has_value ? "" : next);
        respell(rewriter, operand_end(item), ";");
        next = arena_printf(rewriter->arena, "%s + 1", constant);
    }
    respell(rewriter, item, " ");
}

bool is_static_member(const Token *member)
{
    while (token_is_listed(member, " const inline "))
        member++;
    return token_is(member, "static");
}

// The range, marked with its own line so that it can go anywhere.
static const char *with_lines(const Rewriter *rewriter, const Token *first, const Token *end)
{
    return arena_printf(rewriter->arena, "\n#line %u\n%s",
                        outline_place(rewriter->arena, rewriter->outline, first).line,
                        spelled_range(rewriter, first, end));
}

static void insert_before(Rewriter *rewriter, const Token *token, const char *lines)
{
    if (*lines)
        respell(rewriter, token, "%s\n#line %u\n%s", lines,
                outline_place(rewriter->arena, rewriter->outline, token).line,
                spelling(rewriter, token));
}

static bool mentions(const Token *first, const Token *end, const Token *name)
{
    for (const Token *token = first; token < end; token++)
        if (tokens_equal(token, name) && !token_is(token + 1, ":"))
            return true;
    return false;
}

// They go before the struct, up to the first that needs the struct itself.
static void move_static_members(Rewriter *rewriter, const Token *keyword)
{
    const Token *body = definition_body(keyword), *close = skip_brackets(body) - 1;
    Text before = {.arena = rewriter->arena}, after = before;
    for (const Token *member = body + 1; member < close; member = declaration_end(member)) {
        const Token *end = declaration_end(member);
        if (!is_static_member(member))
            continue;
        bool follows =
            mentions(member, end, keyword + 1) || (after.length && token_is(end - 1, "}"));
        text_add(follows ? &after : &before, with_lines(rewriter, member, end));
        take_spellings(rewriter, member, end + token_is(end, ";"));
    }
    const Token *last = declaration_end(keyword) - 1;
    insert_before(rewriter, keyword, text_string(&before));
    insert_before(rewriter, last,
                  after.length ? arena_printf(rewriter->arena, ";%s", text_string(&after)) : "");
}

// glslang reads the base's name and ignores it.
static void inherit(const Scopes *scopes, const Token *keyword)
{
    Rewriter *rewriter = scopes->rewriter;
    const Token *body = definition_body(keyword);
    VEC_EACH (base, &scopes->structs) {
        if (*base >= keyword ||
            strcmp(spelling(rewriter, *base + 1), spelling(rewriter, body - 1)) != 0)
            continue;
        const Token *base_body = definition_body(*base);
        const char *members = with_lines(rewriter, base_body, skip_brackets(base_body) - 1);
        take_spellings(rewriter, keyword + 2, body + 1);
        insert_before(rewriter, body, members);
    }
}

void respell_struct(const Scopes *scopes, const Token *keyword)
{
    const Token *body = definition_body(keyword), *close = skip_brackets(body) - 1;
    for (const Token *token = body + 1; token < close; token = skip_brackets(token))
        if (token_is(token, "const") && token_is(token - 1, ")")) // of a method
            respell(scopes->rewriter, token, " ");
    move_static_members(scopes->rewriter, keyword);
    if (token_is(keyword + 2, ":"))
        inherit(scopes, keyword);
}
