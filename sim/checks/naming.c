#include "sim/checks/naming.h"

#include <inttypes.h>
#include <string.h>

#include "model/value.h"
#include "sim/trace/lane_text.h"

const Vocabulary *vocabulary(const Checks *checks)
{
    static const Vocabulary words[] = {
        [LANGUAGE_HLSL] = {"thread", "groupshared", "GroupMemoryBarrierWithGroupSync()",
                           "AllMemoryBarrierWithGroupSync()", NULL, "InterlockedAdd",
                           "NonUniformResourceIndex", "IsHelperLane()", "SampleGrad",
                           "GroupMemoryBarrier()", "DeviceMemoryBarrier()", "globallycoherent"},
        [LANGUAGE_GLSL] = {"invocation", "shared", "barrier()", "memoryBarrier(); barrier()",
                           "subgroupBarrier()", "atomicAdd", "nonuniformEXT", "gl_HelperInvocation",
                           "textureGrad", "memoryBarrierShared()", "memoryBarrier()", "coherent"},
        [LANGUAGE_OPENCL] = {"work-item", "local", "barrier(CLK_LOCAL_MEM_FENCE)",
                             "barrier(CLK_GLOBAL_MEM_FENCE)",
                             "sub_group_barrier(CLK_LOCAL_MEM_FENCE)", "atomic_add", "", "", "",
                             "mem_fence(CLK_LOCAL_MEM_FENCE)", "mem_fence(CLK_GLOBAL_MEM_FENCE)",
                             NULL},
        [LANGUAGE_CUDA] = {"thread", "shared", "__syncthreads()", "__syncthreads()", "__syncwarp()",
                           "atomicAdd", "", "", "", "__threadfence_block()", "__threadfence()",
                           NULL},
    };
    return &words[checks->program->interface.language];
}

const char *name_wave(const Checks *checks, const Wave *wave)
{
    Text text = {.arena = checks->arena};
    text_add_wave(&text, checks->machine, wave);
    return text_string(&text);
}

const char *name_lanes(const Checks *checks, LaneMask lanes)
{
    enum { MOST_RUNS = 6 };
    if (count_lanes(lanes & ~(lanes << 1)) > MOST_RUNS)
        return name_count(checks, count_lanes(lanes), "lane");
    Text text = {.arena = checks->arena};
    text_add_lanes(&text, lanes);
    return text_string(&text);
}

const char *name_count(const Checks *checks, uint64_t count, const char *noun)
{
    return phrase(checks, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

const char *name_position(const Checks *checks, const Wave *wave, uint32_t lane)
{
    Text text = {.arena = checks->arena};
    text_add_lane_position(&text, checks->machine, wave, lane);
    return text_string(&text);
}

const char *name_line(const Checks *checks, Location location, Location from)
{
    Place place = source_place(&checks->program->source, location);
    if (!location.line)
        return "an unknown line";
    return location.file == from.file || !place.file
               ? phrase(checks, "line %u", location.line)
               : phrase(checks, "%s:%u", place.file, location.line);
}

static const Variable *variable_of(const Program *program, const Operand *operand)
{
    const SourceMap *source = &program->source;
    return operand->kind != OPERAND_CONSTANT && operand->variable < source->variables.count
               ? &source->variables.items[operand->variable]
               : NULL;
}

const char *name_variable(const Checks *checks, const Operand *operand)
{
    const Variable *variable = variable_of(checks->program, operand);
    return variable && variable->name && *variable->name ? variable->name : NULL;
}

static TypeKind kind_of_value(const Variable *variable, AluType type)
{
    const Type *declared = variable ? variable->type : NULL;
    while (declared && declared->kind >= TYPE_VECTOR && declared->kind <= TYPE_ARRAY)
        declared = declared->element;
    if (declared && type_is_scalar(declared) && declared->size >= 4)
        return declared->kind;
    if (type == ALU_F32 || type == ALU_F64)
        return TYPE_FLOAT;
    return type == ALU_I32 || type == ALU_I64 ? TYPE_INT : TYPE_UINT;
}

const char *value_text(Arena *arena, const Program *program, const Operand *operand, AluType type,
                       uint64_t bits)
{
    if (operand->is_mask)
        return bits ? "true" : "false";
    TypeKind kind = kind_of_value(variable_of(program, operand), type);
    if (kind == TYPE_UINT && bits >= 0xFFFF0000U)
        return arena_printf(arena, "0x%" PRIX64, bits);
    const Type *scalar = scalar_type(kind, operand->words == 2 && kind != TYPE_BOOL ? 8 : 4);
    uint64_t bytes = 0;
    scalar_set_bits(scalar, &bytes, bits);
    Text text = {.arena = arena};
    add_value(&text, scalar, &bytes, RADIX_DECIMAL);
    return text_string(&text);
}

const char *name_value(const Checks *checks, const Operand *operand, AluType type, uint64_t bits)
{
    return value_text(checks->arena, checks->program, operand, type, bits);
}

static bool is_wave_function(const char *word)
{
    return starts_with_any(
        word, "WaveActive WaveRead WavePrefix WaveIsFirst WaveM Quad subgroup sub_group_");
}

const char *name_wave_call(const Checks *checks, const Inst *inst, const char *otherwise)
{
    const char *found = NULL, *at = source_line(checks->arena, &checks->program->source,
                                                inst->location.file, inst->location.line);
    for (size_t length; at && *at; at += MAX(length, 1)) {
        length = identifier_length(at);
        if (at[length] != '(' || !is_wave_function(at))
            continue;
        const char *name = phrase(checks, "`%.*s`", (int)length, at);
        if (found && strcmp(found, name) != 0)
            return otherwise;
        found = name;
    }
    return found ? found : otherwise;
}
