// Visits each value after its operands: applies the rules, then looks for an equal value that is
// already computed. Wave operations and derivatives are never touched, as they depend on the mask.
#include <string.h>

#include "base/random.h"
#include "frontend/ir/guards.h"
#include "frontend/passes/rules.h"
#include "isa/non_finite.h"

typedef struct Known {
    Value *value;
    Block *block; // where it stood, even if it has since been replaced; NULL for a constant
} Known;

// Small, and enough to rule most values out: those of a long shader are not in the cache.
typedef struct Bucket {
    uint32_t hash, number; // in `known`, from 1; 0 if the bucket is free
} Bucket;

typedef struct Simplifier {
    Function *function;
    Arena *arena;
    bool resources_known, changed;
    uint32_t writes; // to buffers, so far
    VEC(Known) known;
    Bucket *table;
    uint32_t capacity;
} Simplifier;

static uint64_t hash_value(const Value *value)
{
    uint64_t hash = mix_bits(value->bits + value->op) + value->detail.immediate;
    if (value->op == OP_LOAD)
        hash += (uint64_t)value->detail.access.offset << 32;
    for (uint32_t i = 0; i < value->operand_count; i++)
        hash = mix_bits(hash) + value->operands[i]->id;
    return mix_bits(hash);
}

static bool same_detail(const Value *a, const Value *b)
{
    const MemoryAccess *x = &a->detail.access, *y = &b->detail.access;
    if (a->op != OP_LOAD)
        return a->detail.immediate == b->detail.immediate;
    return x->size == y->size && x->stride == y->stride && x->offset == y->offset &&
           x->unsigned_index == y->unsigned_index;
}

static bool same_value(const Value *a, const Value *b)
{
    return a->op == b->op && a->width == b->width && a->bits == b->bits && same_detail(a, b) &&
           a->operand_count == b->operand_count &&
           !memcmp(a->operands, b->operands, a->operand_count * sizeof *a->operands);
}

// Without a value, the first free one.
static Bucket *find_place(const Simplifier *simplifier, const Value *value, uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        Bucket *bucket = &simplifier->table[at & (simplifier->capacity - 1)];
        if (!bucket->number ||
            (value && bucket->hash == hash &&
             same_value(simplifier->known.items[bucket->number - 1].value, value)))
            return bucket;
    }
}

static void make_room(Simplifier *simplifier)
{
    if (2 * simplifier->known.count < simplifier->capacity)
        return;
    Simplifier old = *simplifier;
    simplifier->capacity = MAX(4 * old.capacity, 256);
    simplifier->table = ARENA_ARRAY(simplifier->arena, Bucket, simplifier->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.table[i].number)
            *find_place(simplifier, NULL, old.table[i].hash) = old.table[i];
}

// A result from an earlier loop would need a per-lane copy, and a comparison is best next to its
// branch, so neither is worth reusing.
static bool is_available(const Function *function, const Block *known, const Value *value)
{
    if (!known || known == value->block)
        return true;
    return value->width != WIDTH_BOOL && cfg_dominates(known, value->block) &&
           (known->loop == NO_INDEX ||
            cfg_loop_contains(&function->loops.items[known->loop], value->block));
}

// The equal value that came first, which may be `value` itself.
static Value *first_equal(Simplifier *simplifier, Value *value)
{
    make_room(simplifier);
    uint32_t hash = (uint32_t)hash_value(value);
    Bucket *bucket = find_place(simplifier, value, hash);
    if (!bucket->number) {
        VEC_PUSH(simplifier->arena, &simplifier->known, (Known){0});
        *bucket = (Bucket){hash, simplifier->known.count};
    }
    Known *known = &simplifier->known.items[bucket->number - 1];
    if (known->value && is_available(simplifier->function, known->block, value))
        return resolved(known->value);
    *known = (Known){value, value->block};
    return value;
}

static void share_leaf_operands(Simplifier *simplifier, Value *value)
{
    resolve_operands(value);
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!value->operands[i]->block)
            value->operands[i] = first_equal(simplifier, value->operands[i]);
}

static void put_constant_second(Value *value)
{
    static const Opcode commutative[] = {
        OP_ADD_U32, OP_MUL_U32, OP_AND_B32, OP_OR_B32,  OP_XOR_B32,  OP_EQ_U32,  OP_NE_U32,
        OP_ADD_U64, OP_MUL_U64, OP_OR_B64,  OP_MUL_F32, OP_MASK_AND, OP_MASK_OR, OP_MASK_XOR};
    if (value->operand_count != 2 || !ir_is_constant(value->operands[0]))
        return;
    for (size_t i = 0; i < COUNT_OF(commutative); i++) {
        if (value->op == commutative[i]) {
            Value *constant = value->operands[0];
            value->operands[0] = value->operands[1];
            value->operands[1] = constant;
        }
    }
}

