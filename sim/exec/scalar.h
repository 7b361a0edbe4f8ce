// The scalar unit's kernels.
#pragma once

#include "sim/exec/op.h"

// For a row of alu.def that has a scalar form; else NULL.
Kernel scalar_kernel(Opcode opcode);
// For masks of 1 or 2 words. MASK_NOT and MASK_FROM_SCC take the set of all lanes as a second
// source, and AND_SAVEEXEC finds exec by itself.
Kernel mask_kernel(Opcode opcode, uint32_t words);
