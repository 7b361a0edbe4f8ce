// What must be known of an HLSL shader besides its SPIR-V, read from its preprocessed text: which
// functions can be entry points, and the declarations whose details glslang drops.
#pragma once

#include "frontend/compilers/job.h"
#include "frontend/compilers/tokens.h"

typedef struct HlslFunction {
    const char *name;
    const char *stage; // "compute", "pixel", "vertex" and so on; NULL for an ordinary function
    bool called;
    uint32_t wave_sizes[3]; // least, greatest, preferred
    bool includes_helpers;
} HlslFunction;

typedef enum NameUse {
    NAME_OF_FUNCTION = 1,       // or of a method, or only declared
    NAME_OF_COHERENT = 2,       // a resource that is declared globallycoherent
    NAME_OF_BYTE_BUFFER = 4,    // a variable or a parameter
    NAME_OF_UNSIZED_ARRAY = 8,  // a global that is declared with []
    NAME_OF_PLACED_MEMBER = 16, // one with a packoffset or vk::offset
} NameUse;

// The higher bits say where functions of that name have `out` or `inout` parameters.
static inline uint32_t out_parameter(uint32_t position)
{
    return 1U << MIN(5 + position, 31);
}

typedef struct Outline {
    const char *text;
    Tokens tokens;                 // of `text`, without its directives
    VEC(const Token *) line_marks; // the #line directives
    VEC(HlslFunction) functions;
    VEC(const Token *) structs; // their names
    // By name: an index in `functions` or `structs`, plus one; and NameUses.
    HashTable function_links, struct_links, uses;
} Outline;

Outline outline_hlsl(Arena *arena, const char *preprocessed);
const HlslFunction *outline_function(const Outline *outline, const char *name);
bool name_is(const Outline *outline, const char *name, NameUse use);

// Where a token is in the user's files: `file` is a copy's name, or NULL for the main file.
Place outline_place(Arena *arena, const Outline *outline, const Token *token);

// Chooses the entry point and its stage, and records it and its attributes in the job's module.
bool choose_entry(Job *job, const Outline *outline, Stage *stage);
// For when the compiler finds none either. Returns false.
bool refuse_missing_entry(Job *job);
