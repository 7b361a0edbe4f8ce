// An instruction's results are numbered, so unused ones before a used one still need a register.
#include "frontend/passes/passes.h"

static void fill_gaps(Function *function, Value *value)
{
    uint32_t present = 0;
    for (const Value *part = value->next; part && part->op == IR_RESULT; part = part->next)
        present |= 1U << part->detail.immediate;
    Builder builder = builder_after(function, value);
    for (uint32_t index = 0; present >> index; index++) {
        if (present >> index & 1)
            continue;
        Value *unused = ir_emit_immediate(&builder, IR_RESULT, value->next->width, index, value);
        unused->home = value->next->home;
        unused->flags = value->next->flags;
    }
}

void settle_results(Function *function)
{
    EACH_BLOCK (block, function) {
        EACH_VALUE (value, block) {
            if (value->op == OP_ATOMIC && !value->uses)
                value->home = HOME_NONE;
            else if (value->width == WIDTH_NONE)
                fill_gaps(function, value);
        }
    }
}
