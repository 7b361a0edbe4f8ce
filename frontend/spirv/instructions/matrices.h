// Linear algebra on vectors and matrices of floats.
#pragma once

#include "frontend/spirv/instructions/rules.h"

// Components ready for arithmetic. A matrix is held column after column.
typedef struct Floats {
    Value *at[MAX_COMPONENTS];
    uint32_t count, rows;
} Floats;

Floats float_operand(Reader *r, uint32_t index);
// One that has as many components as `like`.
Floats matching_float_operand(Reader *r, uint32_t index, const Floats *like);
void set_floats(Reader *r, Item *out, const Floats *floats);
Value *dot_product(Reader *r, const Floats *a, const Floats *b);

Handler read_determinant, read_matrix_inverse;
