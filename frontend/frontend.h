// From a compiler's SPIR-V to a Program: frontend/spirv/ reads one entry point into the
// intermediate form, and the lowering turns that into machine code.
#pragma once

#include "isa/program.h"

typedef struct SpirvModule SpirvModule; // see frontend/compilers/compile.h

typedef struct EntryPoint {
    const char *name;
    Stage stage;
    const char *unsupported_stage; // such as "vertex"; NULL for the compute and pixel stages
} EntryPoint;

typedef VEC(EntryPoint) EntryPoints;

// A value for a specialisation constant.
typedef struct Specialization {
    const char *name;  // its name in the source, or its constant_id in decimal
    const char *value; // a number, "true" or "false"
} Specialization;

typedef struct FrontendOptions {
    const char *entry; // NULL where the module, or `stage`, leaves one choice
    bool has_stage;
    Stage stage;
    uint32_t wave_size;
    HelperRule helpers;
    uint32_t max_vgprs, max_sgprs; // what one wave may have; more are spilled
    const Specialization *specializations;
    uint32_t specialization_count;
} FrontendOptions;

// Cheap: it translates nothing.
bool list_entry_points(Arena *arena, const SpirvModule *module, EntryPoints *entry_points,
                       Diagnostics *diagnostics);

// NULL after an error. The Program lives in `arena`, and shares the module's source text.
Program *build_program(Arena *arena, const SpirvModule *module, const FrontendOptions *options,
                       Diagnostics *diagnostics);
