// A value in a byte-address buffer is packed like C, and its matrices are column-major.
#include "frontend/compilers/hlsl/byte_buffers.h"

typedef struct Access {
    SpirvEditor *editor;
    const SpirvNode *chain; // to the first word; its last operand is that word's index
    uint32_t word_type;
} Access;

// Where a value lies, in words. The components of a matrix's row are `step` apart.
typedef struct Part {
    const SpirvNode *type;
    uint32_t offset, step;
} Part;

static bool is_scalar(const SpirvNode *type)
{
    return type->op >= SpvOpTypeBool && type->op <= SpvOpTypeFloat;
}

static uint32_t part_count(SpirvEditor *editor, const SpirvNode *type)
{
    if (type->op == SpvOpTypeArray)
        return edit_definition(editor, type->operands[1])->operands[0];
    if (type->op == SpvOpTypeVector || type->op == SpvOpTypeMatrix)
        return type->operands[1];
    return type->op == SpvOpTypeStruct ? type->count : 0;
}

static const SpirvNode *part_type(SpirvEditor *editor, const SpirvNode *type, uint32_t index)
{
    return edit_definition(editor, type->operands[type->op == SpvOpTypeStruct ? index : 0]);
}

static uint32_t alignment_of(SpirvEditor *editor, const SpirvNode *type)
{
    uint32_t alignment = is_scalar(type) && type->count && type->operands[0] == 64 ? 2 : 1;
    uint32_t kinds = type->op == SpvOpTypeStruct ? type->count : MIN(part_count(editor, type), 1);
    for (uint32_t i = 0; i < kinds; i++) {
        uint32_t part = alignment_of(editor, part_type(editor, type, i));
        alignment = MAX(alignment, part);
    }
    return alignment;
}

static uint32_t size_of(SpirvEditor *editor, const SpirvNode *type);

// For the index after the last, the struct's size.
static uint32_t member_offset(SpirvEditor *editor, const SpirvNode *type, uint32_t index)
{
    uint32_t end = 0;
    for (uint32_t i = 0; i < index; i++) {
        const SpirvNode *member = part_type(editor, type, i);
        end = (uint32_t)round_up(end, alignment_of(editor, member)) + size_of(editor, member);
    }
    const SpirvNode *next = index < type->count ? part_type(editor, type, index) : type;
    return (uint32_t)round_up(end, alignment_of(editor, next));
}

static uint32_t size_of(SpirvEditor *editor, const SpirvNode *type)
{
    if (type->op == SpvOpTypeStruct)
        return member_offset(editor, type, type->count);
    uint32_t count = part_count(editor, type);
    return count ? count * size_of(editor, part_type(editor, type, 0)) : alignment_of(editor, type);
}

// glslang's columns are HLSL's rows.
static Part part_of(SpirvEditor *editor, Part whole, uint32_t index)
{
    Part part = {part_type(editor, whole.type, index), whole.offset, 0};
    if (whole.type->op == SpvOpTypeStruct) {
        part.offset += member_offset(editor, whole.type, index);
    } else if (whole.type->op == SpvOpTypeMatrix) {
        part.offset += index * alignment_of(editor, whole.type);
        part.step = part_count(editor, whole.type) * alignment_of(editor, whole.type);
    } else {
        part.offset += index * (whole.step ? whole.step : size_of(editor, part.type));
    }
    return part;
}

static uint32_t word_pointer(const Access *access, uint32_t offset)
{
    SpirvEditor *editor = access->editor;
    const SpirvNode *chain = access->chain;
    if (!offset)
        return chain->id;
    uint32_t first = chain->operands[chain->count - 1];
    uint32_t index =
        edit_emit(editor, SpvOpIAdd, access->word_type, OPERANDS(first, edit_uint(editor, offset)));
    uint32_t pointer =
        edit_emit(editor, chain->op, chain->type, (Words){chain->operands, chain->count});
    edit_definition(editor, pointer)->operands[chain->count - 1] = index;
    return pointer;
}

static uint32_t word_pair_type(const Access *access)
{
    return edit_vector_type(access->editor, access->word_type, 2);
}

static uint32_t load_word(const Access *access, uint32_t offset)
{
    return edit_emit(access->editor, SpvOpLoad, access->word_type,
                     OPERANDS(word_pointer(access, offset)));
}

static uint32_t load_scalar(const Access *access, Part part)
{
    SpirvEditor *editor = access->editor;
    uint32_t bits = load_word(access, part.offset);
    if (part.type->op == SpvOpTypeBool)
        return edit_convert(editor, bits, part.type->id);
    if (size_of(editor, part.type) == 2)
        bits = edit_emit(editor, SpvOpCompositeConstruct, word_pair_type(access),
                         OPERANDS(bits, load_word(access, part.offset + 1)));
    return edit_reinterpret(editor, bits, part.type->id);
}

static uint32_t load(const Access *access, Part whole)
{
    SpirvEditor *editor = access->editor;
    if (is_scalar(whole.type))
        return load_scalar(access, whole);
    uint32_t count = part_count(editor, whole.type);
    uint32_t *parts = ARENA_ARRAY(editor->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = load(access, part_of(editor, whole, i));
    return edit_emit(editor, SpvOpCompositeConstruct, whole.type->id, (Words){parts, count});
}

static void store(const Access *access, Part whole, uint32_t value)
{
    SpirvEditor *editor = access->editor;
    if (whole.type->op == SpvOpTypeBool) {
        value = edit_convert(editor, value, access->word_type);
    } else if (is_scalar(whole.type)) {
        uint32_t words =
            size_of(editor, whole.type) == 2 ? word_pair_type(access) : access->word_type;
        value = edit_reinterpret(editor, value, words);
    }
    if (is_scalar(whole.type))
        whole = (Part){edit_type_of(editor, value), whole.offset, 0};
    if (is_scalar(whole.type))
        edit_emit(editor, SpvOpStore, 0, OPERANDS(word_pointer(access, whole.offset), value));
    for (uint32_t i = 0; i < part_count(editor, whole.type); i++) {
        Part part = part_of(editor, whole, i);
        store(access, part,
              edit_emit(editor, SpvOpCompositeExtract, part.type->id, OPERANDS(value, i)));
    }
}

void lower_byte_load(SpirvEditor *editor, SpirvNode *call)
{
    SpirvNode *word = edit_definition(editor, call->operands[1]);
    if (word->op != SpvOpLoad)
        return;
    Access access = {editor, edit_definition(editor, word->operands[0]), word->type};
    uint32_t value = load(&access, (Part){edit_definition(editor, call->type), 0, 0});
    edit_rewrite(editor, call, SpvOpCopyObject, OPERANDS(value));
    edit_remove(word);
}

void lower_byte_store(SpirvEditor *editor, SpirvNode *call)
{
    SpirvNode *word = call;
    while (word->op != SpvOpFunctionEnd &&
           (word->op != SpvOpStore || word->operands[1] != call->id))
        word = word->next;
    if (word->op != SpvOpStore)
        return;
    editor->cursor = word;
    Access access = {editor, edit_definition(editor, word->operands[0]), call->type};
    store(&access, (Part){edit_type_of(editor, call->operands[1]), 0, 0}, call->operands[1]);
    edit_remove(word);
    edit_rewrite(editor, call, SpvOpCopyObject, OPERANDS(edit_uint(editor, 0)));
}
