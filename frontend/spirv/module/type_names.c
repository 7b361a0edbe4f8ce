#include "frontend/spirv/module/types.h"

const char *scalar_type_name(Reader *r, TypeKind kind, uint32_t size)
{
    static const char *const shader_names[][4] = {
        [TYPE_INT] = {"int8_t", "int16_t", "int", "int64_t"},
        [TYPE_UINT] = {"uint8_t", "uint16_t", "uint", "uint64_t"},
        [TYPE_FLOAT] = {"", "float16_t", "float", "double"},
    };
    static const char *const kernel_names[][4] = {
        [TYPE_INT] = {"char", "short", "int", "long"},
        [TYPE_UINT] = {"uchar", "ushort", "uint", "ulong"},
        [TYPE_FLOAT] = {"", "half", "float", "double"},
    };
    if (kind == TYPE_BOOL)
        return "bool";
    return (r->is_kernel ? kernel_names : shader_names)[kind][__builtin_ctz(size)];
}

// What GLSL puts before "vec" and "mat".
static const char *glsl_prefix(const Type *component)
{
    static const char *const prefixes[][4] = {
        [TYPE_BOOL] = {"b", "b", "b", "b"},
        [TYPE_INT] = {"i8", "i16", "i", "i64"},
        [TYPE_UINT] = {"u8", "u16", "u", "u64"},
        [TYPE_FLOAT] = {"", "f16", "", "d"},
    };
    return prefixes[component->kind][__builtin_ctz(component->size)];
}

const char *vector_type_name(Reader *r, const Type *component, uint32_t count)
{
    if (language_of(r) == LANGUAGE_GLSL)
        return arena_printf(r->arena, "%svec%u", glsl_prefix(component), count);
    return arena_printf(r->arena, "%s%u", component->name, count);
}

const char *matrix_type_name(Reader *r, const Type *vector, uint32_t count)
{
    if (language_of(r) != LANGUAGE_GLSL)
        return arena_printf(r->arena, "%s%ux%u", vector->element->name, count, vector->count);
    if (count == vector->count)
        return arena_printf(r->arena, "%smat%u", glsl_prefix(vector->element), count);
    return arena_printf(r->arena, "%smat%ux%u", glsl_prefix(vector->element), count, vector->count);
}

// The outermost dimension is written first.
const char *array_type_name(Reader *r, const Type *element, uint32_t count)
{
    int stem = (int)strcspn(element->name, "[");
    return arena_printf(r->arena, "%.*s[%.0u]%s", stem, element->name, count, element->name + stem);
}

const char *struct_type_name(Reader *r, uint32_t type_id)
{
    static const char *const compilers_prefixes[] = {"struct.", "union.", "type.ConstantBuffer.",
                                                     "type.PushConstant.", "type."};
    const char *name = name_or(r, type_id, "struct");
    for (size_t i = 0; i < COUNT_OF(compilers_prefixes); i++)
        if (after_prefix(name, compilers_prefixes[i]))
            return after_prefix(name, compilers_prefixes[i]);
    return name;
}
