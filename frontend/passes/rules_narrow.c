#include "frontend/passes/rules.h"

typedef struct Narrowing {
    Opcode wide, narrow;
} Narrowing;

// The low word of the result depends only on the low words of the operands.
static const Narrowing low_word_only[] = {
    {OP_ADD_U64, OP_ADD_U32}, {OP_SUB_U64, OP_SUB_U32}, {OP_MUL_U64, OP_MUL_U32},
    {OP_AND_B64, OP_AND_B32}, {OP_OR_B64, OP_OR_B32},   {OP_XOR_B64, OP_XOR_B32},
};

static const Narrowing of_zero_extended[] = {
    {OP_EQ_U64, OP_EQ_U32},   {OP_NE_U64, OP_NE_U32},   {OP_LT_U64, OP_LT_U32},
    {OP_LE_U64, OP_LE_U32},   {OP_LT_I64, OP_LT_U32},   {OP_LE_I64, OP_LE_U32},
    {OP_OR_B64, OP_OR_B32},   {OP_XOR_B64, OP_XOR_B32}, {OP_MIN_U64, OP_MIN_U32},
    {OP_MAX_U64, OP_MAX_U32}, {OP_AND_B64, OP_AND_B32},
};

static const Narrowing of_sign_extended[] = {
    {OP_EQ_U64, OP_EQ_U32},
    {OP_NE_U64, OP_NE_U32},
    {OP_LT_I64, OP_LT_I32},
    {OP_LE_I64, OP_LE_I32},
};

// Only for a divisor that is known not to be zero, as the two widths differ there.
static const Narrowing divisions[] = {{OP_DIV_U64, OP_DIV_U32}, {OP_REM_U64, OP_REM_U32}};

static const Narrowing conversions[] = {{OP_F32_FROM_U64, OP_F32_FROM_U32},
                                        {OP_F64_FROM_U64, OP_F64_FROM_U32}};

#define NARROWED(table, opcode) find_narrowing(table, COUNT_OF(table), opcode)

static const Narrowing *find_narrowing(const Narrowing *table, size_t count, uint32_t opcode)
{
    for (size_t i = 0; i < count; i++)
        if (table[i].wide == opcode)
            return &table[i];
    return NULL;
}

static bool is_zero_extended(const Value *value)
{
    return ir_is_constant(value) ? value->bits <= UINT32_MAX
                                 : value->op == OP_PACK_B64 && is_number(value->operands[1], 0);
}

static bool is_sign_extended(const Value *value)
{
    return ir_is_constant(value) ? (int64_t)value->bits == (int32_t)value->bits
                                 : value->op == OP_SEXT_I32;
}

static Value *low_word(Builder *builder, Value *value)
{
    bool at_hand = value->op == OP_PACK_B64 || value->op == OP_SEXT_I32;
    return at_hand ? value->operands[0] : ir_alu1(builder, OP_LOW_B64, value);
}

static Value *on_low_words(Builder *builder, Opcode opcode, const Value *value)
{
    Value *a = low_word(builder, value->operands[0]);
    return ir_alu2(builder, opcode, a,
                   value->operand_count > 1 ? low_word(builder, value->operands[1]) : NULL);
}

static Value *zero_extend(Builder *builder, Value *value)
{
    return value->width == WIDTH_BOOL ? value : with_constant(builder, OP_PACK_B64, value, 0);
}

static bool shifts_within_word(const Value *shift)
{
    return ir_is_constant(shift->operands[1]) && shift->operands[1]->bits < 32;
}

static Value *simplify_low_word(Builder *builder, Value *wide)
{
    const Narrowing *narrowing = NARROWED(low_word_only, wide->op);
    if (narrowing)
        return on_low_words(builder, narrowing->narrow, wide);
    if (wide->op == OP_SHL_B64 && shifts_within_word(wide))
        return ir_alu2(builder, OP_SHL_B32, low_word(builder, wide->operands[0]),
                       wide->operands[1]);
    if (wide->op == OP_SHR_U64 && is_number(wide->operands[1], 32))
        return ir_alu1(builder, OP_HIGH_B64, wide->operands[0]);
    return wide->op == OP_PACK_B64 || wide->op == OP_SEXT_I32 ? wide->operands[0] : NULL;
}

