// From the intermediate form to machine code.
#pragma once

#include "frontend/ir/ir.h"

typedef struct LowerOptions {
    uint32_t max_vgprs, max_sgprs; // what one wave may have; more are spilled
} LowerOptions;

// Completes `function->program`, whose wave size and helper rule are already set, with memory from
// `arena`. The function is used up.
bool lower_function(Arena *arena, Function *function, LowerOptions options,
                    Diagnostics *diagnostics);
