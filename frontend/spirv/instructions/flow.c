#include "frontend/spirv/instructions/flow.h"

#include "frontend/spirv/instructions/cuda.h"
#include "frontend/spirv/instructions/rules.h"
#include "frontend/spirv/module/debug_info.h"
#include "frontend/spirv/program/lifetimes.h"
#include "frontend/spirv/program/locations.h"
#include "frontend/spirv/program/variables.h"
#include "frontend/spirv/values/blocks.h"
#include "frontend/spirv/values/memory.h"

static const Node *current_node(const Reader *r)
{
    return &r->frame->body->nodes.items[r->frame->block];
}

// A phi is a Local that each edge into its block writes. The block reads them all as it begins, so
// one phi's new value never disturbs another's.
static Pointer phi_local(Reader *r, const Instruction *phi)
{
    Id *id = id_at(r, phi->result);
    if (id->index_call != r->frame->call) {
        id->index_call = r->frame->call;
        id->index = add_temporary(r, &shape_of(r, phi->type)->type).allocation->detail.immediate;
    }
    return (Pointer){ir_local(&r->builder, id->index), u32(r, 0)};
}

static void read_phi(Reader *r, Item *out)
{
    load_parts(r, out, phi_local(r, r->cursor.instruction), out->shape, false);
}

static void feed_phis(Reader *r, const Node *to)
{
    count_work(r, to->terminator - to->label);
    for (const Instruction *phi = to->label; phi < to->terminator; phi++)
        for (uint32_t word = 3; phi->opcode == SpvOpPhi && word + 1 < phi->count; word += 2) {
            count_work(r, 1);
            if (phi->words[word + 1] == current_node(r)->label->result)
                store_parts(r, phi_local(r, phi), shape_of(r, phi->type),
                            item_of(r, phi->words[word]), false);
        }
}

// Prepares the edge to the block that an operand names.
static Block *edge_to(Reader *r, uint32_t index)
{
    const Node *to = node_of(r, r->frame->body, literal(r, index));
    feed_phis(r, to);
    return r->frame->blocks[to->index];
}

static ParkReason reason_for_jump(Reader *r, const Node *to)
{
    if (r->is_kernel)
        return jump_in_source(r);
    bool just_goes_on = to->position == current_node(r)->position + 1;
    return to->arrival == PARK_CONTINUE && (just_goes_on || to->continue_target) ? PARK_NONE
                                                                                 : to->arrival;
}

static void read_branch(Reader *r, Item *out)
{
    (void)out;
    ParkReason reason = reason_for_jump(r, node_of(r, r->frame->body, literal(r, 0)));
    ir_jump(&r->builder, edge_to(r, 0), reason);
}

static void read_conditional_branch(Reader *r, Item *out)
{
    (void)out;
    locate_choice(r, current_node(r));
    Value *condition = scalar_operand(r, 0);
    require(r, condition->width == WIDTH_BOOL, "a condition is not a boolean");
    Block *if_true = edge_to(r, 1), *if_false = edge_to(r, 2);
    if (if_true == if_false)
        ir_jump(&r->builder, if_true, PARK_NONE);
    else
        ir_branch(&r->builder, condition, if_true, if_false);
}

static Value *is_case(Reader *r, uint32_t index, uint32_t words)
{
    const Item *selector = operand(r, 0);
    uint64_t bits = literal(r, index) | (words == 2 ? (uint64_t)literal(r, index + 1) << 32 : 0);
    Value *value = scalar_of_item(r, selector);
    return op2(r, OP_EQ_U32, value,
               integer_like(r, value, bits & low_bits(8 * selector->shape->type.size)));
}