static Value *narrow_binary(Builder *builder, Value *value)
{
    Value *a = value->operands[0], *b = value->operands[1];
    if (value->op == OP_SHR_U64 && is_zero_extended(a) && shifts_within_word(value))
        return zero_extend(builder, ir_alu2(builder, OP_SHR_U32, low_word(builder, a), b));
    const Narrowing *narrowing = NULL;
    if (value->op == OP_AND_B64 ? is_zero_extended(a) || is_zero_extended(b)
                                : is_zero_extended(a) && is_zero_extended(b))
        narrowing = NARROWED(of_zero_extended, value->op);
    if (!narrowing && is_zero_extended(a) && is_zero_extended(b) && ir_is_constant(b) && b->bits)
        narrowing = NARROWED(divisions, value->op);
    if (!narrowing && is_sign_extended(a) && is_sign_extended(b))
        narrowing = NARROWED(of_sign_extended, value->op);
    return narrowing ? zero_extend(builder, on_low_words(builder, narrowing->narrow, value)) : NULL;
}

static bool is_scaled_word(const Value *value)
{
    return value->op == OP_MUL_U64 && is_zero_extended(value->operands[0]) &&
           ir_is_constant(value->operands[1]) && value->operands[1]->bits <= UINT16_MAX;
}

// Sums of these cannot wrap round in 64 bits, and no term can undo another's saturation.
static bool is_plain_term(const Value *value, uint32_t depth)
{
    if (value->op == OP_ADD_U64)
        return depth && is_plain_term(value->operands[0], depth - 1) &&
               is_plain_term(value->operands[1], depth - 1);
    return is_zero_extended(value) || is_scaled_word(value);
}

static Value *narrow_index(Builder *builder, const Value *offset)
{
    enum { DEEPEST_SUM = 3 };
    Value *stride = offset->operands[1], *base = offset->operands[2];
    if (offset->operands[0]->op != OP_NARROW_I64 || !ir_is_constant(stride) ||
        stride->bits > INT16_MAX)
        return NULL;
    Value *index = offset->operands[0]->operands[0];
    if (is_zero_extended(index))
        return ir_alu3(builder, OP_OFFSET_U32, low_word(builder, index), stride, base);
    if (is_scaled_word(index))
        return ir_alu3(builder, OP_OFFSET_U32, low_word(builder, index->operands[0]),
                       ir_u32(builder, (uint32_t)(stride->bits * index->operands[1]->bits)), base);
    if (!is_plain_term(index, DEEPEST_SUM))
        return NULL;
    Pointer first =
        ir_index(builder, (Pointer){NULL, base}, index->operands[0], (int32_t)stride->bits);
    return ir_index(builder, first, index->operands[1], (int32_t)stride->bits).offset;
}

Value *narrow_to_32_bits(Builder *builder, Value *value)
{
    Value *a = value->operands[0], *b = value->operands[value->operand_count - 1];
    const Narrowing *conversion = NARROWED(conversions, value->op);
    if (conversion)
        return is_zero_extended(a) ? on_low_words(builder, conversion->narrow, value) : NULL;
    switch (value->op) {
    case OP_LOW_B64:
        return simplify_low_word(builder, a);
    case OP_HIGH_B64:
        return a->op == OP_PACK_B64 ? a->operands[1] : NULL;
    case OP_PACK_B64:
        return a->op == OP_LOW_B64 && b->op == OP_HIGH_B64 && a->operands[0] == b->operands[0]
                   ? a->operands[0]
                   : NULL;
    case OP_NARROW_I64:
        return a->op == OP_SEXT_I32 ? a->operands[0] : NULL;
    case OP_OFFSET_I32:
        return narrow_index(builder, value);
    default:
        return value->operand_count == 2 && a->width == WIDTH_64 ? narrow_binary(builder, value)
                                                                 : NULL;
    }
}
