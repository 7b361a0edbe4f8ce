// A SPIR-V module as a list of instructions that can be changed, added to and written out again.
// Reading and writing are safe on any module that `take_spirv` accepts; the helpers that follow
// ids expect a compiler's own output.
#pragma once

#include <spirv/unified1/spirv.h>

#include "base/hash.h"
#include "base/vec.h"

typedef struct Words {
    const uint32_t *items;
    uint32_t count;
} Words;

#define OPERANDS(...) \
    ((Words){(const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})
#define NO_OPERANDS ((Words){0})

typedef struct SpirvNode SpirvNode;

struct SpirvNode {
    SpvOp op;
    uint32_t type, id;  // 0 where the instruction has none
    uint32_t *operands; // followed by a zero byte
    uint32_t count;
    SpirvNode *previous, *next;
};

typedef struct SpirvEditor {
    Arena *arena;
    uint32_t version, generator;
    SpirvNode ends;               // the list is a ring through this
    VEC(SpirvNode *) definitions; // by id
    SpirvNode *cursor;            // `edit_emit` inserts before it
    // Names, decorations, types and constants by what they say: an index in `declared`, plus one.
    HashTable declarations;
    VEC(SpirvNode *) declared;
    SpirvNode *first_type, *first_function; // as the module was read; `ends` if it has none
} SpirvEditor;

// The current node may be removed or changed on the way.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_NODE(node, editor) \
    for (SpirvNode *node = (editor)->ends.next; node != &(editor)->ends; node = node->next)
// NOLINTEND(bugprone-macro-parentheses)

SpirvEditor *edit_begin(Arena *arena, Words module);
Words edit_finish(const SpirvEditor *editor);

// Never NULL: an unknown id gives an OpNop.
SpirvNode *edit_definition(SpirvEditor *editor, uint32_t id);
SpirvNode *edit_type_of(SpirvEditor *editor, uint32_t value);
// A vector's component type, or the type itself.
SpirvNode *edit_scalar_type(SpirvEditor *editor, uint32_t type);
// 1 for a scalar.
uint32_t edit_component_count(SpirvEditor *editor, uint32_t type);
// The string that starts at this operand; "" if there is none.
const char *node_string(const SpirvNode *node, uint32_t operand);
// "" if it has none.
const char *edit_name(SpirvEditor *editor, uint32_t id);
const char *edit_member_name(SpirvEditor *editor, uint32_t type, uint32_t member);
// The OpDecorate or OpMemberDecorate, or NULL.
SpirvNode *edit_decoration(SpirvEditor *editor, uint32_t id, SpvDecoration decoration);
SpirvNode *edit_member_decoration(SpirvEditor *editor, uint32_t type, uint32_t member,
                                  SpvDecoration decoration);
// What follows the last type, constant or global variable.
SpirvNode *edit_globals_end(SpirvEditor *editor);
// Whether this is an OpExtInst of a set whose name starts so.
bool edit_is_extended(SpirvEditor *editor, const SpirvNode *node, const char *set);

Words string_words(Arena *arena, const char *string);
void edit_rewrite(SpirvEditor *editor, SpirvNode *node, SpvOp op, Words operands);
void edit_remove(SpirvNode *node);
void edit_move(SpirvNode *node, SpirvNode *before);
void edit_set_name(SpirvEditor *editor, uint32_t id, const char *name);
void edit_remove_name(SpirvEditor *editor, uint32_t id);
// Inserts before the cursor, and returns the new id if the instruction has one.
uint32_t edit_emit(SpirvEditor *editor, SpvOp op, uint32_t type, Words operands);
// The same, for a type, constant or variable; the first two are reused where they exist already.
uint32_t edit_global(SpirvEditor *editor, SpvOp op, uint32_t type, Words operands);
uint32_t edit_uint(SpirvEditor *editor, uint32_t value);
void edit_decorate(SpirvEditor *editor, SpvOp op, Words operands);
// `extension` may be NULL.
void edit_require(SpirvEditor *editor, SpvCapability capability, const char *extension);

// What to use on floats, ints and uints.
typedef struct TypeChoice {
    uint32_t for_float, for_int, for_uint;
} TypeChoice;

// A matrix counts as floats, and a bool as a uint.
uint32_t edit_choose(SpirvEditor *editor, const TypeChoice *choice, uint32_t type);
// For a count of 1, the scalar type itself.
uint32_t edit_vector_type(SpirvEditor *editor, uint32_t scalar, uint32_t count);
// A constant of an integer type, or of a vector of them.
uint32_t edit_integer(SpirvEditor *editor, uint32_t type, uint32_t value);
// These emit what gives a value another type. Only an integer converts to or from a bool.
uint32_t edit_convert(SpirvEditor *editor, uint32_t value, uint32_t type);
uint32_t edit_reinterpret(SpirvEditor *editor, uint32_t value, uint32_t type);
