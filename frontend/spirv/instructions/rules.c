#include "frontend/spirv/instructions/rules.h"

#include "frontend/spirv/program/flow.h"
#include "frontend/spirv/program/resources.h"

enum { OPCODE_LIMIT = 8192 };

static void read_extended(Reader *r, Item *out)
{
    static const RuleTable *const tables[SET_IGNORED][3] = {
        [SET_GLSL] = {&glsl_rules, &glsl_packing_rules},
        [SET_OPENCL] = {&opencl_float_rules, &opencl_integer_rules, &opencl_vector_rules},
        [SET_TRINARY] = {&trinary_rules},
        [SET_AMD_BALLOT] = {&amd_ballot_rules},
        [SET_PRINTF] = {&debug_printf_rules},
    };
    InstructionSet set = instruction_set_of(r, r->cursor.instruction);
    const char *set_name = name_or(r, literal(r, 0), "an unknown set");
    uint32_t number = literal(r, 1);
    r->cursor.first_operand += 2;
    for (size_t t = 0; set < SET_IGNORED && t < COUNT_OF(tables[0]) && tables[set][t]; t++)
        for (size_t i = 0; i < tables[set][t]->count; i++)
            if (tables[set][t]->rules[i].number == number) {
                r->cursor.rule = &tables[set][t]->rules[i];
                r->cursor.rule->handler(r, out);
                return;
            }
    spirv_refuse(r, "instruction %u of %s is not supported", number, set_name);
}

void read_nothing(Reader *r, Item *out)
{
    (void)r, (void)out;
}

static const Rule other_rules[] = {
    EFFECT(SpvOpExtInst, read_extended),       EFFECT(SpvOpNop, read_nothing),
    EFFECT(SpvOpSelectionMerge, read_nothing), EFFECT(SpvOpLoopMerge, read_nothing),
    EFFECT(SpvOpLifetimeStart, read_nothing),  EFFECT(SpvOpLifetimeStop, read_nothing),
    EFFECT(SpvOpAssumeTrueKHR, read_nothing),
};

void index_rules(Reader *r)
{
    static const RuleTable others = RULE_TABLE(other_rules);
    static const RuleTable *const tables[] = {
        &arithmetic_rules, &atomic_rules,  &composite_rules, &constant_rules, &conversion_rules,
        &flow_rules,       &group_rules,   &image_rules,     &matrix_rules,   &memory_rules,
        &pixel_rules,      &pointer_rules, &wave_rules,      &others};
    r->rules = ARENA_ARRAY(r->scratch, const Rule *, OPCODE_LIMIT);
    for (size_t t = 0; t < COUNT_OF(tables); t++)
        for (size_t i = 0; i < tables[t]->count; i++)
            r->rules[tables[t]->rules[i].number] = &tables[t]->rules[i];
}

const Rule *rule_for_opcode(Reader *r, uint32_t opcode)
{
    if (opcode >= OPCODE_LIMIT || !r->rules[opcode])
        refuse_instruction(r, opcode);
    return r->rules[opcode];
}

static Item *apply_rule(Reader *r, const Instruction *at)
{
    r->cursor = (Cursor){at, 1 + (at->type != 0) + (at->result != 0), NULL};
    r->cursor.rule = rule_for_opcode(r, at->opcode);
    require(r, r->frame || r->cursor.rule->kind == RULE_PURE, "it stands outside any function");
    Item *out = at->type ? new_item(r, shape_of(r, at->type)) : NULL;
    r->cursor.rule->handler(r, out);
    if (!out)
        return NULL;
    require_same_parts(r, out, out->shape);
    if (is_decorated(r, at->result, SpvDecorationNonUniform))
        mark_nonuniform(r, out);
    return out;
}

void translate_instruction(Reader *r, const Instruction *instruction)
{
    spirv_spend(r, 1);
    Item *out = apply_rule(r, instruction);
    if (out)
        define_item(r, instruction->result, out);
}

// Whatever it takes to compute a global is done before the shader's own code.
static Item *evaluate_global(Reader *r, const Instruction *at)
{
    Cursor cursor = r->cursor;
    Builder builder = r->builder;
    Frame *frame = r->frame;
    r->builder = r->prologue;
    r->frame = NULL;
    r->cursor.instruction = at;
    spirv_descend(r);
    Item *item = at->opcode == SpvOpVariable ? read_global_variable(r, at) : apply_rule(r, at);
    ascend(r);
    r->cursor = cursor;
    r->builder = builder;
    r->frame = frame;
    return item;
}

static bool is_global_value(const Reader *r, const Instruction *at)
{
    return at && at->type && at->opcode != SpvOpExtInst &&
           at < r->instructions.items + r->globals.count;
}

bool item_is_available(Reader *r, uint32_t id)
{
    return id < r->id_count &&
           (is_global_value(r, r->ids[id].definition) || was_computed_on_the_way(r, &r->ids[id]));
}

Item *item_of(Reader *r, uint32_t id)
{
    const Instruction *definition = definition_of(r, id);
    require(r, item_is_available(r, id), "an operand is not a value that is defined before it");
    if (!r->ids[id].item)
        r->ids[id].item = evaluate_global(r, definition);
    return r->ids[id].item;
}
