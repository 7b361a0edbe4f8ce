#include "frontend/compilers/hlsl/buffer_arrays.h"

#include <string.h>

#include "frontend/compilers/hlsl/prelude.h"

#define PICK PRELUDE_PREFIX "pick"

enum { PICK_SLOT = 2, PICK_LENGTH }; // among the call's operands

static bool is_buffer_type(const Token *token)
{
    static const char *const TYPES[] = {"StructuredBuffer",       "RWStructuredBuffer",
                                        "ByteAddressBuffer",      "RWByteAddressBuffer",
                                        "AppendStructuredBuffer", "ConsumeStructuredBuffer"};
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (token_is(token, TYPES[i]))
            return true;
    return false;
}

// The bracket that precedes the element's index or byte offset, after the slot's own brackets.
static const Token *index_opening(const Token *after_slot)
{
    if (token_is(after_slot, "["))
        return after_slot;
    const Token *method = after_slot + 1;
    if (!token_is(after_slot, ".") ||
        !(token_starts_with(method, "Load") || token_starts_with(method, "Store") ||
          token_starts_with(method, "Interlocked")))
        return NULL;
    return type_end(method);
}

static void respell_use(Rewriter *rewriter, const Token *name, const char *length)
{
    const Token *after_slot = token_is(name + 1, "[") ? skip_brackets(name + 1) : NULL;
    const Token *open = after_slot ? index_opening(after_slot) : NULL;
    if (!open || !open->length) {
        respell(rewriter, name, "%s_as_a_whole", spelling(rewriter, name)); // an error at this line
        return;
    }
    const Token *end = open + 1;
    while (end->length && !strchr(",)]", *end->start))
        end = skip_brackets(end);
    const char *slot = take_spellings(rewriter, name + 1, after_slot);
    respell(rewriter, open, "%s" PICK "(", spelling(rewriter, open));
    respell(rewriter, end, ", (%.*s), %s)%s", (int)strlen(slot) - 2, slot + 1, length,
            spelling(rewriter, end));
}

static void respell_array(Rewriter *rewriter, const Token *name)
{
    const Token *end = skip_brackets(name + 1),
                *last = rewriter->outline->tokens.items + rewriter->outline->tokens.count;
    const char *brackets = take_spellings(rewriter, name + 1, end);
    const char *length =
        end == name + 3 ? "0" : arena_copy(rewriter->arena, brackets + 1, strlen(brackets) - 2);
    // Backwards, so that a use within a slot is done before the slot is moved.
    for (const Token *token = last - 1; token >= end; token--)
        if (tokens_equal(token, name) && !token_is(token - 1, "."))
            respell_use(rewriter, token, length);
}

void respell_buffer_arrays(Rewriter *rewriter)
{
    for (const Token *token = rewriter->outline->tokens.items; token->length; token++) {
        const Token *name = is_buffer_type(token) ? type_end(token) : NULL;
        if (name && token_is_name(name) && token_is(name + 1, "["))
            respell_array(rewriter, name);
    }
}

// An offset in bytes is shifted on its way, and may pass through a variable of glslang's own.
static const SpirvNode *pick_behind(SpirvEditor *editor, uint32_t index)
{
    const SpirvNode *node = edit_definition(editor, index);
    if (node->op == SpvOpFunctionCall)
        return strncmp(edit_name(editor, node->operands[0]), PICK "(", strlen(PICK "(")) == 0
                   ? node
                   : NULL;
    if (node->op == SpvOpShiftRightLogical || node->op == SpvOpShiftRightArithmetic ||
        node->op == SpvOpIAdd || node->op == SpvOpBitcast)
        return pick_behind(editor, node->operands[0]);
    if (node->op != SpvOpLoad || strcmp(edit_name(editor, node->operands[0]), "byteAddrTemp") != 0)
        return NULL;
    const SpirvNode *store = node;
    while (store->op != SpvOpFunction &&
           (store->op != SpvOpStore || store->operands[0] != node->operands[0]))
        store = store->previous;
    return store->op == SpvOpStore ? pick_behind(editor, store->operands[1]) : NULL;
}

static void make_array(SpirvEditor *editor, SpirvNode *variable, uint32_t length)
{
    uint32_t buffer = edit_definition(editor, variable->type)->operands[1];
    if (edit_definition(editor, buffer)->op != SpvOpTypeStruct)
        return;
    uint32_t word = edit_global(editor, SpvOpTypeInt, 0, OPERANDS(32, 0));
    edit_require(editor, SpvCapabilityStorageBufferArrayDynamicIndexing, NULL);
    editor->cursor = variable;
    // One of length 0 is unsized, which `correct_resources` sees to.
    uint32_t count = edit_emit(editor, SpvOpConstant, word, OPERANDS(MAX(length, 1)));
    uint32_t array = edit_emit(editor, SpvOpTypeArray, 0, OPERANDS(buffer, count));
    variable->type = edit_emit(editor, SpvOpTypePointer, 0, OPERANDS(variable->operands[0], array));
}

void restore_buffer_arrays(SpirvEditor *editor)
{
    EACH_NODE (node, editor) {
        const SpirvNode *pick = node->op == SpvOpAccessChain && node->count > 2
                                    ? pick_behind(editor, node->operands[2])
                                    : NULL;
        if (!pick)
            continue;
        make_array(editor, edit_definition(editor, node->operands[0]),
                   edit_definition(editor, pick->operands[PICK_LENGTH])->operands[0]);
        // The zero word that ends the operands makes room for one more.
        edit_rewrite(editor, node, node->op, (Words){node->operands, node->count + 1});
        memmove(node->operands + 2, node->operands + 1, (node->count - 2) * sizeof(uint32_t));
        node->operands[1] = pick->operands[PICK_SLOT];
    }
}
