#include "frontend/compilers/hlsl/tags.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

static const TypeChoice OPERATORS[] = {
    {SpvOpFAdd, SpvOpIAdd, SpvOpIAdd},   {SpvOpFSub, SpvOpISub, SpvOpISub},
    {SpvOpFMul, SpvOpIMul, SpvOpIMul},   {SpvOpFDiv, SpvOpSDiv, SpvOpUDiv},
    {SpvOpFMod, SpvOpSMod, SpvOpUMod},   {0, SpvOpBitwiseAnd, SpvOpBitwiseAnd},
    {0, SpvOpBitwiseOr, SpvOpBitwiseOr}, {0, SpvOpBitwiseXor, SpvOpBitwiseXor},
};

static const TypeChoice *operator_of(const SpirvNode *node)
{
    uint32_t op = node->op == SpvOpVectorTimesScalar ? SpvOpFMul : node->op;
    for (const TypeChoice *choice = OPERATORS; choice < OPERATORS + COUNT_OF(OPERATORS); choice++)
        if (op == choice->for_float || op == choice->for_int || op == choice->for_uint)
            return choice;
    return NULL;
}

// The product becomes a copy of the tagged value, and is returned.
static SpirvNode *remove_tag(SpirvEditor *editor, SpirvNode *call)
{
    edit_rewrite(editor, call, SpvOpCopyObject,
                 OPERANDS(edit_global(editor, SpvOpConstant, call->type, OPERANDS(1))));
    SpirvNode *product = call;
    while (product->op != SpvOpIMul && product->op != SpvOpFMul &&
           product->op != SpvOpVectorTimesScalar && product->op != SpvOpMatrixTimesScalar) {
        if (product->op == SpvOpFunctionEnd)
            return call;
        product = product->next;
    }
    edit_rewrite(editor, product, SpvOpCopyObject, OPERANDS(product->operands[0]));
    return product;
}

void lower_unfolded(SpirvEditor *editor, SpirvNode *call)
{
    remove_tag(editor, call);
}

// In the order of the usual arithmetic conversions; 0 for a matrix.
static uint32_t rank(SpirvEditor *editor, uint32_t type)
{
    const SpirvNode *scalar = edit_scalar_type(editor, type);
    if (scalar->op == SpvOpTypeFloat)
        return 100 + scalar->operands[0];
    if (scalar->op == SpvOpTypeInt)
        return scalar->operands[0] + !scalar->operands[1];
    return scalar->op == SpvOpTypeBool;
}

// Whether the id is `source`, converted to another type or size.
static bool is_made_from(SpirvEditor *editor, uint32_t id, uint32_t source)
{
    const SpirvNode *node = edit_definition(editor, id);
    bool converts = (node->op >= SpvOpConvertFToU && node->op <= SpvOpBitcast) ||
                    (node->op >= SpvOpVectorShuffle && node->op <= SpvOpCompositeExtract) ||
                    node->op == SpvOpINotEqual;
    return id == source || (converts && is_made_from(editor, node->operands[0], source));
}

static uint32_t resize(SpirvEditor *editor, uint32_t value, uint32_t type)
{
    uint32_t from = edit_component_count(editor, edit_definition(editor, value)->type),
             to = edit_component_count(editor, type);
    if (from == to)
        return value;
    if (from == 1)
        return edit_emit(editor, SpvOpCompositeConstruct, type,
                         (Words){(const uint32_t[]){value, value, value, value}, to});
    if (to == 1)
        return edit_emit(editor, SpvOpCompositeExtract, type, OPERANDS(value, 0));
    return edit_emit(editor, SpvOpVectorShuffle, type,
                     (Words){(const uint32_t[]){value, value, 0, 1, 2}, 2 + to});
}

static void widen(SpirvEditor *editor, SpirvNode *operation, const SpirvNode *right)
{
    editor->cursor = operation;
    uint32_t type = edit_vector_type(editor, edit_scalar_type(editor, right->type)->id,
                                     edit_component_count(editor, operation->type));
    uint32_t op = edit_choose(editor, operator_of(operation), type);
    if (!op)
        return;
    uint32_t left = edit_convert(editor, operation->operands[0], type);
    uint32_t result = edit_emit(editor, op, type, OPERANDS(left, resize(editor, right->id, type)));
    edit_rewrite(editor, operation, SpvOpCopyObject,
                 OPERANDS(edit_convert(editor, result, operation->type)));
}

// glslang converts the right side to the target's type first, so `i *= 0.5` would give 0.
void lower_operand(SpirvEditor *editor, SpirvNode *call)
{
    const SpirvNode *right = remove_tag(editor, call);
    for (SpirvNode *node = right->next; node->op != SpvOpStore && node->op != SpvOpFunctionEnd;
         node = node->next) {
        if (!operator_of(node) || !is_made_from(editor, node->operands[1], right->id))
            continue;
        if (rank(editor, right->type) > rank(editor, node->type))
            widen(editor, node, right);
        return;
    }
}

static uint32_t standard_functions(SpirvEditor *editor)
{
    EACH_NODE (node, editor)
        if (node->op == SpvOpExtInstImport && strcmp(node_string(node, 0), "GLSL.std.450") == 0)
            return node->id;
    return 0;
}

// Matrices are added column by column.
static void replace_sum(SpirvEditor *editor, uint32_t value, const TypeChoice *function)
{
    SpirvNode *sum = edit_definition(editor, value);
    for (uint32_t i = 0; sum->op == SpvOpCompositeConstruct && i < sum->count; i++)
        replace_sum(editor, sum->operands[i], function);
    if (sum->op == SpvOpFAdd || sum->op == SpvOpIAdd)
        edit_rewrite(editor, sum, SpvOpExtInst,
                     OPERANDS(standard_functions(editor), edit_choose(editor, function, sum->type),
                              sum->operands[0], sum->operands[1]));
}

void lower_lesser(SpirvEditor *editor, SpirvNode *call)
{
    replace_sum(editor, remove_tag(editor, call)->operands[0],
                &(TypeChoice){GLSLstd450NMin, GLSLstd450SMin, GLSLstd450UMin});
}

void lower_greater(SpirvEditor *editor, SpirvNode *call)
{
    replace_sum(editor, remove_tag(editor, call)->operands[0],
                &(TypeChoice){GLSLstd450NMax, GLSLstd450SMax, GLSLstd450UMax});
}
