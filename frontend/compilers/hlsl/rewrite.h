// glslang reads an older HLSL than people write, and mistranslates some of it in ways that leave no
// trace in the SPIR-V. Those constructs are respelled in the preprocessed text, token by token, so
// that every line keeps its number.
#pragma once

#include "frontend/compilers/hlsl/outline.h"

// What the declarations of a name, in whatever scope, say of its components.
typedef enum NumberKind {
    NUMBER_INTEGER = 1,
    NUMBER_FLOAT = 2,
    NUMBER_WIDE = 4, // 64 bits
} NumberKind;

typedef struct DeclaredName {
    const Token *name;
    uint32_t kinds;
} DeclaredName;

typedef struct Rewriter {
    Arena *arena;
    const Outline *outline;
    const char **spellings; // for each token; NULL keeps it
    VEC(DeclaredName) names;
    bool uses_16_bit_types;
} Rewriter;

typedef struct RewrittenHlsl {
    const char *text; // after the prelude that it needs
    bool uses_16_bit_types;
} RewrittenHlsl;

// `path` names the text in messages and line information.
RewrittenHlsl rewrite_hlsl(Arena *arena, const Outline *outline, const char *entry,
                           const char *path);

const char *spelling(const Rewriter *rewriter, const Token *token);
void respell(Rewriter *rewriter, const Token *token, const char *format, ...) PRINTF_LIKE(3);
// The range on one line. The second also blanks it.
const char *join_spellings(const Rewriter *rewriter, const Token *first, const Token *end);
const char *take_spellings(Rewriter *rewriter, const Token *first, const Token *end);
// The NumberKinds of all the literals, type names and declared names in a range.
uint32_t number_kinds(const Rewriter *rewriter, const Token *first, const Token *end);

// Looks at one token, and respells it and its neighbours if they need it.
void respell_expression(Rewriter *rewriter, const Token *token);
