#include "frontend/spirv/instructions/memory.h"

#include "frontend/spirv/program/flow.h"
#include "frontend/spirv/program/resources.h"
#include "frontend/spirv/program/stage_io.h"
#include "frontend/spirv/program/variables.h"

// Longer copies become loops.
enum { MAX_UNROLLED_PIECES = 256 };

const uint8_t *constant_bytes_at(Reader *r, Pointer pointer, uint32_t *length)
{
    if (pointer.allocation->op != IR_RESOURCE || !ir_is_constant(pointer.offset))
        return NULL;
    const Resource *table =
        &r->program->interface.resources.items[pointer.allocation->detail.immediate];
    if (table->kind != RESOURCE_TABLE || !table->read_only || pointer.offset->bits >= table->size)
        return NULL;
    *length = table->size - pointer.offset->bits;
    return table->initial + pointer.offset->bits;
}

static Value *load_piece(Reader *r, Pointer from, uint32_t size, bool is_volatile)
{
    uint32_t length = 0;
    const uint8_t *known = constant_bytes_at(r, from, &length);
    if (known && size <= length) {
        uint64_t bits = 0;
        memcpy(&bits, known, size);
        return ir_constant(&r->builder, width_of_size(size), bits);
    }
    Value *load = ir_load(&r->builder, from, size);
    load->detail.access.is_volatile = is_volatile;
    return load;
}

// Remembers a string literal that printf may later be given by way of a variable.
static void note_kept_pointer(Reader *r, const Item *item)
{
    if (!points_to_text(item))
        return;
    Pointer pointer = {item->parts[PART_ALLOCATION], item->parts[PART_OFFSET]};
    uint32_t length = 0;
    const uint8_t *bytes = constant_bytes_at(r, pointer, &length);
    spirv_spend(r, r->kept_strings.count);
    VEC_EACH (known, &r->kept_strings)
        bytes = bytes == constant_bytes_at(r, *known, &length) ? NULL : bytes;
    if (bytes)
        VEC_PUSH(r->scratch, &r->kept_strings, pointer);
}

void require_storable(Reader *r, const Item *item, Shape *shape)
{
    require_same_parts(r, item, shape);
    note_kept_pointer(r, item);
    if (item->target.kind != TARGET_MEMORY)
        spirv_refuse(r, "a pointer to an input or to a resource cannot be kept in a variable");
}

void load_parts(Reader *r, Item *out, Pointer from, Shape *layout, bool is_volatile)
{
    require(r, layout->part_count == out->shape->part_count, "a load has the wrong type");
    const Leaf *leaves = leaves_of(r, layout);
    for (uint32_t i = 0; i < layout->part_count; i++) {
        Pointer at = ir_offset(&r->builder, from, (int32_t)leaves[i].offset);
        Value *part = load_piece(r, at, leaves[i].size, is_volatile);
        out->parts[i] = leaves[i].width == WIDTH_BOOL ? is_nonzero(r, part) : part;
    }
}

void store_parts(Reader *r, Pointer to, Shape *layout, const Item *item, bool is_volatile)
{
    require_storable(r, item, layout);
    const Leaf *leaves = leaves_of(r, layout);
    for (uint32_t i = 0; i < layout->part_count; i++) {
        Value *part = item->parts[i];
        // clang stores three components as four, of which the last is undefined.
        if (part->op == OP_UNDEFINED && i == 3 && layout->part_count == 4)
            continue;
        if (part->width == WIDTH_BOOL)
            part = integer_from_bool(r, part);
        Pointer at = ir_offset(&r->builder, to, (int32_t)leaves[i].offset);
        ir_store(&r->builder, at, leaves[i].size, part)->detail.access.is_volatile = is_volatile;
    }
}

void load_through(Reader *r, Item *out, const Item *pointer)
{
    Pointer from = pointer_of(r, pointer);
    if (pointer->target.kind == TARGET_INPUT) {
        load_input(r, out, pointer);
    } else if (pointer->target.kind == TARGET_HANDLE || pointer->target.kind == TARGET_RESOURCES) {
        load_handles(r, out, pointer);
    } else {
        load_parts(r, out, memory_pointer_of(r, pointer), target_shape(r, pointer),
                   pointer->target.is_volatile);
        const LocalNotes *notes = notes_on_local(r, from.allocation);
        out->origin = notes ? notes->origin : 0;
    }
}

