// Compiling a workload's passes. Modules and Programs are shared wherever their inputs are the
// same, among the passes and with an earlier workload.
#pragma once

#include "api/workload.h"

// `base` may be NULL.
bool build_passes(Workload *workload, const Workload *base, Diagnostics *diagnostics);
// One for each pass.
const Program *const *programs_of(Arena *arena, const Workload *workload);