// One test for each run of cases that share a block.
static void read_switch(Reader *r, Item *out)
{
    (void)out;
    locate_choice(r, current_node(r));
    uint32_t words = switch_literal_words(r, r->cursor.instruction);
    Value *chosen = NULL;
    for (uint32_t i = 2; i < operand_count(r); i += words + 1) {
        Value *matches = is_case(r, i, words);
        chosen = chosen ? op2(r, OP_MASK_OR, chosen, matches) : matches;
        uint32_t label = i + words, next_label = label + words + 1;
        if (next_label < operand_count(r) && literal(r, next_label) == literal(r, label))
            continue;
        Block *target = edge_to(r, label), *rest = add_block_after(r, r->builder.block);
        ir_branch(&r->builder, chosen, target, rest);
        r->builder.block->edges[0].reason = PARK_CASE;
        r->builder.block = rest;
        chosen = NULL;
    }
    ir_jump(&r->builder, edge_to(r, 1), PARK_CASE);
}

static void read_return(Reader *r, Item *out)
{
    (void)out;
    if (!operand_count(r) || definition_of(r, literal(r, 0))->opcode == SpvOpUndef)
        unset_result(r, r->frame->returned, r->frame->result);
    else
        store_parts(r, r->frame->returned, r->frame->result, operand(r, 0), false);
    // Running off a function's end is no statement.
    const Frame *frame = r->frame;
    bool is_last = current_node(r) == VEC_LAST(&frame->body->order);
    bool is_implied = is_last && (frame->is_hidden || !(frame->has_line || operand_count(r)));
    ir_jump(&r->builder, frame->after, is_implied ? PARK_NONE : PARK_RETURN);
}

static void copy_argument(Reader *r, const Item *to, const Item *from)
{
    Block *block = r->builder.block;
    const Value *last = block->last;
    copy_object(r, pointer_of(r, to), pointer_of(r, from), target_shape(r, from));
    notes_on_local(r, to->parts[PART_ALLOCATION])->points_to_volatile |=
        notes_on_local(r, from->parts[PART_ALLOCATION])->points_to_volatile;
    mark_as_glue(block, last);
    note_copy_back(r, to, from);
}

// HLSL copies an `inout` argument in and out, but dxc passes the caller's own variable. A copy
// gives the parameter a variable of its own to be shown as; for a large one that is not worth the
// cost.
static Item *copy_in(Reader *r, Item *argument)
{
    enum { MAX_COPIED_PARTS = 64 };
    if (language_of(r) != LANGUAGE_HLSL || argument->shape->type.kind != TYPE_POINTER)
        return argument;
    const LocalNotes *notes = notes_on_local(r, argument->parts[PART_ALLOCATION]);
    Shape *shape = target_shape(r, argument);
    if (!notes || !notes->call || shape->part_count > MAX_COPIED_PARTS)
        return argument;
    Item *copy = new_item(r, argument->shape);
    set_pointer(r, copy, add_temporary(r, &shape->type));
    copy_argument(r, copy, argument);
    return copy;
}

static void read_call(Reader *r, Item *out)
{
    if (read_cuda_call(r, out))
        return;
    uint32_t function = literal(r, 0), count = operand_count(r) - 1;
    count_work(r, count * sizeof(Item *));
    Item **arguments = ARENA_ARRAY(r->scratch, Item *, count);
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = copy_in(r, operand(r, 1 + i));
        renew_argument(r, literal(r, 1 + i));
    }
    // A debugger stops on the call's line before it steps in.
    if (!r->frame->is_hidden && body_of(r, function)->first_line)
        ir_emit(&r->builder, OP_STATEMENT, WIDTH_NONE, 0, NULL);
    inline_call(r, function, arguments, count, out);
    for (uint32_t i = 0; i < count; i++)
        if (arguments[i] != operand(r, 1 + i))
            copy_argument(r, operand(r, 1 + i), arguments[i]);
}

// Code that only passes parameters and results along is no place for a debugger to stop.
static bool is_glue(Reader *r, const Instruction *at)
{
    if (r->frame->is_hidden && r->frame->call == 1)
        return r->builder.location.line == r->prologue.location.line;
    return r->is_kernel && at->opcode == SpvOpStore && !current_node(r)->position &&
           definition_of(r, word_at(r, at, 2))->opcode == SpvOpFunctionParameter;
}