static Value *only_operand(const Value *phi)
{
    Value *only = NULL;
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        if (phi->operands[i] == phi || phi->operands[i] == only)
            continue;
        if (only)
            return NULL;
        only = phi->operands[i];
    }
    return only;
}

static Value *fold_constants(Builder *builder, const Value *value)
{
    Value *operands[3] = {0};
    for (uint32_t i = 0; i < value->operand_count; i++) {
        if (!ir_is_constant(value->operands[i]))
            return NULL;
        operands[i] = value->operands[i];
    }
    // The run must see a NaN or an infinity being made, to tell where it came from.
    uint64_t bits[3] = {0};
    for (uint32_t i = 0; i < value->operand_count; i++)
        bits[i] = operands[i]->bits;
    if (alu_makes_non_finite(value->op, bits))
        return NULL;
    return ir_alu3(builder, value->op, operands[0], operands[1], operands[2]);
}

static Value *apply_rules(Builder *builder, Value *value)
{
    bool is_alu = ir_in_family(value, FAMILY_ALU);
    Value *simpler = is_alu ? fold_constants(builder, value) : NULL;
    if (!simpler && (is_alu || ir_in_family(value, FAMILY_MASK)))
        simpler = apply_identities(builder, value);
    if (!simpler && is_alu)
        simpler = reduce_strength(builder, value);
    return !simpler && is_alu ? narrow_to_32_bits(builder, value) : simpler;
}

static bool depends_only_on_operands(const Simplifier *simplifier, const Value *value)
{
    if (value->op == OP_LOAD)
        return simplifier->resources_known && reads_constant_memory(simplifier->function, value);
    return ir_in_family(value, FAMILY_ALU) || ir_in_family(value, FAMILY_MASK) ||
           value->op == OP_INPUT || value->op == OP_INTERPOLATE || value->op == OP_BUFFER_SIZE ||
           value->op == OP_DESCRIPTOR || value->op == OP_ADDRESS || value->op == IR_NONUNIFORM ||
           ir_is_guarded_value(value);
}

// Recording the halves of a pointer separately leaves no 64-bit value that points at a local.
static void split_marker(Builder *builder, Value *marker)
{
    const Value *pair = marker->operands[0];
    for (uint32_t half = 0; half < 2; half++) {
        Value *part = ir_emit(builder, OP_MARKER, WIDTH_NONE, 1, &pair->operands[half]);
        part->detail.marker =
            (Marker){marker->detail.marker.variable, marker->detail.marker.offset + 4 * half, 4};
        part->flags = marker->flags;
    }
    ir_remove(marker);
}

// A host may pass one buffer for two of a kernel's pointers, so loads are equal only between
// writes.
static void count_writes(Simplifier *simplifier, Value *value)
{
    Function *function = simplifier->function;
    simplifier->writes += classes_changed_by(function, value) >> CLASS_GLOBAL & 1;
    if (value->op == OP_LOAD && memory_class(function, value) == CLASS_GLOBAL)
        value->bits = simplifier->writes;
}

static void simplify_value(Simplifier *simplifier, Value *value)
{
    Builder builder = builder_at(simplifier->function, value);
    if (ir_in_family(value, FAMILY_MEMORY)) {
        resolve_operands(value);
        fold_address(&builder, value);
    }
    if (simplifier->resources_known && !is_shader(simplifier->function))
        count_writes(simplifier, value);
    share_leaf_operands(simplifier, value);
    put_constant_second(value);
    Value *simpler = value->op == IR_PHI ? only_operand(value) : NULL;
    if (value->op == OP_GUARD && ir_guard_holds(value)) {
        simpler = value->operands[GUARDED_RESULT];
    } else if (depends_only_on_operands(simplifier, value)) {
        simpler = first_equal(simplifier, value);
        simpler = simpler == value ? apply_rules(&builder, value) : simpler;
    }
    if (simpler)
        replace_value(value, resolved(simpler));
    else if (value->op == OP_MARKER && value->operands[0]->op == OP_PACK_B64)
        split_marker(&builder, value);
    simplifier->changed |= !value->block;
}

bool simplify(Function *function, bool resources_known)
{
    Simplifier simplifier = {
        .function = function, .arena = arena_create(), .resources_known = resources_known};
    VEC_RESERVE(simplifier.arena, &simplifier.known, function->value_count);
    EACH_BLOCK (block, function) {
        for (Value *value = block->first; value;) {
            Value *previous = value->previous;
            simplify_value(&simplifier, value);
            // What a rule has put in a value's place comes next.
            value = value->block ? ir_next(value) : previous ? previous->next : block->first;
        }
    }
    arena_destroy(simplifier.arena);
    return simplifier.changed;
}
