#include "frontend/passes/rules.h"

// Granlund and Montgomery's division by multiplying with a scaled reciprocal.
static Value *divide_unsigned(Builder *builder, Value *dividend, uint32_t divisor)
{
    uint32_t shift = 31 - (uint32_t)__builtin_clz(divisor);
    if (is_power_of_two(divisor))
        return with_constant(builder, OP_SHR_U32, dividend, shift);
    uint64_t scale = 1ULL << (32 + shift), reciprocal = scale / divisor + 1;
    if (reciprocal * divisor - scale <= 1ULL << shift)
        return with_constant(builder, OP_SHR_U32,
                             with_constant(builder, OP_MUL_HI_U32, dividend, (uint32_t)reciprocal),
                             shift);
    // The reciprocal needs 33 bits, so its top bit is added separately.
    reciprocal = (((2ULL << shift) - divisor) << 32) / divisor + 1;
    Value *high = with_constant(builder, OP_MUL_HI_U32, dividend, (uint32_t)reciprocal);
    Value *rest =
        with_constant(builder, OP_SHR_U32, ir_alu2(builder, OP_SUB_U32, dividend, high), 1);
    return with_constant(builder, OP_SHR_U32, ir_alu2(builder, OP_ADD_U32, rest, high), shift);
}

// The divisor is between 2 and INT32_MAX.
static Value *divide_signed(Builder *builder, Value *dividend, uint32_t divisor)
{
    Value *sign = with_constant(builder, OP_SHR_I32, dividend, 31);
    uint32_t shift = 31 - (uint32_t)__builtin_clz(divisor);
    if (is_power_of_two(divisor)) {
        Value *bias = with_constant(builder, OP_AND_B32, sign, divisor - 1);
        return with_constant(builder, OP_SHR_I32, ir_alu2(builder, OP_ADD_U32, dividend, bias),
                             shift);
    }
    uint32_t reciprocal = (uint32_t)((1ULL << (32 + shift)) / divisor + 1);
    Value *high = ir_alu2(builder, OP_ADD_U32,
                          with_constant(builder, OP_MUL_HI_I32, dividend, reciprocal), dividend);
    return ir_alu2(builder, OP_SUB_U32, with_constant(builder, OP_SHR_I32, high, shift), sign);
}

static Value *remainder_of(Builder *builder, Opcode divide, Value *dividend, uint32_t divisor)
{
    Value *quotient = with_constant(builder, divide, dividend, divisor);
    return ir_alu2(builder, OP_SUB_U32, dividend,
                   with_constant(builder, OP_MUL_U32, quotient, divisor));
}

// Exact only where the reciprocal is a normal power of two.
static Value *divide_float(Builder *builder, Value *dividend, uint32_t divisor)
{
    uint32_t exponent = (divisor >> 23) & 0xFF;
    if ((divisor & 0x7FFFFF) || exponent < 1 || exponent > 253)
        return NULL;
    return with_constant(builder, OP_MUL_F32, dividend,
                         (divisor & 0x80000000U) | (254 - exponent) << 23);
}

Value *reduce_strength(Builder *builder, Value *value)
{
    if (value->operand_count != 2 || !ir_is_constant(value->operands[1]) ||
        !value->operands[1]->bits)
        return NULL;
    Value *a = value->operands[0];
    uint32_t b = (uint32_t)value->operands[1]->bits;
    switch (value->op) {
    case OP_SUB_U32:
        return with_constant(builder, OP_ADD_U32, a, 0 - b);
    case OP_MUL_U32:
        return is_power_of_two(b)
                   ? with_constant(builder, OP_SHL_B32, a, (uint32_t)__builtin_ctz(b))
                   : NULL;
    case OP_DIV_U32:
        return divide_unsigned(builder, a, b);
    case OP_REM_U32:
        return is_power_of_two(b) ? with_constant(builder, OP_AND_B32, a, b - 1)
                                  : remainder_of(builder, OP_DIV_U32, a, b);
    case OP_DIV_I32:
        return (int32_t)b > 1 ? divide_signed(builder, a, b) : NULL;
    case OP_REM_I32:
        return (int32_t)b > 1 ? remainder_of(builder, OP_DIV_I32, a, b) : NULL;
    case OP_DIV_F32:
        return divide_float(builder, a, b);
    default:
        return NULL;
    }
}
