// The vertex shader that goes before a pixel shader, written directly in SPIR-V.
#include "crosscheck/vulkan/context.h"

static uint32_t value_type(SpirvEditor *spirv, TypeKind kind, uint32_t count)
{
    uint32_t scalar = kind == TYPE_FLOAT
                          ? edit_global(spirv, SpvOpTypeFloat, 0, OPERANDS(32))
                          : edit_global(spirv, SpvOpTypeInt, 0, OPERANDS(32, kind == TYPE_INT));
    return edit_vector_type(spirv, scalar, count);
}

static uint32_t add_variable(SpirvEditor *spirv, SpirvNode *entry, SpvStorageClass storage,
                             uint32_t type)
{
    uint32_t pointer = edit_global(spirv, SpvOpTypePointer, 0, OPERANDS(storage, type));
    uint32_t variable = edit_global(spirv, SpvOpVariable, pointer, OPERANDS(storage));
    // The zero word that ends the operands makes room for one more.
    edit_rewrite(spirv, entry, entry->op, (Words){entry->operands, entry->count + 1});
    entry->operands[entry->count - 1] = variable;
    return variable;
}

// Returns the output.
static uint32_t hand_on(SpirvEditor *spirv, SpirvNode *entry, uint32_t attribute, uint32_t type)
{
    uint32_t input = add_variable(spirv, entry, SpvStorageClassInput, type);
    uint32_t output = add_variable(spirv, entry, SpvStorageClassOutput, type);
    edit_decorate(spirv, SpvOpDecorate, OPERANDS(input, SpvDecorationLocation, attribute));
    edit_emit(spirv, SpvOpStore, 0,
              OPERANDS(output, edit_emit(spirv, SpvOpLoad, type, OPERANDS(input))));
    return output;
}

// Leaves the cursor inside `main`, and returns its OpEntryPoint.
static SpirvNode *begin_shader(SpirvEditor *spirv)
{
    enum { MAIN = 'm' | 'a' << 8 | 'i' << 16 | 'n' << 24 };
    spirv->cursor = &spirv->ends;
    edit_emit(spirv, SpvOpCapability, 0, OPERANDS(SpvCapabilityShader));
    edit_emit(spirv, SpvOpMemoryModel, 0,
              OPERANDS(SpvAddressingModelLogical, SpvMemoryModelGLSL450));
    edit_emit(spirv, SpvOpEntryPoint, 0, OPERANDS(SpvExecutionModelVertex, 0, MAIN, 0));
    SpirvNode *entry = spirv->ends.previous;
    uint32_t nothing = edit_global(spirv, SpvOpTypeVoid, 0, NO_OPERANDS);
    uint32_t signature = edit_global(spirv, SpvOpTypeFunction, 0, OPERANDS(nothing));
    entry->operands[1] =
        edit_emit(spirv, SpvOpFunction, nothing, OPERANDS(SpvFunctionControlMaskNone, signature));
    edit_emit(spirv, SpvOpLabel, 0, NO_OPERANDS);
    return entry;
}

SpirvEditor *make_vertex_shader(Arena *arena, const Interface *pixel_shader)
{
    enum { VERSION_1_0 = 0x10000 };
    SpirvEditor *spirv = edit_begin(arena, OPERANDS(SpvMagicNumber, VERSION_1_0, 0, 1, 0));
    SpirvNode *entry = begin_shader(spirv);
    uint32_t attribute = 0,
             position = hand_on(spirv, entry, attribute++, value_type(spirv, TYPE_FLOAT, 4));
    edit_decorate(spirv, SpvOpDecorate,
                  OPERANDS(position, SpvDecorationBuiltIn, SpvBuiltInPosition));
    VEC_EACH (input, &pixel_shader->inputs) {
        const Type *type = input->type;
        uint32_t output =
            hand_on(spirv, entry, attribute++,
                    type_is_scalar(type) ? value_type(spirv, type->kind, 1)
                                         : value_type(spirv, type->element->kind, type->count));
        edit_decorate(spirv, SpvOpDecorate,
                      OPERANDS(output, SpvDecorationLocation, input->location));
        edit_decorate(spirv, SpvOpDecorate,
                      OPERANDS(output, SpvDecorationComponent, input->component));
    }
    edit_emit(spirv, SpvOpReturn, 0, NO_OPERANDS);
    edit_emit(spirv, SpvOpFunctionEnd, 0, NO_OPERANDS);
    return spirv;
}
