// A tag is a prelude function that an expression is multiplied by. That leaves the expression's
// type and its single evaluation to glslang, and shows in the SPIR-V which value it became.
#pragma once

#include "frontend/compilers/editor.h"

// `x * unfolded()` is x, but no constant.
void lower_unfolded(SpirvEditor *editor, SpirvNode *call);
// `target op= x * operand()` is worked out in the wider of the two types.
void lower_operand(SpirvEditor *editor, SpirvNode *call);
// `(a + b) * lesser()` is min(a, b).
void lower_lesser(SpirvEditor *editor, SpirvNode *call);
void lower_greater(SpirvEditor *editor, SpirvNode *call);