// A buffer holds booleans as integers, and glslang forgets to convert a struct's in a `?:`.
static const Item *with_booleans_of(Reader *r, const Item *item, Shape *shape)
{
    if ((shape->type.kind != TYPE_ARRAY && shape->type.kind != TYPE_STRUCT) ||
        shape->id == item->shape->id || shape->part_count != item->shape->part_count)
        return item;
    Item *converted = new_item(r, shape);
    converted->target = item->target;
    for (uint32_t i = 0; i < shape->part_count; i++) {
        Value *part = item->parts[i];
        bool wants_bool = leaves_of(r, shape)[i].width == WIDTH_BOOL;
        converted->parts[i] = wants_bool == (part->width == WIDTH_BOOL) ? part
                              : wants_bool                              ? is_nonzero(r, part)
                                           : integer_from_bool(r, part);
    }
    return converted;
}

void store_through(Reader *r, const Item *pointer, const Item *item)
{
    Pointer to = memory_pointer_of(r, pointer);
    item = with_booleans_of(r, item, target_shape(r, pointer));
    store_parts(r, to, target_shape(r, pointer), item, pointer->target.is_volatile);
    LocalNotes *notes = notes_on_local(r, to.allocation);
    if (notes)
        notes->origin = item->origin;
}

// Operand 0, volatile if the memory operands at `mask_at` say so.
static Item accessed_pointer(Reader *r, uint32_t mask_at)
{
    Item pointer = *operand(r, 0);
    uint32_t coherent = SpvMemoryAccessVolatileMask | SpvMemoryAccessMakePointerAvailableMask |
                        SpvMemoryAccessMakePointerVisibleMask;
    pointer.target.is_volatile |= mask_at < operand_count(r) && (literal(r, mask_at) & coherent);
    return pointer;
}

static void read_load(Reader *r, Item *out)
{
    Item pointer = accessed_pointer(r, 1);
    load_through(r, out, &pointer);
}

static void read_store(Reader *r, Item *out)
{
    (void)out;
    Item pointer = accessed_pointer(r, 2);
    if (!is_constant_table(r, literal(r, 0)))
        store_through(r, &pointer, operand(r, 1));
}

static void read_copy(Reader *r, Item *out)
{
    (void)out;
    Item *value = new_item(r, target_shape(r, operand(r, 1)));
    load_through(r, value, operand(r, 1));
    store_through(r, operand(r, 0), value);
}

static void copy_piece(Reader *r, Pointer to, Pointer from, uint32_t offset, uint32_t size)
{
    Value *piece = load_piece(r, ir_offset(&r->builder, from, (int32_t)offset), size, false);
    ir_store(&r->builder, ir_offset(&r->builder, to, (int32_t)offset), size, piece);
}

static void copy_bytes(Reader *r, Pointer to, Pointer from, Value *bytes, uint32_t piece)
{
    Value *count = op2(r, OP_DIV_U32, bytes, u32(r, piece));
    if (ir_is_constant(count) && count->bits <= MAX_UNROLLED_PIECES) {
        for (uint32_t i = 0; i < count->bits; i++)
            copy_piece(r, to, from, i * piece, piece);
        return;
    }
    CountedLoop loop = begin_counted_loop(r, u32(r, 0), count);
    to = ir_index(&r->builder, to, loop.index, (int32_t)piece);
    copy_piece(r, to, ir_index(&r->builder, from, loop.index, (int32_t)piece), 0, piece);
    end_counted_loop(r, loop, u32(r, 1));
}

static uint32_t piece_size(uint32_t bytes, uint32_t alignment)
{
    return 1U << __builtin_ctz(bytes | alignment | 4);
}

// Padding is left out where possible: it is never initialised, so copying it would be a finding.
void copy_object(Reader *r, Pointer to, Pointer from, Shape *shape)
{
    if (shape->has_union || shape->part_count > MAX_UNROLLED_PIECES) {
        uint32_t size = shape->type.size;
        copy_bytes(r, to, from, u32(r, size), piece_size(size, shape->alignment));
        return;
    }
    const Leaf *leaves = leaves_of(r, shape);
    for (uint32_t i = 0; i < shape->part_count; i++)
        if (!leaves[i].is_padding)
            copy_piece(r, to, from, leaves[i].offset, leaves[i].size);
}

static void read_copy_sized(Reader *r, Item *out)
{
    (void)out;
    Pointer to = memory_pointer_of(r, operand(r, 0)), from = memory_pointer_of(r, operand(r, 1));
    Value *bytes = word_operand(r, 2);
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
