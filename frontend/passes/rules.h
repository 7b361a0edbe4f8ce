// The rewriting rules that `simplify` applies. Each set returns a simpler value that is equal in
// every bit, or NULL. New values go to the builder, and are simplified in their turn.
#pragma once

#include "frontend/passes/passes.h"

// Identities of 32-bit, floating-point and boolean arithmetic.
Value *apply_identities(Builder *builder, Value *value);
// Multiplication and division by constants.
Value *reduce_strength(Builder *builder, Value *value);
// OpenCL computes with 64-bit sizes and pointers; most of that fits in 32 bits.
Value *narrow_to_32_bits(Builder *builder, Value *value);
// Moves address arithmetic into a memory access, in place.
void fold_address(Builder *builder, Value *access);

static inline bool is_number(const Value *value, uint64_t bits)
{
    return ir_is_constant(value) && value->bits == bits;
}

static inline bool is_power_of_two(uint64_t bits)
{
    return bits && !(bits & (bits - 1));
}

static inline Value *with_constant(Builder *builder, Opcode opcode, Value *value, uint32_t bits)
{
    return ir_alu2(builder, opcode, value, ir_u32(builder, bits));
}
