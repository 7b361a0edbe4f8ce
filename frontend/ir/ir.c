#include "frontend/ir/ir.h"

#include <string.h>

Block *ir_new_block(Function *function)
{
    return ARENA_NEW(function->arena, Block);
}

void ir_insert_block(Function *function, Block *after, Block *block)
{
    block->previous = after;
    block->next = after ? after->next : function->first;
    *(after ? &after->next : &function->first) = block;
    *(block->next ? &block->next->previous : &function->last) = block;
    function->block_count++;
}

void ir_remove_block(Function *function, Block *block)
{
    *(block->previous ? &block->previous->next : &function->first) = block->next;
    *(block->next ? &block->next->previous : &function->last) = block->previous;
    function->block_count--;
}

Value *ir_new_value(Function *function, uint32_t op, Width width, uint32_t count,
                    Value *const *operands)
{
    Value *value = ARENA_NEW(function->arena, Value);
    *value =
        (Value){.op = op, .width = width, .id = function->value_count++, .operand_count = count};
    value->variable = NO_INDEX;
    value->operands = ARENA_ARRAY(function->arena, Value *, count);
    if (count && operands)
        memcpy(value->operands, operands, count * sizeof *operands);
    return value;
}

void ir_insert(Block *block, Value *before, Value *value)
{
    value->block = block;
    value->next = before;
    value->previous = before ? before->previous : block->last;
    *(value->previous ? &value->previous->next : &block->first) = value;
    *(before ? &before->previous : &block->last) = value;
}

void ir_remove(Value *value)
{
    Block *block = value->block;
    *(value->previous ? &value->previous->next : &block->first) = value->next;
    *(value->next ? &value->next->previous : &block->last) = value->previous;
    value->block = NULL;
}

uint32_t ir_add_local(Function *function, const Type *type, uint32_t variable)
{
    VEC_PUSH(function->arena, &function->locals, (Local){type, variable});
    return function->locals.count - 1;
}
