#include "frontend/passes/passes.h"

typedef enum Need { UNNEEDED, NEEDED_FOR_DEBUGGING, NEEDED } Need;

typedef struct Sweeper {
    uint8_t *needs; // by value id
    Value **stack;
} Sweeper;

bool has_side_effects(const Value *value)
{
    static const uint32_t effects[] = {OP_STORE,   OP_ATOMIC,  OP_IMAGE_STORE, OP_IMAGE_ATOMIC,
                                       OP_BARRIER, OP_FENCE,   OP_EXPORT,      OP_PRINTF,
                                       OP_FORGET,  IR_DECLARE, IR_DEMOTE};
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        if (value->op == effects[i])
            return true;
    return value->op == OP_LOAD && value->detail.access.is_volatile &&
           value->operands[0]->op != IR_LOCAL;
}

static void mark_needed(Sweeper *sweeper, Value *root, Need need)
{
    uint32_t depth = 0;
    if (!sweeper->needs[root->id])
        sweeper->stack[depth++] = root;
    sweeper->needs[root->id] = MAX(sweeper->needs[root->id], need);
    while (depth) {
        Value *value = sweeper->stack[--depth];
        resolve_operands(value);
        for (uint32_t i = 0; i < value->operand_count; i++) {
            Value *operand = value->operands[i];
            operand->uses++;
            if (!sweeper->needs[operand->id]) {
                sweeper->needs[operand->id] = need;
                sweeper->stack[depth++] = operand;
            }
        }
    }
}

static void mark_roots(Sweeper *sweeper, Function *function)
{
    EACH_BLOCK (block, function) {
        EACH_VALUE (value, block)
            if (has_side_effects(value))
                mark_needed(sweeper, value, NEEDED);
        if (block->condition) {
            block->condition = resolved(block->condition);
            block->condition->uses++;
            mark_needed(sweeper, block->condition, NEEDED);
        }
    }
    EACH_BLOCK (block, function)
        EACH_VALUE (value, block)
            if (value->op == OP_MARKER || value->op == OP_STATEMENT)
                mark_needed(sweeper, value, NEEDED_FOR_DEBUGGING);
}

void remove_dead_code(Function *function)
{
    Arena *arena = arena_create();
    Sweeper sweeper = {ARENA_ARRAY(arena, uint8_t, function->value_count),
                       ARENA_ARRAY(arena, Value *, function->value_count)};
    EACH_BLOCK (block, function)
        EACH_VALUE (value, block)
            value->uses = 0;
    mark_roots(&sweeper, function);
    EACH_BLOCK (block, function) {
        EACH_VALUE (value, block) {
            // One instruction writes all its results, so they are real if it is.
            const Value *producer = value->op == IR_RESULT ? value->operands[0] : value;
            value->flags &= ~(uint32_t)INST_DEBUG_ONLY;
            if (!sweeper.needs[value->id])
                ir_remove(value);
            else if (sweeper.needs[producer->id] == NEEDED_FOR_DEBUGGING)
                value->flags |= INST_DEBUG_ONLY;
        }
    }
    arena_destroy(arena);
}
