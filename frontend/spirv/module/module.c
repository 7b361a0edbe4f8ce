// The header's one utility is a plain `inline` function, which needs a definition in some file.
#define SPV_ENABLE_UTILITY_CODE
#define inline static inline
#include <spirv/unified1/spirv.h>
#undef inline

#include "frontend/spirv/module/module.h"

#include <ctype.h>

#include "base/text.h"

enum { HEADER_WORDS = 5, BOUND_WORD = 3, MAX_IDS = 1 << 22 };

const char *spirv_string(Reader *r, const Instruction *instruction, uint32_t position)
{
    size_t length = 0;
    while ((word_at(r, instruction, position + length / 4) >> (length % 4 * 8)) & 0xFF)
        length++;
    count_work(r, length);
    char *string = ARENA_ARRAY(r->arena, char, length + 1);
    for (size_t i = 0; i < length; i++)
        string[i] = (char)(instruction->words[position + i / 4] >> (i % 4 * 8));
    return string;
}

static bool is_known(Reader *r, uint32_t opcode)
{
    return !isdigit((unsigned char)*spirv_name(r, NAME_OF_Op, opcode));
}

void refuse_instruction(Reader *r, uint32_t opcode)
{
    if (opcode == SpvOpAsmCallINTEL || opcode == SpvOpAsmINTEL)
        spirv_refuse(r, "wavestep does not support inline PTX or other assembly");
    if (opcode == SpvOpFunctionPointerCallINTEL || opcode == SpvOpConstantFunctionPointerINTEL)
        spirv_refuse(
            r, "wavestep does not support function pointers or virtual functions in a kernel");
    if (is_known(r, opcode))
        spirv_refuse(r, "the SPIR-V instruction Op%s is not supported",
                     spirv_name(r, NAME_OF_Op, opcode));
    Text extensions = {.arena = r->scratch};
    VEC_EACH (at, &r->globals)
        if (at->opcode == SpvOpExtension)
            text_printf(&extensions, "%s%s", extensions.length ? ", " : "; the module uses ",
                        spirv_string(r, at, 1));
    spirv_refuse(r, "SPIR-V instruction %u is unknown%s", opcode, text_string(&extensions));
}

const Instruction *definition_of(Reader *r, uint32_t id)
{
    if (id_at(r, id)->definition)
        return r->ids[id].definition;
    VEC_EACH (at, &r->instructions)
        if (!at->result && at->count > 1 &&
            (at->words[1] == id || (at->count > 2 && at->words[2] == id)) &&
            !is_known(r, at->opcode))
            refuse_instruction(r, at->opcode);
    spirv_malformed(r, "an id is never defined");
}

const Decoration *find_decoration(Reader *r, uint32_t id, uint32_t member, uint32_t kind)
{
    const Decoration *decoration = id_at(r, id)->decorations;
    for (; decoration; decoration = decoration->next, r->work++)
        if (decoration->kind == kind && decoration->member == member)
            break;
    count_work(r, 0);
    return decoration;
}

uint32_t decoration_number(Reader *r, uint32_t id, uint32_t member, uint32_t kind,
                           uint32_t fallback)
{
    const Decoration *found = find_decoration(r, id, member, kind);
    return found ? word_at(r, found->instruction, found->value_at) : fallback;
}

const char *decoration_string(Reader *r, uint32_t id, uint32_t member, uint32_t kind)
{
    const Decoration *found = find_decoration(r, id, member, kind);
    return found ? spirv_string(r, found->instruction, found->value_at) : NULL;
}

bool has_attribute(Reader *r, uint32_t parameter_id, SpvFunctionParameterAttribute attribute)
{
    for (const Decoration *each = id_at(r, parameter_id)->decorations; each; each = each->next) {
        count_work(r, 1);
        if (each->kind == SpvDecorationFuncParamAttr &&
            word_at(r, each->instruction, each->value_at) == attribute)
            return true;
    }
    return false;
}

InstructionSet instruction_set_of(const Reader *r, const Instruction *instruction)
{
    if (instruction->opcode != SpvOpExtInst || instruction->count < 5 ||
        instruction->words[3] >= r->id_count)
        return SET_UNKNOWN;
    const Id *set = &r->ids[instruction->words[3]];
    return set->definition && set->definition->opcode == SpvOpExtInstImport ? set->index
                                                                            : SET_UNKNOWN;
}

