// The classic construction: phis on the iterated dominance frontier of each slot's stores, then one
// walk down the dominator tree that knows each slot's current value.
#include "frontend/passes/local_slots.h"

typedef VEC(Block *) BlockList;

typedef struct SlotState {
    BlockList stored_in;
    bool crosses_blocks;
    Value *current; // NULL while undefined
} SlotState;

typedef struct Undo {
    uint32_t slot;
    Value *value;
    const Block *block;
} Undo;

typedef struct Promoter {
    Function *function;
    LocalSlots slots;
    SlotState *states;
    uint32_t first_new_phi; // a new phi has its slot in `detail.immediate`
    VEC(Undo) undo;
} Promoter;

static const LocalLayout *declared_layout(const Promoter *promoter, const Value *value)
{
    const LocalLayout *layout =
        value->op == IR_DECLARE ? &promoter->slots.layouts[value->detail.immediate] : NULL;
    return layout && layout->promotable ? layout : NULL;
}

static bool was_stored_in(const SlotState *state, const Block *block)
{
    return state->stored_in.count && VEC_LAST(&state->stored_in) == block;
}

static void note_store(Promoter *promoter, uint32_t slot, Block *block)
{
    if (!was_stored_in(&promoter->states[slot], block))
        VEC_PUSH(promoter->function->arena, &promoter->states[slot].stored_in, block);
}

static void note_value(Promoter *promoter, Value *value)
{
    const LocalLayout *declared = declared_layout(promoter, value);
    for (uint32_t i = 0; declared && i < declared->slot_count; i++)
        note_store(promoter, declared->first_slot + i, value->block);
    uint32_t slot = slot_of_access(&promoter->slots, value);
    if (slot != NO_INDEX && value->op == OP_STORE)
        note_store(promoter, slot, value->block);
    else if (slot != NO_INDEX && !was_stored_in(&promoter->states[slot], value->block))
        promoter->states[slot].crosses_blocks = true;
}

static BlockList *find_frontiers(Function *function)
{
    BlockList *frontiers = ARENA_ARRAY(function->arena, BlockList, function->block_count);
    EACH_BLOCK (join, function) {
        VEC_EACH (from, &join->predecessors) {
            for (Block *block = *from; block != join->dominator; block = block->dominator) {
                BlockList *frontier = &frontiers[block->index];
                if (frontier->count && VEC_LAST(frontier) == join)
                    break;
                VEC_PUSH(function->arena, frontier, join);
            }
        }
    }
    return frontiers;
}

static uint32_t variable_of(const Promoter *promoter, uint32_t slot)
{
    return promoter->function->locals.items[promoter->slots.slots.items[slot].local].variable;
}

static Width width_of(const Promoter *promoter, uint32_t slot)
{
    return promoter->slots.slots.items[slot].size == 8 ? WIDTH_64 : WIDTH_32;
}

static void add_phi(Promoter *promoter, uint32_t slot, Block *join)
{
    Value *phi = ir_new_value(promoter->function, IR_PHI, width_of(promoter, slot),
                              join->predecessors.count, NULL);
    phi->detail.immediate = slot;
    phi->variable = variable_of(promoter, slot);
    phi->location = join->predecessors.items[0]->edges[0].location;
    ir_insert(join, join->first, phi);
}

static void place_phis(Promoter *promoter)
{
    Function *function = promoter->function;
    const BlockList *frontiers = find_frontiers(function);
    uint32_t *has_phi_for = ARENA_ARRAY(function->arena, uint32_t, function->block_count);
    for (uint32_t slot = 0; slot < promoter->slots.slots.count; slot++) {
        BlockList *work = &promoter->states[slot].stored_in;
        while (promoter->states[slot].crosses_blocks && work->count) {
            const BlockList *frontier = &frontiers[work->items[--work->count]->index];
            VEC_EACH (join, frontier) {
                if (has_phi_for[(*join)->index] == slot + 1)
                    continue;
                has_phi_for[(*join)->index] = slot + 1;
                add_phi(promoter, slot, *join);
                VEC_PUSH(function->arena, work, *join);
            }
        }
    }
}

static void set_current(Promoter *promoter, uint32_t slot, const Block *block, Value *value)
{
    VEC_PUSH(promoter->function->arena, &promoter->undo,
             (Undo){slot, promoter->states[slot].current, block});
    promoter->states[slot].current = value;
}

static Value *current_value(Promoter *promoter, uint32_t slot)
{
    Builder builder = {.function = promoter->function};
    Value *value = promoter->states[slot].current;
    return value ? value
                 : ir_undefined(&builder, width_of(promoter, slot), variable_of(promoter, slot));
}

static bool is_new_phi(const Promoter *promoter, const Value *value)
{
    return value->op == IR_PHI && value->id >= promoter->first_new_phi;
}

static void rewrite_store(Promoter *promoter, Value *store, uint32_t slot)
{
    Value *data = store->operands[MEMORY_DATA];
    set_current(promoter, slot, store->block, data);
    if (variable_of(promoter, slot) != NO_INDEX) {
        Builder builder = builder_at(promoter->function, store);
        LocalSlot part = promoter->slots.slots.items[slot];
        Value *marker = ir_emit(&builder, OP_MARKER, WIDTH_NONE, 1, &data);
        marker->detail.marker = (Marker){variable_of(promoter, slot), part.offset, part.size};
        marker->flags = store->flags & INST_GLUE;
    }
    ir_remove(store);
}

static void rewrite_value(Promoter *promoter, Value *value)
{
    const LocalLayout *declared = declared_layout(promoter, value);
    uint32_t slot = slot_of_access(&promoter->slots, value);
    if (is_new_phi(promoter, value)) {
        set_current(promoter, value->detail.immediate, value->block, value);
    } else if (declared) {
        for (uint32_t i = 0; i < declared->slot_count; i++)
            set_current(promoter, declared->first_slot + i, value->block, NULL);
        ir_remove(value);
    } else if (slot != NO_INDEX && value->op == OP_STORE) {
        rewrite_store(promoter, value, slot);
    } else if (slot != NO_INDEX) {
        replace_value(value, resolved(current_value(promoter, slot)));
    }
}

static void rewrite_block(Promoter *promoter, Block *block)
{
    while (promoter->undo.count && !cfg_dominates(VEC_LAST(&promoter->undo).block, block)) {
        Undo undo = promoter->undo.items[--promoter->undo.count];
        promoter->states[undo.slot].current = undo.value;
    }
    EACH_VALUE (value, block)
        rewrite_value(promoter, value);
    for (uint32_t i = 0; i < block->edge_count; i++) {
        uint32_t index = cfg_predecessor_index(block->edges[i].to, block);
        EACH_PHI (phi, block->edges[i].to)
            if (is_new_phi(promoter, phi))
                phi->operands[index] = current_value(promoter, phi->detail.immediate);
    }
}

bool promote_locals(Function *function)
{
    Promoter promoter = {.function = function, .slots = find_local_slots(function)};
    promoter.states = ARENA_ARRAY(function->arena, SlotState, promoter.slots.slots.count);
    promoter.first_new_phi = function->value_count;
    Block **tree_order = ARENA_ARRAY(function->arena, Block *, function->block_count);
    EACH_BLOCK (block, function) {
        tree_order[block->dominance_in] = block;
        EACH_VALUE (value, block)
            note_value(&promoter, value);
    }
    place_phis(&promoter);
    for (uint32_t i = 0; i < function->block_count; i++)
        rewrite_block(&promoter, tree_order[i]);
    return promoter.slots.slots.count > 0;
}
