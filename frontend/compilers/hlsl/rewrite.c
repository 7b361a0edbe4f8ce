#include "frontend/compilers/hlsl/rewrite.h"

#include <string.h>

#include "base/text.h"
#include "frontend/compilers/hlsl/buffer_arrays.h"
#include "frontend/compilers/hlsl/initialisers.h"
#include "frontend/compilers/hlsl/prelude.h"

static const char TAKEN[] = " ";

typedef struct ScalarType {
    const char *name;
    const char *older_name; // that glslang knows it by
    uint32_t kinds;
    bool is_16_bit;
} ScalarType;

static const ScalarType SCALAR_TYPES[] = {
    {"int", NULL, NUMBER_INTEGER, false},
    {"uint", NULL, NUMBER_INTEGER, false},
    {"dword", NULL, NUMBER_INTEGER, false},
    {"min16int", NULL, NUMBER_INTEGER, false},
    {"min16uint", NULL, NUMBER_INTEGER, false},
    {"uint64_t", NULL, NUMBER_INTEGER | NUMBER_WIDE, false},
    {"int32_t", "int", NUMBER_INTEGER, false},
    {"uint32_t", "uint", NUMBER_INTEGER, false},
    {"int8_t4_packed", "uint", NUMBER_INTEGER, false},
    {"uint8_t4_packed", "uint", NUMBER_INTEGER, false},
    {"int16_t", "min16int", NUMBER_INTEGER, true},
    {"uint16_t", "min16uint", NUMBER_INTEGER, true},
    {"float", NULL, NUMBER_FLOAT, false},
    {"half", NULL, NUMBER_FLOAT, false},
    {"min16float", NULL, NUMBER_FLOAT, false},
    {"double", NULL, NUMBER_FLOAT | NUMBER_WIDE, false},
    {"float16_t", "half", NUMBER_FLOAT, true},
    {"float32_t", "float", NUMBER_FLOAT, false},
    {"float64_t", "double", NUMBER_FLOAT | NUMBER_WIDE, false},
};

// Of a scalar, vector or matrix type's name; NULL for any other token.
static const ScalarType *scalar_type_of(const Token *token)
{
    for (const ScalarType *type = SCALAR_TYPES; type < SCALAR_TYPES + COUNT_OF(SCALAR_TYPES);
         type++) {
        if (*token->start != *type->name || !token_starts_with(token, type->name))
            continue;
        const char *shape = token->start + strlen(type->name);
        size_t length = token->length - strlen(type->name);
        bool has_size = *shape >= '1' && *shape <= '4';
        if (!length || (has_size && (length == 1 || (length == 3 && shape[1] == 'x'))))
            return type;
    }
    return NULL;
}

const char *spelling(const Rewriter *rewriter, const Token *token)
{
    const char *changed = rewriter->spellings[token - rewriter->outline->tokens.items];
    return changed ? changed : token_text(rewriter->arena, token);
}

void respell(Rewriter *rewriter, const Token *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    rewriter->spellings[token - rewriter->outline->tokens.items] =
        arena_vprintf(rewriter->arena, format, arguments);
    va_end(arguments);
}

const char *join_spellings(const Rewriter *rewriter, const Token *first, const Token *end)
{
    Text text = {.arena = rewriter->arena};
    for (const Token *token = first; token < end; token++) {
        bool apart = token > first && token[-1].start + token[-1].length < token->start;
        text_printf(&text, "%s%s", apart ? " " : "", spelling(rewriter, token));
    }
    return text_string(&text);
}

const char *take_spellings(Rewriter *rewriter, const Token *first, const Token *end)
{
    const char *text = join_spellings(rewriter, first, end);
    for (const Token *token = first; token < end; token++)
        rewriter->spellings[token - rewriter->outline->tokens.items] = TAKEN;
    return text;
}

static void respell_type(Rewriter *rewriter, const Token *token)
{
    if (token_is(token, "unsigned")) {
        bool has_base = token_starts_with(token + 1, "int") && scalar_type_of(token + 1);
        respell(rewriter, token, "%s", has_base ? "" : "uint");
        if (has_base)
            respell(rewriter, token + 1, "u%s", spelling(rewriter, token + 1));
    }
    const ScalarType *type = scalar_type_of(token);
    if (!type)
        return;
    const char *shape = token_text(rewriter->arena, token) + strlen(type->name);
    if (type->older_name)
        respell(rewriter, token, "%s%s", type->older_name, shape);
    rewriter->uses_16_bit_types |= type->is_16_bit;
}

// Takes `float a, b;`, `float f(` and `Buffer<float> c` alike.
static void note_declarators(Rewriter *rewriter, const Token *token, uint32_t kinds)
{
    token += token_is(token, ">");
    while (token_is_name(token) && !scalar_type_of(token)) {
        VEC_PUSH(rewriter->arena, &rewriter->names, (DeclaredName){token, kinds});
        while (token->length && !strchr(",;){", *token->start))
            token = skip_brackets(token);
        if (!token_is(token, ",") || token_is_name(token + 2))
            return;
        token++;
    }
}

static uint32_t literal_kind(const Token *token)
{
    if (token_starts_with(token, "0x") || token_starts_with(token, "0X"))
        return NUMBER_INTEGER;
    return strcspn(token->start, ".eEfF") < token->length ? NUMBER_FLOAT : NUMBER_INTEGER;
}

uint32_t number_kinds(const Rewriter *rewriter, const Token *first, const Token *end)
{
    uint32_t kinds = 0;
    for (const Token *token = first; token < end; token++) {
        const ScalarType *type = scalar_type_of(token);
        if (type)
            kinds |= type->kinds;
        else if (token_is_number(token))
            kinds |= literal_kind(token);
        else if (token_is(token, "asfloat") || token_is(token, "f16tof32"))
            kinds |= NUMBER_FLOAT;
        else if (token_is_name(token))
            VEC_EACH (declared, &rewriter->names)
                kinds |= tokens_equal(declared->name, token) ? declared->kinds : 0;
    }
    return kinds;
}

static void write_text(const Rewriter *rewriter, Text *text)
{
    const Tokens *tokens = &rewriter->outline->tokens;
    const char *written_to = rewriter->outline->text;
    for (uint32_t i = 0; i < tokens->count; i++) {
        if (!rewriter->spellings[i])
            continue;
        text_append(text, written_to, (size_t)(tokens->items[i].start - written_to));
        text_add(text, rewriter->spellings[i]);
        written_to = tokens->items[i].start + tokens->items[i].length;
    }
    text_add(text, written_to);
}

RewrittenHlsl rewrite_hlsl(Arena *arena, const Outline *outline, const char *entry,
                           const char *path)
{
    Rewriter rewriter = {.arena = arena,
                         .outline = outline,
                         .spellings = ARENA_ARRAY(arena, const char *, outline->tokens.count + 1)};
    for (const Token *token = outline->tokens.items; token->length; token++) {
        respell_type(&rewriter, token);
        const ScalarType *type = scalar_type_of(token);
        if (type)
            note_declarators(&rewriter, token + 1, type->kinds);
    }
    Text text = {.arena = arena};
    write_prelude(&rewriter, &text);
    respell_buffer_arrays(&rewriter);
    for (uint32_t i = 0; i < outline->tokens.count; i++)
        if (rewriter.spellings[i] != TAKEN)
            respell_expression(&rewriter, &outline->tokens.items[i]);
    anchor_initialisers(&rewriter, entry, &text);
    text_printf(&text, "#line 1 \"%s\"\n", path);
    write_text(&rewriter, &text);
    return (RewrittenHlsl){text_string(&text), rewriter.uses_16_bit_types};
}