static InstructionSet instruction_set_named(const char *name)
{
    static const struct {
        const char *prefix;
        InstructionSet set;
    } sets[] = {
        {"GLSL.std.450", SET_GLSL},
        {"OpenCL.std", SET_OPENCL},
        {"SPV_AMD_shader_trinary_minmax", SET_TRINARY},
        {"SPV_AMD_shader_ballot", SET_AMD_BALLOT},
        {"OpenCL.DebugInfo.100", SET_OPENCL_DEBUG},
        {"NonSemantic.Shader.DebugInfo.100", SET_SHADER_DEBUG},
        {"NonSemantic.DebugPrintf", SET_PRINTF},
        {"NonSemantic.", SET_IGNORED},
        {"SPIRV.debug", SET_IGNORED},
        {"DebugInfo", SET_IGNORED},
    };
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        if (after_prefix(name, sets[i].prefix))
            return sets[i].set;
    return SET_UNKNOWN;
}

static void add_decoration(Reader *r, uint32_t target, Decoration decoration)
{
    count_work(r, sizeof decoration);
    Id *id = id_at(r, target);
    decoration.next = id->decorations;
    id->decorations = arena_copy(r->scratch, &decoration, sizeof decoration);
}

static void record_decoration(Reader *r, const Instruction *at, bool of_member)
{
    uint32_t member = of_member ? word_at(r, at, 2) : NO_INDEX;
    Decoration decoration = {NULL, DECORATION_NAME, member, at, 3};
    if (at->opcode != SpvOpMemberName) {
        decoration.kind = word_at(r, at, 2 + of_member);
        decoration.value_at += of_member;
    }
    add_decoration(r, word_at(r, at, 1), decoration);
}

static void apply_decoration_group(Reader *r, const Instruction *at, bool to_members)
{
    const Decoration *group = id_at(r, word_at(r, at, 1))->decorations;
    for (uint32_t i = 2; i < at->count; i += 1 + to_members)
        for (const Decoration *each = group; each; each = each->next) {
            Decoration copy = *each;
            copy.member = to_members ? word_at(r, at, i + 1) : NO_INDEX;
            add_decoration(r, at->words[i], copy);
        }
}

static void record_annotation(Reader *r, const Instruction *at)
{
    switch (at->opcode) {
    case SpvOpCapability:
        r->is_kernel |= word_at(r, at, 1) == SpvCapabilityKernel;
        break;
    case SpvOpName:
    case SpvOpString:
        id_at(r, word_at(r, at, 1))->name = spirv_string(r, at, 2);
        break;
    case SpvOpExtInstImport:
        id_at(r, at->result)->name = spirv_string(r, at, 2);
        id_at(r, at->result)->index = instruction_set_named(id_at(r, at->result)->name);
        break;
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
        record_decoration(r, at, false);
        break;
    case SpvOpMemberName:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
        record_decoration(r, at, true);
        break;
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate:
        apply_decoration_group(r, at, at->opcode == SpvOpGroupMemberDecorate);
        break;
    default:
        break;
    }
}

static Instruction decode(Reader *r, uint32_t position)
{
    const uint32_t *words = r->module->words + position;
    Instruction at = {
        .words = words, .count = *words >> SpvWordCountShift, .opcode = *words & SpvOpCodeMask};
    require(r, at.count && at.count <= r->module->word_count - position,
            "an instruction runs past the end");
    if (at.opcode == OP_EXT_INST_WITH_FORWARD_REFS_KHR)
        at.opcode = SpvOpExtInst;
    bool has_result = false, has_type = false;
    SpvHasResultAndType(at.opcode, &has_result, &has_type);
    if (at.opcode == OP_QUAD_ALL_KHR || at.opcode == OP_QUAD_ANY_KHR)
        has_result = has_type = true;
    if (has_type)
        id_at(r, at.type = word_at(r, &at, 1));
    if (has_result)
        id_at(r, at.result = word_at(r, &at, 1 + has_type));
    return at;
}

void index_spirv_module(Reader *r)
{
    const SpirvModule *module = r->module;
    require(r, module->word_count >= HEADER_WORDS, "the header is cut short");
    require(r, module->words[BOUND_WORD] <= MAX_IDS, "there are too many ids");
    r->id_count = module->words[BOUND_WORD];
    r->ids = ARENA_ARRAY(r->scratch, Id, r->id_count);
    VEC_RESERVE(r->scratch, &r->instructions, module->word_count / 4);
    for (uint32_t at = HEADER_WORDS; at < module->word_count;
         at += VEC_LAST(&r->instructions).count)
        VEC_PUSH(r->scratch, &r->instructions, decode(r, at));

    r->globals.items = r->instructions.items;
    bool in_globals = true;
    VEC_EACH (instruction, &r->instructions) {
        r->cursor.instruction = instruction;
        if (instruction->result) {
            require(r, !r->ids[instruction->result].definition, "an id is defined twice");
            r->ids[instruction->result].definition = instruction;
        }
        in_globals &= instruction->opcode != SpvOpFunction;
        if (in_globals) {
            r->globals.count++;
            record_annotation(r, instruction);
        }
    }
    r->cursor.instruction = NULL;
}
