// Instructions that treat each component of their vectors alone.
#include "frontend/spirv/instructions/memory.h"

static void compute(Reader *r, Item *out, Formula *formula)
{
    const Rule *rule = r->cursor.rule;
    for (uint32_t i = 0; i < out->shape->part_count; i++) {
        Value *values[4] = {0};
        for (uint32_t k = 0; rule->signature[k]; k++)
            values[k] = widened_part(r, operand(r, k), i, rule->signature[k]);
        Operands x = {values[0],
                      values[1],
                      values[2],
                      values[3],
                      .bits = 8 * component_of(r, operand(r, 0)->shape)->type.size,
                      .is_signed = rule->signature[0] == 's',
                      .in_vector = out->shape->part_count > 1,
                      .opcode = rule->opcode,
                      .variant = rule->variant};
        Value *value = formula ? formula(r, x) : op3(r, rule->opcode, x.a, x.b, x.c);
        set_narrowed_part(r, out, i, value, rule->signature[0]);
    }
}

void read_componentwise(Reader *r, Item *out)
{
    compute(r, out, r->cursor.rule->formula);
}

void read_two_results(Reader *r, Item *out)
{
    const Rule *rule = r->cursor.rule;
    if (out->shape->type.kind == TYPE_STRUCT) {
        for (uint32_t i = 0; i < 2; i++) {
            Field field = field_of(r, out->shape, i);
            Item member = {.shape = field.shape, .parts = out->parts + field.first_part};
            compute(r, &member, i ? rule->second : rule->formula);
        }
        return;
    }
    compute(r, out, rule->formula);
    const Item *pointer = operand(r, strlen(rule->signature));
    Item *second = new_item(r, target_shape(r, pointer));
    compute(r, second, rule->second);
    store_through(r, pointer, second);
}
