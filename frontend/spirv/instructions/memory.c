#include "frontend/spirv/values/memory.h"
#include "frontend/spirv/instructions/rules.h"
#include "frontend/spirv/program/resources.h"
#include "frontend/spirv/program/stage_io.h"
#include "frontend/spirv/program/tables.h"
#include "frontend/spirv/program/variables.h"
#include "frontend/spirv/values/guards.h"

void load_through(Reader *r, Item *out, const Item *pointer)
{
    Pointer from = pointer_of(r, pointer);
    if (pointer->target.kind == TARGET_INPUT) {
        load_input(r, out, pointer, NULL);
    } else if (pointer->target.kind == TARGET_HANDLE || pointer->target.kind == TARGET_RESOURCES) {
        load_handles(r, out, pointer);
    } else {
        load_parts(r, out, memory_pointer_of(r, pointer), target_shape(r, pointer),
                   pointer->target.is_volatile);
        guard_subscripts(r, pointer, out);
        const LocalNotes *notes = notes_on_local(r, from.allocation);
        out->origin = notes ? notes->origin : 0;
        out->target.is_volatile = notes && notes->points_to_volatile;
    }
}

// Operand 0, volatile if the memory operands at `mask_at` say so.
static Item accessed_pointer(Reader *r, uint32_t mask_at)
{
    Item pointer = *operand(r, 0);
    uint32_t mask = mask_at < operand_count(r) ? literal(r, mask_at) : 0;
    uint32_t scoped =
        SpvMemoryAccessMakePointerAvailableMask | SpvMemoryAccessMakePointerVisibleMask;
    pointer.target.is_volatile |= (mask & (scoped | SpvMemoryAccessVolatileMask)) != 0;
    if (mask & SpvMemoryAccessNonPrivatePointerMask)
        mark_coherent(r, pointer_of(r, &pointer).allocation,
                      mask & scoped ? operand_count(r) - 1 : NO_INDEX);
    if (mask_at < operand_count(r) && literal(r, mask_at) & SpvMemoryAccessAlignedMask &&
        pointer.target.kind == TARGET_MEMORY)
        guard_alignment(r, pointer_of(r, &pointer), literal(r, mask_at + 1),
                        &target_shape(r, &pointer)->type);
    return pointer;
}

static void read_load(Reader *r, Item *out)
{
    Item pointer = accessed_pointer(r, 1);
    if (!load_half_word(r, out, pointer.target.is_volatile))
        load_through(r, out, &pointer);
}

static void read_store(Reader *r, Item *out)
{
    (void)out;
    Item pointer = accessed_pointer(r, 2);
    guard_subscripts(r, &pointer, NULL);
    // Where glslang keeps the index for `Load2` and its fellows.
    if (!strcmp(name_or(r, literal(r, 0), ""), "byteAddrTemp"))
        guard_byte_address(r, scalar_operand(r, 1));
    const Instruction *load = definition_of(r, literal(r, 1));
    if (load->opcode == SpvOpLoad && item_is_available(r, word_at(r, load, 3)))
        note_copy_back(r, &pointer, item_of(r, word_at(r, load, 3)));
    if (!is_constant_table(r, literal(r, 0)) && !store_half_word(r, pointer.target.is_volatile))
        store_through(r, &pointer, operand(r, 1));
}

static void read_copy(Reader *r, Item *out)
{
    (void)out;
    Item *value = new_item(r, target_shape(r, operand(r, 1)));
    load_through(r, value, operand(r, 1));
    store_through(r, operand(r, 0), value);
}

static void read_copy_sized(Reader *r, Item *out)
{
    (void)out;
    Pointer to = memory_pointer_of(r, operand(r, 0)), from = memory_pointer_of(r, operand(r, 1));
    Value *bytes = word_operand(r, 2);
    guard_subscripts(r, operand(r, 0), NULL);
    guard_subscripts(r, operand(r, 1), NULL);
    // One alignment stands for both sides, unless a second follows.
    for (uint32_t side = 0, at = 3; side < 2 && at + 1 < operand_count(r); side++) {
        const Item *pointer = operand(r, side);
        const Shape *shape = pointer->target.before_cast;
        if (literal(r, at) & SpvMemoryAccessAlignedMask)
            guard_alignment(r, side ? from : to, literal(r, at + 1),
                            shape ? &shape->type : &target_shape(r, pointer)->type);
        at += at + 3 < operand_count(r) ? 2 : 0;
    }
    if (!ir_is_constant(bytes)) {
        copy_bytes(r, to, from, bytes, 1);
        return;
    }
    for (uint32_t i = 0; i < 2; i++) {
        const Item *pointer = operand(r, i);
        Shape *shape = pointer->target.before_cast;
        shape = shape ? shape : target_shape(r, pointer);
        if (shape->type.size == bytes->bits) {
            copy_object(r, to, from, shape);
            return;
        }
    }
    bool aligned = operand_count(r) > 4 && (literal(r, 3) & SpvMemoryAccessAlignedMask);
    copy_bytes(r, to, from, bytes, piece_size(bytes->bits, aligned ? literal(r, 4) : 1));
}

static const Rule memory_rows[] = {
    EFFECT(SpvOpVariable, read_local_variable),
    EFFECT(SpvOpLoad, read_load),
    EFFECT(SpvOpStore, read_store),
    EFFECT(SpvOpCopyMemory, read_copy),
    EFFECT(SpvOpCopyMemorySized, read_copy_sized),
};
const RuleTable memory_rules = RULE_TABLE(memory_rows);