static void translate_block(Reader *r, const Node *node)
{
    r->frame->block = node->index;
    r->builder.block = r->frame->blocks[node->index];
    locate_block(r, node);
    count_work(r, node->terminator - node->label);
    for (const Instruction *at = node->label + 1; at <= node->terminator; at++) {
        r->cursor.instruction = at;
        if (read_debug_instruction(r, at))
            continue;
        Block *block = r->builder.block;
        const Value *last = block->last;
        translate_instruction(r, at);
        if (is_glue(r, at))
            mark_as_glue(block, last);
    }
    r->frame->ends[node->index] = r->builder.location;
}

static void lay_out_blocks(Reader *r, Frame *frame)
{
    const Nodes *order = &frame->body->order;
    count_work(r, frame->body->nodes.count * sizeof(Block *));
    frame->blocks = ARENA_ARRAY(r->scratch, Block *, frame->body->nodes.count);
    Block *last = r->builder.block;
    VEC_EACH (node, order)
        last = frame->blocks[(*node)->index] = add_block_after(r, last);
    frame->after = add_block_after(r, last);
    VEC_EACH (node, order) {
        uint32_t end = (*node)->loop_end;
        frame->blocks[(*node)->index]->unroll = (*node)->unroll;
        if (end > (*node)->position)
            frame->blocks[(*node)->index]->loop_end =
                end < order->count ? frame->blocks[order->items[end]->index] : frame->after;
    }
}

static void translate_body(Reader *r, Frame *frame, Item **arguments)
{
    Frame *caller = r->frame;
    uint32_t first_local = r->locals.count;
    r->frame = frame;
    r->builder.block = frame->blocks[0];
    enter_function(r, caller);
    for (uint32_t i = 0; i < frame->body->parameters.count; i++) {
        renew_out_parameter(r, frame->body->parameters.items[i], arguments[i]);
        bind_parameter(r, frame->body->parameters.items[i], arguments[i]);
    }
    mark_as_glue(frame->blocks[0], NULL);
    VEC_EACH (node, &frame->body->order)
        translate_block(r, *node);
    renew_loop_variables(r, first_local);
    r->frame = caller;
}

void inline_call(Reader *r, uint32_t function_id, Item **arguments, uint32_t count, Item *out)
{
    Body *body = body_of(r, function_id);
    if (body->is_running)
        spirv_refuse(r, "`%s` calls itself, and %s not support recursion",
                     function_name(r, function_id),
                     language_of(r) == LANGUAGE_CUDA ? "wavestep does" : "GPUs do");
    require(r, count == body->parameters.count, "a call has the wrong number of arguments");
    Frame frame = {
        .body = body, .call = ++r->call_count, .result = shape_of(r, body->definition->type)};
    if (frame.result->part_count)
        frame.returned = add_temporary(r, &frame.result->type);
    lay_out_blocks(r, &frame);
    ir_jump(&r->builder, frame.blocks[0], PARK_NONE);

    Cursor cursor = r->cursor;
    Location location = r->builder.location;
    enter_nested(r);
    body->is_running = true;
    translate_body(r, &frame, arguments);
    body->is_running = false;
    r->depth--;
    r->cursor = cursor;
    r->builder.block = frame.after;
    // What follows the entry point belongs to its last line.
    if (out) {
        r->builder.location = location;
        load_parts(r, out, frame.returned, frame.result, false);
    }
}

static const Rule flow_rows[] = {
    EFFECT(SpvOpPhi, read_phi),
    EFFECT(SpvOpBranch, read_branch),
    EFFECT(SpvOpBranchConditional, read_conditional_branch),
    EFFECT(SpvOpSwitch, read_switch),
    EFFECT(SpvOpReturn, read_return),
    EFFECT(SpvOpReturnValue, read_return),
    EFFECT(SpvOpUnreachable, read_return),
    EFFECT(SpvOpFunctionCall, read_call),
};
const RuleTable flow_rules = RULE_TABLE(flow_rows);
