// The editor's constants and conversions.
#include "frontend/compilers/editor.h"

uint32_t edit_choose(SpirvEditor *editor, const TypeChoice *choice, uint32_t type)
{
    const SpirvNode *scalar = edit_scalar_type(editor, type);
    if (scalar->op == SpvOpTypeFloat || scalar->op == SpvOpTypeMatrix)
        return choice->for_float;
    return scalar->op == SpvOpTypeInt && scalar->operands[1] ? choice->for_int : choice->for_uint;
}

uint32_t edit_vector_type(SpirvEditor *editor, uint32_t scalar, uint32_t count)
{
    return count == 1 ? scalar : edit_global(editor, SpvOpTypeVector, 0, OPERANDS(scalar, count));
}

uint32_t edit_integer(SpirvEditor *editor, uint32_t type, uint32_t value)
{
    const SpirvNode *scalar = edit_scalar_type(editor, type);
    Words bits = {(const uint32_t[]){value, 0}, scalar->operands[0] == 64 ? 2 : 1};
    uint32_t one = edit_global(editor, SpvOpConstant, scalar->id, bits);
    Words all = {(const uint32_t[]){one, one, one, one}, edit_component_count(editor, type)};
    return all.count == 1 ? one : edit_global(editor, SpvOpConstantComposite, type, all);
}

uint32_t edit_reinterpret(SpirvEditor *editor, uint32_t value, uint32_t type)
{
    if (edit_definition(editor, value)->type == type)
        return value;
    return edit_emit(editor, SpvOpBitcast, type, OPERANDS(value));
}

static SpvOp conversion(const SpirvNode *from, const SpirvNode *to)
{
    if (from->op == SpvOpTypeFloat && to->op == SpvOpTypeFloat)
        return SpvOpFConvert;
    if (from->op == SpvOpTypeFloat)
        return to->operands[1] ? SpvOpConvertFToS : SpvOpConvertFToU;
    if (to->op == SpvOpTypeFloat)
        return from->operands[1] ? SpvOpConvertSToF : SpvOpConvertUToF;
    if (from->operands[0] == to->operands[0])
        return SpvOpBitcast;
    return from->operands[1] || to->operands[1] ? SpvOpSConvert : SpvOpUConvert;
}

uint32_t edit_convert(SpirvEditor *editor, uint32_t value, uint32_t type)
{
    uint32_t own_type = edit_definition(editor, value)->type;
    const SpirvNode *from = edit_scalar_type(editor, own_type),
                    *to = edit_scalar_type(editor, type);
    if (from->op == SpvOpTypeBool)
        return edit_emit(
            editor, SpvOpSelect, type,
            OPERANDS(value, edit_integer(editor, type, 1), edit_integer(editor, type, 0)));
    if (to->op == SpvOpTypeBool)
        return edit_emit(editor, SpvOpINotEqual, type,
                         OPERANDS(value, edit_integer(editor, own_type, 0)));
    return edit_emit(editor, conversion(from, to), type, OPERANDS(value));
}
