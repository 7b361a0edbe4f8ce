#include "frontend/spirv/module/reader.h"

enum { MAX_WORK = 200 * 1000 * 1000, MAX_VALUES = 3 * 1000 * 1000, MAX_DEPTH = 200 };

static Place current_place(const Reader *r)
{
    if (r->builder.location.line)
        return source_place(&r->program->source, r->builder.location);
    return (Place){.file = r->module->files.count ? r->module->files.items[0].path : NULL};
}

void spirv_give_up(Reader *r)
{
    longjmp(r->give_up, 1);
}

void spirv_refuse(Reader *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(r->scratch, format, arguments);
    va_end(arguments);
    fail(r->diagnostics, current_place(r), "%s", message);
    spirv_give_up(r);
}

void spirv_malformed(Reader *r, const char *problem)
{
    const Instruction *at = r->cursor.instruction;
    const SpirvModule *module = r->module;
    if (at)
        problem = arena_printf(r->scratch, "%s (Op%s at word %td)", problem,
                               spirv_name(r, NAME_OF_Op, at->opcode), at->words - module->words);
    fail(r->diagnostics, current_place(r), "invalid SPIR-V: %s", problem);
    if (module->language == LANGUAGE_HLSL && module->compiler &&
        strstr(module->compiler, "glslang"))
        add_hint(r->diagnostics,
                 "glslang did not translate this correctly, so the shader " NEEDS_DXC);
    spirv_give_up(r);
}

void count_work(Reader *r, uint64_t work)
{
    r->work += work;
    if (r->work > MAX_WORK || (r->function && r->function->value_count > MAX_VALUES))
        spirv_refuse(r, "the shader is too large once its calls are inlined (over %d operations)",
                     MAX_VALUES);
}

void enter_nested(Reader *r)
{
    if (++r->depth > MAX_DEPTH)
        spirv_refuse(r, "calls or definitions are nested more than %d deep", MAX_DEPTH);
}

const char *spirv_name(Reader *r, NameKind kind, uint32_t number)
{
    static const struct {
        NameKind kind;
        uint32_t number;
        const char *name;
    } names[] = {
#include "spirv_names.inc"
#include <string.h>
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].kind == kind && names[i].number == number)
            return names[i].name;
    return arena_printf(r->scratch, "%u", number);
}
