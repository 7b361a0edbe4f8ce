// The header's helper is a C99 inline function: give it a home here, under a name of our own.
#define SPV_ENABLE_UTILITY_CODE
#define SpvHasResultAndType edit_has_result_and_type
#include "frontend/compilers/editor.h"

#include <string.h>

extern void edit_has_result_and_type(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { VERSION_WORD = 1, GENERATOR_WORD, BOUND_WORD, HEADER_WORDS = 5 };

static SpirvNode *insert(SpirvEditor *editor, SpirvNode *before, SpvOp op, Words operands)
{
    SpirvNode *node = ARENA_NEW(editor->arena, SpirvNode);
    *node = (SpirvNode){.previous = before->previous, .next = before};
    node->previous->next = node->next->previous = node;
    edit_rewrite(editor, node, op, operands);
    return node;
}

// How many of its operands tell a declaration from others of its kind; -1 for any other
// instruction.
static int key_length(SpvOp op, uint32_t count)
{
    if (op == SpvOpName || op == SpvOpCapability)
        return 1;
    if (op == SpvOpMemberName || op == SpvOpDecorate)
        return 2;
    if (op == SpvOpMemberDecorate)
        return 3;
    return op == SpvOpExtension || (op >= SpvOpTypeVoid && op <= SpvOpConstantNull) ? (int)count
                                                                                    : -1;
}

static uint32_t *declaration_link(SpirvEditor *editor, SpvOp op, uint32_t type, Words operands)
{
    enum { LONGEST_KEY = 16 };
    uint32_t key[2 + LONGEST_KEY] = {op, type};
    uint32_t count =
        MIN(MIN((uint32_t)key_length(op, operands.count), operands.count), LONGEST_KEY);
    for (uint32_t i = 0; i < count; i++)
        key[2 + i] = operands.items[i];
    return hash_at(editor->arena, &editor->declarations, key, (2 + count) * sizeof *key);
}

static bool starts_with(const SpirvNode *node, Words operands)
{
    return node->count >= operands.count &&
           (!operands.count ||
            memcmp(node->operands, operands.items, operands.count * sizeof(uint32_t)) == 0);
}

// An instruction may have been changed or removed since it was noted.
static SpirvNode *find_declaration(SpirvEditor *editor, SpvOp op, uint32_t type,
                                   Words first_operands)
{
    uint32_t link = *declaration_link(editor, op, type, first_operands);
    SpirvNode *node = link ? editor->declared.items[link - 1] : NULL;
    return node && node->op == op && node->previous->next == node &&
                   starts_with(node, first_operands)
               ? node
               : NULL;
}

// The first of equal ones counts, since it is declared wherever the others are.
static void note_declaration(SpirvEditor *editor, SpirvNode *node)
{
    int length = key_length(node->op, node->count);
    Words key = {node->operands, MIN((uint32_t)length, node->count)};
    if (length < 0 || find_declaration(editor, node->op, node->type, key))
        return;
    VEC_PUSH(editor->arena, &editor->declared, node);
    *declaration_link(editor, node->op, node->type, key) = editor->declared.count;
}

// An id of 0 is invalid, and stays among the operands so that it is written back as it came.
static uint32_t take_id(SpirvNode *node)
{
    if (!node->count || !node->operands[0])
        return 0;
    node->count--;
    return *node->operands++;
}

static void note_section(SpirvEditor *editor, SpirvNode *node)
{
    if (node->op >= SpvOpTypeVoid && node->op <= SpvOpTypeForwardPointer &&
        editor->first_type == &editor->ends)
        editor->first_type = node;
    if (node->op == SpvOpFunction && editor->first_function == &editor->ends)
        editor->first_function = node;
}

static void read_instruction(SpirvEditor *editor, const uint32_t *words)
{
    bool has_id, has_type;
    Words operands = {words + 1, (words[0] >> SpvWordCountShift) - 1};
    SpirvNode *node = insert(editor, &editor->ends, words[0] & SpvOpCodeMask, operands);
    edit_has_result_and_type(node->op, &has_id, &has_type);
    node->type = has_type ? take_id(node) : 0;
    node->id = has_id ? take_id(node) : 0;
    if (node->id && node->id < editor->definitions.count)
        editor->definitions.items[node->id] = node;
    note_declaration(editor, node);
    note_section(editor, node);
}

SpirvEditor *edit_begin(Arena *arena, Words module)
{
    SpirvEditor *editor = ARENA_NEW(arena, SpirvEditor);
    uint32_t bound = module.items[BOUND_WORD];
    *editor = (SpirvEditor){.arena = arena,
                            .version = module.items[VERSION_WORD],
                            .generator = module.items[GENERATOR_WORD],
                            .ends = {.previous = &editor->ends, .next = &editor->ends},
                            .definitions = {ARENA_ARRAY(arena, SpirvNode *, bound), bound, bound},
                            .first_type = &editor->ends,
                            .first_function = &editor->ends};
    for (uint32_t at = HEADER_WORDS; at < module.count; at += module.items[at] >> SpvWordCountShift)
        read_instruction(editor, module.items + at);
    return editor;
}

static uint32_t word_count(const SpirvNode *node)
{
    return 1 + (node->type != 0) + (node->id != 0) + node->count;
}

Words edit_finish(const SpirvEditor *editor)
{
    uint32_t count = HEADER_WORDS;
    EACH_NODE (node, editor)
        count += word_count(node);
    uint32_t *words = ARENA_ARRAY(editor->arena, uint32_t, count), *at = words + HEADER_WORDS;
    words[0] = SpvMagicNumber;
    words[VERSION_WORD] = editor->version;
    words[GENERATOR_WORD] = editor->generator;
    words[BOUND_WORD] = editor->definitions.count;
    EACH_NODE (node, editor) {
        *at++ = word_count(node) << SpvWordCountShift | node->op;
        if (node->type)
            *at++ = node->type;
        if (node->id)
            *at++ = node->id;
        memcpy(at, node->operands, node->count * sizeof *at);
        at += node->count;
    }
    return (Words){words, count};
}

SpirvNode *edit_definition(SpirvEditor *editor, uint32_t id)
{
    bool known = id < editor->definitions.count && editor->definitions.items[id];
    return known ? editor->definitions.items[id] : &editor->ends;
}

SpirvNode *edit_type_of(SpirvEditor *editor, uint32_t value)
{
    return edit_definition(editor, edit_definition(editor, value)->type);
}

SpirvNode *edit_scalar_type(SpirvEditor *editor, uint32_t type)
{
    SpirvNode *node = edit_definition(editor, type);
    return node->op == SpvOpTypeVector ? edit_definition(editor, node->operands[0]) : node;
}

uint32_t edit_component_count(SpirvEditor *editor, uint32_t type)
{
    const SpirvNode *node = edit_definition(editor, type);
    return node->op == SpvOpTypeVector ? node->operands[1] : 1;
}

const char *node_string(const SpirvNode *node, uint32_t operand)
{
    return operand < node->count ? (const char *)&node->operands[operand] : "";
}

const char *edit_name(SpirvEditor *editor, uint32_t id)
{
    const SpirvNode *node = find_declaration(editor, SpvOpName, 0, OPERANDS(id));
    return node ? node_string(node, 1) : "";
}

const char *edit_member_name(SpirvEditor *editor, uint32_t type, uint32_t member)
{
    const SpirvNode *node = find_declaration(editor, SpvOpMemberName, 0, OPERANDS(type, member));
    return node ? node_string(node, 2) : "";
}

SpirvNode *edit_decoration(SpirvEditor *editor, uint32_t id, SpvDecoration decoration)
{
    return find_declaration(editor, SpvOpDecorate, 0, OPERANDS(id, decoration));
}

SpirvNode *edit_member_decoration(SpirvEditor *editor, uint32_t type, uint32_t member,
                                  SpvDecoration decoration)
{
    return find_declaration(editor, SpvOpMemberDecorate, 0, OPERANDS(type, member, decoration));
}

bool edit_is_extended(SpirvEditor *editor, const SpirvNode *node, const char *set)
{
    return node->op == SpvOpExtInst && node->count >= 2 &&
           strncmp(node_string(edit_definition(editor, node->operands[0]), 0), set, strlen(set)) ==
               0;
}

Words string_words(Arena *arena, const char *string)
{
    size_t length = strlen(string);
    uint32_t count = (uint32_t)(length / sizeof(uint32_t)) + 1;
    return (Words){memcpy(ARENA_ARRAY(arena, uint32_t, count), string, length + 1), count};
}

void edit_rewrite(SpirvEditor *editor, SpirvNode *node, SpvOp op, Words operands)
{
    uint32_t *copy = ARENA_ARRAY(editor->arena, uint32_t, operands.count + 1);
    if (operands.count)
        memcpy(copy, operands.items, operands.count * sizeof *copy);
    node->op = op;
    node->operands = copy;
    node->count = operands.count;
}

void edit_remove(SpirvNode *node)
{
    node->previous->next = node->next;
    node->next->previous = node->previous;
}

void edit_move(SpirvNode *node, SpirvNode *before)
{
    edit_remove(node);
    node->previous = before->previous;
    node->next = before;
    node->previous->next = before->previous = node;
}

// The module must have some name already.
void edit_set_name(SpirvEditor *editor, uint32_t id, const char *name)
{
    Words string = string_words(editor->arena, name);
    uint32_t *operands = ARENA_ARRAY(editor->arena, uint32_t, string.count + 1);
    operands[0] = id;
    memcpy(operands + 1, string.items, string.count * sizeof *operands);
    SpirvNode *place = find_declaration(editor, SpvOpName, 0, OPERANDS(id));
    for (SpirvNode *node = editor->ends.next; !place; node = node->next)
        place = node->op == SpvOpName || node == &editor->ends ? node : NULL;
    SpirvNode *node = insert(editor, place, SpvOpName, (Words){operands, string.count + 1});
    edit_remove_name(editor, id);
    note_declaration(editor, node);
}

SpirvNode *edit_globals_end(SpirvEditor *editor)
{
    SpirvNode *node = editor->first_function;
    while (node->previous->op == SpvOpLine)
        node = node->previous;
    return node;
}

void edit_remove_name(SpirvEditor *editor, uint32_t id)
{
    SpirvNode *name = find_declaration(editor, SpvOpName, 0, OPERANDS(id));
    if (name)
        edit_remove(name);
}

static uint32_t define(SpirvEditor *editor, SpirvNode *node, uint32_t type)
{
    bool has_id, has_type;
    edit_has_result_and_type(node->op, &has_id, &has_type);
    node->type = type;
    if (has_id) {
        node->id = editor->definitions.count;
        VEC_PUSH(editor->arena, &editor->definitions, node);
    }
    note_declaration(editor, node);
    note_section(editor, node);
    return node->id;
}

uint32_t edit_emit(SpirvEditor *editor, SpvOp op, uint32_t type, Words operands)
{
    return define(editor, insert(editor, editor->cursor, op, operands), type);
}

uint32_t edit_global(SpirvEditor *editor, SpvOp op, uint32_t type, Words operands)
{
    const SpirvNode *same =
        op == SpvOpVariable ? NULL : find_declaration(editor, op, type, operands);
    if (same && same->count == operands.count)
        return same->id;
    return define(editor, insert(editor, edit_globals_end(editor), op, operands), type);
}

uint32_t edit_uint(SpirvEditor *editor, uint32_t value)
{
    uint32_t type = edit_global(editor, SpvOpTypeInt, 0, OPERANDS(32, 0));
    return edit_global(editor, SpvOpConstant, type, OPERANDS(value));
}

// Annotations come directly before the first type.
void edit_decorate(SpirvEditor *editor, SpvOp op, Words operands)
{
    if (!find_declaration(editor, op, 0, operands))
        note_declaration(editor, insert(editor, editor->first_type, op, operands));
}

void edit_require(SpirvEditor *editor, SpvCapability capability, const char *extension)
{
    SpirvNode *node = editor->ends.next;
    while (node->op == SpvOpCapability)
        node = node->next;
    if (!find_declaration(editor, SpvOpCapability, 0, OPERANDS(capability)))
        note_declaration(editor, insert(editor, node, SpvOpCapability, OPERANDS(capability)));
    Words name = extension ? string_words(editor->arena, extension) : NO_OPERANDS;
    if (extension && !find_declaration(editor, SpvOpExtension, 0, name))
        note_declaration(editor, insert(editor, node, SpvOpExtension, name));
}

// The editor's constants and conversions.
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
