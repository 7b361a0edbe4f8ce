// What must be known of an HLSL shader besides its SPIR-V, read from its preprocessed text: which
// functions can be entry points, and the declarations whose details glslang drops.
#pragma once

#include "frontend/compilers/job.h"
#include "frontend/compilers/tokens.h"

typedef struct HlslFunction {
    const char *name;
    const char *stage; // "compute", "pixel", "vertex" and so on; NULL for an ordinary function
    bool called;
    bool changes_arguments; // it has an out or inout parameter
    uint32_t wave_sizes[3]; // least, greatest, preferred
    bool includes_helpers;
} HlslFunction;

typedef struct Outline {
    const char *text;
    Tokens tokens; // of `text`, without its directives
    VEC(HlslFunction) functions;
    VEC(const Token *) structs; // their names
    StringList unsized_arrays;  // globals declared with []
    StringList placed_members;  // those with a packoffset or vk::offset
    StringList byte_buffers;    // variables and parameters that are byte-address buffers
} Outline;

Outline outline_hlsl(Arena *arena, const char *preprocessed);
const HlslFunction *outline_function(const Outline *outline, const char *name);

// Where a token is in the user's files: `file` is a copy's name, or NULL for the main file.
Place outline_place(Arena *arena, const Outline *outline, const Token *token);

// Chooses the entry point and its stage, and records it and its attributes in the job's module.
bool choose_entry(Job *job, const Outline *outline, Stage *stage);
