#include "frontend/ir/cfg.h"

#include <assert.h>
#include <string.h>

void cfg_link(Function *function)
{
    EACH_BLOCK (block, function) {
        if (block->edge_count == 2 && block->edges[0].to == block->edges[1].to) {
            block->edge_count = 1;
            block->condition = NULL;
        }
        for (uint32_t i = 0; i < block->edge_count; i++)
            VEC_PUSH(function->arena, &block->edges[i].to->predecessors, block);
    }
}

void cfg_number_blocks(Function *function)
{
    uint32_t index = 0;
    EACH_BLOCK (block, function)
        block->index = index++;
}

static Block *common_dominator(Block *a, Block *b)
{
    while (a != b) {
        if (a->index > b->index)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

// One pass is enough: loops have one entry, so back edges change nothing.
static void find_dominators(Function *function)
{
    EACH_BLOCK (block, function) {
        Block *dominator = NULL;
        for (uint32_t i = block->predecessors.count; i-- > 0;) {
            Block *from = block->predecessors.items[i];
            if (from->index < block->index)
                dominator = dominator ? common_dominator(dominator, from) : from;
        }
        block->dominator = dominator || block == function->first ? dominator : function->first;
    }
}

// Gives each block a range of numbers that contains those of the blocks it dominates.
static void number_dominator_tree(Function *function)
{
    uint32_t *sizes = ARENA_ARRAY(function->arena, uint32_t, function->block_count);
    for (Block *block = function->last; block; block = block->previous) {
        sizes[block->index]++;
        if (block->dominator)
            sizes[block->dominator->index] += sizes[block->index];
    }
    EACH_BLOCK (block, function) {
        block->dominance_in = block->dominator ? block->dominator->dominance_out : 0;
        block->dominance_out = block->dominance_in + 1;
        if (block->dominator)
            block->dominator->dominance_out += sizes[block->index];
    }
}

static void find_loops(Function *function)
{
    function->loops.count = 0;
    uint32_t current = NO_INDEX;
    EACH_BLOCK (block, function) {
        VEC_EACH (from, &block->predecessors) {
            if ((*from)->index >= block->index) {
                VEC_PUSH(function->arena, &function->loops, (IrLoop){block, *from, current, false});
                current = function->loops.count - 1;
            }
        }
        block->loop = current;
        if (current != NO_INDEX && function->loops.items[current].latch == block)
            current = function->loops.items[current].parent;
    }
    assert(current == NO_INDEX);
}

void cfg_analyze(Function *function)
{
    cfg_number_blocks(function);
    find_dominators(function);
    number_dominator_tree(function);
    find_loops(function);
}

uint32_t cfg_predecessor_index(const Block *block, const Block *predecessor)
{
    for (uint32_t i = block->predecessors.count; i-- > 0;)
        if (block->predecessors.items[i] == predecessor)
            return i;
    return NO_INDEX;
}

Edge *cfg_edge_to(Block *from, const Block *to)
{
    for (uint32_t i = 0; i < from->edge_count; i++)
        if (from->edges[i].to == to)
            return &from->edges[i];
    return NULL;
}

void cfg_add_edge(Function *function, Block *from, Edge edge)
{
    from->edges[from->edge_count++] = edge;
    VEC_PUSH(function->arena, &edge.to->predecessors, from);
}

static void remove_predecessor(Block *block, const Block *predecessor)
{
    uint32_t index = cfg_predecessor_index(block, predecessor);
    uint32_t last = --block->predecessors.count;
    block->predecessors.items[index] = block->predecessors.items[last];
    EACH_PHI (phi, block) {
        phi->operands[index] = phi->operands[last];
        phi->operand_count = last;
    }
}

void cfg_remove_edge(Block *from, uint32_t edge)
{
    remove_predecessor(from->edges[edge].to, from);
    from->edges[edge] = from->edges[--from->edge_count];
    from->condition = NULL;
}

void cfg_redirect(Function *function, Block *from, Block *old_target, Block *new_target)
{
    Edge *edge = cfg_edge_to(from, old_target);
    if (cfg_edge_to(from, new_target)) {
        cfg_remove_edge(from, (uint32_t)(edge - from->edges));
        return;
    }
    EACH_PHI (phi, new_target) {
        Value **operands = ARENA_ARRAY(function->arena, Value *, phi->operand_count + 1);
        memcpy(operands, phi->operands, phi->operand_count * sizeof *operands);
        operands[phi->operand_count++] = operands[cfg_predecessor_index(new_target, old_target)];
        phi->operands = operands;
    }
    VEC_PUSH(function->arena, &new_target->predecessors, from);
    remove_predecessor(old_target, from);
    edge->to = new_target;
}

void cfg_move_edges(Block *from, Block *to)
{
    for (uint32_t i = 0; i < from->edge_count; i++) {
        Block *target = from->edges[i].to;
        target->predecessors.items[cfg_predecessor_index(target, from)] = to;
        to->edges[i] = from->edges[i];
    }
    to->edge_count = from->edge_count;
    to->condition = from->condition;
    from->edge_count = 0;
    from->condition = NULL;
}

static bool *find_reachable(Function *function)
{
    cfg_number_blocks(function);
    bool *reached = ARENA_ARRAY(function->arena, bool, function->block_count);
    Block **stack = ARENA_ARRAY(function->arena, Block *, function->block_count);
    uint32_t depth = 0;
    stack[depth++] = function->first;
    reached[0] = true;
    while (depth) {
        Block *block = stack[--depth];
        for (uint32_t i = 0; i < block->edge_count; i++) {
            Block *to = block->edges[i].to;
            if (!reached[to->index])
                stack[depth++] = to;
            reached[to->index] = true;
        }
    }
    return reached;
}

bool cfg_remove_unreachable(Function *function)
{
    const bool *reached = find_reachable(function);
    uint32_t before = function->block_count;
    EACH_BLOCK (block, function) {
        if (reached[block->index])
            continue;
        while (block->edge_count)
            cfg_remove_edge(block, 0);
        EACH_VALUE (value, block)
            ir_remove(value);
        if (block != function->last)
            ir_remove_block(function, block);
    }
    return function->block_count != before;
}
