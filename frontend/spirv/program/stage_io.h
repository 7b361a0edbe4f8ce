// What goes into a shader besides its resources, and what comes out of a pixel shader.
#pragma once

#include "frontend/spirv/instructions/rules.h"

void read_input_variable(Reader *r, Item *out, const Instruction *variable);
void read_output_variable(Reader *r, Item *out, const Instruction *variable);
void load_input(Reader *r, Item *out, const Item *pointer);
// With operand 0 the input, and for a variant of 1, operand 1 an offset from the pixel's centre.
Handler read_interpolation;
void export_outputs(Reader *r);

// False for a built-in that is treated as one more varying.
bool is_computed_built_in(uint32_t built_in);
void compute_built_in(Reader *r, Item *out, uint32_t built_in);
Value *is_helper_lane(Reader *r);
