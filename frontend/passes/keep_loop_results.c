// An SGPR or lane mask is overwritten in every round, also for lanes that have left the loop. A
// VGPR is not, so a copy made beside the definition holds each lane's last value.
#include "frontend/passes/flow.h"

typedef struct Keeper {
    Function *function;
    Value **kept; // by value id
    bool changed;
} Keeper;

static Value *kept_copy(Keeper *keeper, Value *value)
{
    if (keeper->kept[value->id])
        return keeper->kept[value->id];
    Builder builder = builder_after(keeper->function, value);
    Value *bits = value;
    if (value->width == WIDTH_BOOL)
        bits = ir_select(&builder, value, ir_u32(&builder, 1), ir_u32(&builder, 0));
    Value *copy = ir_emit(&builder, IR_KEEP, bits->width, 1, &bits);
    copy->flags |= INST_GLUE;
    copy->divergent = true;
    return keeper->kept[value->id] = copy;
}

static void keep_operand(Keeper *keeper, Builder use, Value **operand)
{
    Value *value = *operand;
    bool per_lane_already = value->divergent && value->width != WIDTH_BOOL;
    if (per_lane_already || !outlives_divergent_loop(keeper->function, value, use.block))
        return;
    *operand = kept_copy(keeper, value);
    if (value->width == WIDTH_BOOL)
        *operand = ir_alu2(&use, OP_NE_U32, *operand, ir_u32(&use, 0));
    keeper->changed = true;
}

bool keep_loop_results(Function *function)
{
    Keeper keeper = {function, ARENA_ARRAY(function->arena, Value *, function->value_count), false};
    EACH_BLOCK (block, function) {
        EACH_VALUE (value, block)
            for (uint32_t i = 0; i < value->operand_count; i++)
                keep_operand(&keeper, builder_at_use(function, value, i), &value->operands[i]);
        if (block->condition)
            keep_operand(&keeper, builder_at_end(function, block), &block->condition);
    }
    return keeper.changed;
}
