// The control-flow graph. These functions keep predecessor lists, and the phis that run parallel to
// them, in step with the edges.
#pragma once

#include "frontend/ir/ir.h"

// Builds the predecessor lists from the edges, once, before there are phis.
void cfg_link(Function *function);
void cfg_number_blocks(Function *function);
// Numbers the blocks, and finds dominators and loops. Loops must have the shape of an IrLoop.
void cfg_analyze(Function *function);

uint32_t cfg_predecessor_index(const Block *block, const Block *predecessor);
// The phis of the edge's target must get their new operand from the caller.
void cfg_add_edge(Function *function, Block *from, Edge edge);
void cfg_remove_edge(Block *from, uint32_t edge);
// Sends the edge from `from` to `old_target` to `new_target`, whose phis take the operands that
// they have for `old_target`.
void cfg_redirect(Function *function, Block *from, Block *old_target, Block *new_target);
// Gives all edges of `from` to `to`, which has none.
void cfg_move_edges(Block *from, Block *to);
// The exit block stays even if nothing reaches it. Returns whether any block went.
bool cfg_remove_unreachable(Function *function);

Edge *cfg_edge_to(Block *from, const Block *to);

static inline bool cfg_dominates(const Block *a, const Block *b)
{
    return a->dominance_in <= b->dominance_in && b->dominance_in < a->dominance_out;
}

static inline bool cfg_loop_contains(const IrLoop *loop, const Block *block)
{
    return loop->header->index <= block->index && block->index <= loop->latch->index;
}

static inline bool cfg_is_header(const Function *function, const Block *block)
{
    return block->loop != NO_INDEX && function->loops.items[block->loop].header == block;
}

// Where a value reads an operand: a phi does so at the end of the matching predecessor.
static inline Block *cfg_use_block(const Value *user, uint32_t operand)
{
    return user->op == IR_PHI ? user->block->predecessors.items[operand] : user->block;
}

// The first place in the block of `value` where something that uses it may be inserted.
static inline Value *cfg_after_definition(const Value *value)
{
    Value *next = value->next;
    while (next && (next->op == IR_PHI || next->op == IR_RESULT))
        next = next->next;
    return next;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_PHI(phi, block) \
    for (Value *phi = (block)->first; phi && phi->op == IR_PHI; phi = phi->next)
// NOLINTEND(bugprone-macro-parentheses)
