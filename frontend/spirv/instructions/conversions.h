// Conversions between kinds and sizes of numbers.
#pragma once

#include "frontend/spirv/instructions/rules.h"

// From a float or a double to the bits of a float of `size` bytes.
Value *convert_float(Reader *r, Value *value, uint32_t size, SpvFPRoundingMode mode);
// The bits of `count` integers of `size` bytes each as one, the first lowest.
Value *join_integers(Reader *r, Value *const *parts, uint32_t count, uint32_t size);
// The reverse, for one of them.
Value *split_integer(Reader *r, Value *whole, uint32_t index, uint32_t size);

Handler read_bitcast;
