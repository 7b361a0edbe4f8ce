#include "frontend/passes/loop_state.h"

// Post-dominators within one round, as block indices. The end of the round, by any way, is LEAVES;
// the back edge of an inner loop leads nowhere new, so it is STAYS and never decides anything.
enum { LEAVES = INT32_MAX - 1, STAYS = INT32_MAX };

typedef struct Slicer {
    Function *function;
    ValueList steering_reads; // of all loops: one wave's loop may be waiting for another's store
    const IrLoop *loop;
    uint32_t stamp;
    uint32_t *value_stamps, *block_stamps, *rejoins;
    bool changed;
} Slicer;

static uint32_t common_post_dominator(const Slicer *slicer, uint32_t a, uint32_t b)
{
    while (a != b && a != STAYS && b != STAYS) {
        if (a < b)
            a = slicer->rejoins[a];
        else
            b = slicer->rejoins[b];
    }
    return MIN(a, b);
}

static uint32_t destination(const Slicer *slicer, const Block *from, const Block *to)
{
    if (to == slicer->loop->header || !cfg_loop_contains(slicer->loop, to))
        return LEAVES;
    return to->index <= from->index || slicer->rejoins[to->index] == STAYS ? STAYS : to->index;
}

static void find_rejoins(Slicer *slicer)
{
    for (Block *block = slicer->loop->latch; block != slicer->loop->header->previous;
         block = block->previous) {
        uint32_t rejoin = STAYS;
        for (uint32_t i = 0; i < block->edge_count; i++)
            rejoin = common_post_dominator(slicer, rejoin,
                                           destination(slicer, block, block->edges[i].to));
        slicer->rejoins[block->index] = rejoin;
    }
}

static void include_value(Slicer *slicer, const Value *value)
{
    slicer->changed |= slicer->value_stamps[value->id] != slicer->stamp;
    slicer->value_stamps[value->id] = slicer->stamp;
}

// It matters which lanes run the block, and so how often the inner loops around it go round.
static void include_block(Slicer *slicer, const Block *block)
{
    if (!cfg_loop_contains(slicer->loop, block) ||
        slicer->block_stamps[block->index] == slicer->stamp)
        return;
    slicer->block_stamps[block->index] = slicer->stamp;
    slicer->changed = true;
    const IrLoop *inner = &slicer->function->loops.items[block->loop];
    if (block == inner->latch && inner != slicer->loop)
        inner = &slicer->function->loops.items[inner->parent];
    include_block(slicer, inner->latch);
}

static bool is_access(const Value *value)
{
    return ir_in_family(value, FAMILY_MEMORY) || ir_in_family(value, FAMILY_IMAGE);
}

static bool has_fixed_address(const Value *access)
{
    return ir_in_family(access, FAMILY_MEMORY) && !access->detail.access.stride &&
           ir_is_constant(access->operands[MEMORY_BASE]) && !access->operands[MEMORY_BASE]->bits;
}

// An access of several components has no width of its own, and is at most 16 bytes long.
static int64_t widest_extent(const Value *access)
{
    bool is_merged = access->op == OP_LOAD
                         ? access->width == WIDTH_NONE
                         : access->op == OP_STORE && access->operand_count > MEMORY_DATA + 1;
    return is_merged ? 16 : access->detail.access.size;
}

static bool may_overlap(const Value *a, const Value *b)
{
    uint32_t first = accessed_resource(a), second = accessed_resource(b);
    if (first == NO_INDEX || second == NO_INDEX)
        return true;
    if (first != second)
        return false;
    if (!has_fixed_address(a) || !has_fixed_address(b))
        return true;
    int64_t distance = (int64_t)a->detail.access.offset - b->detail.access.offset;
    return distance < widest_extent(b) && -distance < widest_extent(a);
}

static bool can_steer(const Slicer *slicer, const Value *value)
{
    if (value->op == OP_BARRIER || value->op == IR_DEMOTE)
        return true;
    if (!is_access(value) || !has_side_effects(value) || value->op == OP_LOAD)
        return false;
    VEC_EACH (read, &slicer->steering_reads)
        if (may_overlap(*read, value))
            return true;
    return false;
}

static void include_inputs(Slicer *slicer, Value *value)
{
    for (uint32_t i = 0; i < value->operand_count; i++) {
        include_value(slicer, value->operands[i]);
        Block *from = cfg_use_block(value, i);
        if (value->op == IR_PHI && from->condition && cfg_loop_contains(slicer->loop, from))
            include_value(slicer, from->condition);
        if (!ir_in_family(value, FAMILY_ALU) && !ir_in_family(value, FAMILY_MASK))
            include_block(slicer, from);
    }
    if (!value->operand_count && has_side_effects(value))
        include_block(slicer, value->block);
    bool reads = is_access(value) && value->op != OP_STORE && value->op != OP_IMAGE_STORE;
    if (reads && !reads_constant_memory(slicer->function, value) &&
        !(value->flags & INST_STEERS_LOOP)) {
        value->flags |= INST_STEERS_LOOP;
        VEC_PUSH(slicer->function->arena, &slicer->steering_reads, value);
        slicer->changed = true;
    }
}

// A branch decides who runs the blocks between it and the place where its ways rejoin.
static void grow_slice(Slicer *slicer)
{
    uint32_t nearest = STAYS;
    for (Block *block = slicer->loop->latch; block != slicer->loop->header->previous;
         block = block->previous) {
        if (block->condition && nearest < slicer->rejoins[block->index]) {
            include_value(slicer, block->condition);
            include_block(slicer, block);
        }
        for (Value *value = block->last; value; value = value->previous) {
            if (slicer->value_stamps[value->id] != slicer->stamp && can_steer(slicer, value))
                include_value(slicer, value);
            if (slicer->value_stamps[value->id] == slicer->stamp)
                include_inputs(slicer, value);
        }
        if (slicer->block_stamps[block->index] == slicer->stamp)
            nearest = block->index;
    }
}

static ValueList slice_loop(Slicer *slicer, const IrLoop *loop)
{
    slicer->loop = loop;
    slicer->stamp++;
    find_rejoins(slicer);
    include_block(slicer, loop->latch);
    while (slicer->changed) {
        slicer->changed = false;
        grow_slice(slicer);
    }
    ValueList state = {0};
    EACH_PHI (phi, loop->header)
        if (slicer->value_stamps[phi->id] == slicer->stamp)
            VEC_PUSH(slicer->function->arena, &state, phi);
    return state;
}

ValueList *find_loop_state(Function *function)
{
    Arena *arena = function->arena;
    Slicer slicer = {.function = function,
                     .value_stamps = ARENA_ARRAY(arena, uint32_t, function->value_count),
                     .block_stamps = ARENA_ARRAY(arena, uint32_t, function->block_count),
                     .rejoins = ARENA_ARRAY(arena, uint32_t, function->block_count)};
    ValueList *states = ARENA_ARRAY(arena, ValueList, function->loops.count);
    for (uint32_t known = NO_INDEX; known != slicer.steering_reads.count;) {
        known = slicer.steering_reads.count;
        for (uint32_t i = 0; i < function->loops.count; i++)
            states[i] = slice_loop(&slicer, &function->loops.items[i]);
    }
    return states;
}
