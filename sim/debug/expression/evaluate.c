#include "sim/debug/expression/evaluate.h"

#include <math.h>
#include <string.h>

#include "sim/debug/expression/arithmetic.h"
#include "sim/debug/expression/names.h"

// One node, with its operands evaluated.
typedef struct Step {
    const Context *context;
    const Expression *node;
    const WaveValue *operands[MAX_EXPRESSION_OPERANDS];
    Diagnostics *diagnostics;
} Step;

#define REFUSE(step, ...) (fail((step)->diagnostics, NOWHERE, __VA_ARGS__), NULL)

// ---- Scalars and vectors, a component at a time. A scalar serves for every component.

static const Type *component_type(const Type *type)
{
    return type->kind == TYPE_VECTOR ? type->element : type;
}

static uint32_t component_count(const Type *type)
{
    return type->kind == TYPE_VECTOR ? type->count : 1;
}

static Number component(const WaveValue *value, uint32_t lane, uint32_t index)
{
    Number number = {.type = component_type(value->type)};
    uint32_t offset = value->type->kind == TYPE_VECTOR ? index * value->type->stride : 0;
    number.fault = value_read(value, lane, offset, number.type->size, number.bytes);
    return number;
}

static void set_component(WaveValue *value, uint32_t lane, uint32_t index, Number number)
{
    const Type *type = component_type(value->type);
    memcpy(value_bytes(value, lane) + (size_t)index * type->size,
           number_convert(number, type).bytes, type->size);
    value->faults[lane] = value->faults[lane] ? value->faults[lane] : number.fault;
}

static WaveValue *new_numbers(const Step *step, const Type *scalar, uint32_t count)
{
    return value_computed(step->context,
                          count > 1 ? vector_type(step->context->arena, scalar, count) : scalar);
}

// The operands' common number of components; 0, with a diagnostic, if they have none.
static uint32_t common_width(const Step *step)
{
    uint32_t width = 1;
    for (uint32_t i = 0; i < step->node->operand_count; i++) {
        const Type *type = step->operands[i]->type;
        if (!type_is_scalar(component_type(type)))
            return fail(step->diagnostics, NOWHERE, "`%s` needs numbers or vectors, not `%s`",
                        step->node->name, type->name);
        if (width > 1 && component_count(type) > 1 && component_count(type) != width)
            return fail(step->diagnostics, NOWHERE, "`%s` has vectors of %u and of %u components",
                        step->node->name, width, type->count);
        width = MAX(width, component_count(type));
    }
    return width;
}

static const WaveValue *apply(const Step *step, Operator op)
{
    const WaveValue *a = step->operands[0], *b = step->operands[step->node->operand_count - 1];
    const Type *a_type = component_type(a->type), *b_type = component_type(b->type);
    uint32_t width = common_width(step);
    if (!width)
        return NULL;
    if (operator_needs_integers(op) && (a_type->kind == TYPE_FLOAT || b_type->kind == TYPE_FLOAT))
        return REFUSE(step, "`%s` needs integers; `asuint(x)` gives a float's bits",
                      step->node->name);
    WaveValue *result = new_numbers(step, operation_type(op, a_type, b_type), width);
    EACH_LANE (lane, result->lanes)
        for (uint32_t i = 0; i < width; i++)
            set_component(result, lane, i,
                          number_apply(op, component(a, lane, i), component(b, lane, i)));
    return result;
}

static const WaveValue *evaluate_choice(const Step *step)
{
    const WaveValue *const *operands = step->operands;
    uint32_t width = common_width(step);
    if (!width)
        return NULL;
    WaveValue *result = new_numbers(
        step, common_type(component_type(operands[1]->type), component_type(operands[2]->type)),
        width);
    EACH_LANE (lane, result->lanes)
        for (uint32_t i = 0; i < width; i++) {
            Number condition = component(operands[0], lane, i);
            const WaveValue *chosen = operands[number_is_true(condition) ? 1 : 2];
            set_component(result, lane, i,
                          condition.fault ? condition : component(chosen, lane, i));
        }
    return result;
}

// Also a constructor, such as float3(1, v.xy).
static const WaveValue *evaluate_cast(const Step *step)
{
    uint32_t width = component_count(step->node->type), given = 0;
    WaveValue *result = value_computed(step->context, step->node->type);
    for (uint32_t n = 0; n < step->node->operand_count; n++) {
        const Type *type = step->operands[n]->type;
        if (!type_is_scalar(component_type(type)))
            return REFUSE(step, "`%s` cannot become `%s`", type->name, step->node->name);
        bool spreads = step->node->operand_count == 1 && type_is_scalar(type);
        for (uint32_t i = 0; i < (spreads ? width : component_count(type)); i++, given++)
            EACH_LANE (lane, given < width ? result->lanes : 0)
                set_component(result, lane, given, component(step->operands[n], lane, i));
    }
    if (given != width)
        return REFUSE(step, "`%s` has %u components, not %u", step->node->name, width, given);
    return result;
}

// ---- Functions

static const WaveValue *call_operator(const Step *step, int op)
{
    return apply(step, (Operator)op);
}

static const WaveValue *call_bit_cast(const Step *step, int kind)
{
    uint32_t width = common_width(step);
    if (!width)
        return NULL;
    const Type *type = scalar_type((TypeKind)kind, component_type(step->operands[0]->type)->size);
    WaveValue *result = new_numbers(step, type, width);
    EACH_LANE (lane, result->lanes)
        for (uint32_t i = 0; i < width; i++) {
            Number number = component(step->operands[0], lane, i);
            number.type = type;
            set_component(result, lane, i, number);
        }
    return result;
}

static Number truth(bool holds, Fault fault)
{
    return (Number){scalar_type(TYPE_BOOL, 1), {holds}, fault};
}

static const WaveValue *call_classify(const Step *step, int class)
{
    uint32_t width = common_width(step);
    WaveValue *result = width ? new_numbers(step, scalar_type(TYPE_BOOL, 4), width) : NULL;
    EACH_LANE (lane, result ? result->lanes : 0)
        for (uint32_t i = 0; i < width; i++) {
            Number number = component(step->operands[0], lane, i);
            double real = scalar_to_double(number.type, number.bytes);
            set_component(result, lane, i, truth(fpclassify(real) == class, number.fault));
        }
    return result;
}

static Number fold_components(const WaveValue *value, uint32_t lane, Operator op)
{
    Number result = truth(op == OPERATOR_AND, FAULT_NONE);
    for (uint32_t i = 0; i < component_count(value->type); i++)
        result = number_apply(op, result, component(value, lane, i));
    return result;
}

static const WaveValue *call_fold(const Step *step, int op)
{
    WaveValue *result = common_width(step) ? new_numbers(step, scalar_type(TYPE_BOOL, 4), 1) : NULL;
    EACH_LANE (lane, result ? result->lanes : 0)
        set_component(result, lane, 0, fold_components(step->operands[0], lane, (Operator)op));
    return result;
}

static const struct {
    const char *name;
    const WaveValue *(*call)(const Step *step, int argument);
    int argument;
    uint32_t operand_count;
} functions[] = {
    {"abs", call_operator, OPERATOR_ABS, 1},  {"min", call_operator, OPERATOR_MIN, 2},
    {"max", call_operator, OPERATOR_MAX, 2},  {"isnan", call_classify, FP_NAN, 1},
    {"isinf", call_classify, FP_INFINITE, 1}, {"any", call_fold, OPERATOR_OR, 1},
    {"all", call_fold, OPERATOR_AND, 1},      {"asfloat", call_bit_cast, TYPE_FLOAT, 1},
    {"asint", call_bit_cast, TYPE_INT, 1},    {"asuint", call_bit_cast, TYPE_UINT, 1},
};

static const WaveValue *evaluate_call(const Step *step)
{
    Text known = {.arena = step->context->arena};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        text_printf(&known, "%s%s", i ? ", " : "", functions[i].name);
        if (strcmp(functions[i].name, step->node->name) != 0)
            continue;
        if (functions[i].operand_count == step->node->operand_count)
            return functions[i].call(step, functions[i].argument);
        return REFUSE(step, "`%s` takes %s", functions[i].name,
                      functions[i].operand_count == 1 ? "one argument" : "two arguments");
    }
    fail(step->diagnostics, NOWHERE, "the debugger cannot call `%s`", step->node->name);
    add_hint(step->diagnostics, "it knows %s", text_string(&known));
    return NULL;
}

// ---- Members and elements

static const WaveValue *evaluate_dereference(const Step *step)
{
    static const int64_t first[MAX_LANES];
    const Type *type = step->operands[0]->type;
    if (!type_is_sequence_or_pointer(type))
        return REFUSE(step, "`%s` does not point at anything that has a type", type->name);
    return value_element(step->operands[0], first, step->context->arena);
}

// NO_INDEX if the letter names no component. After OpenCL's `s` they are hexadecimal digits.
static uint32_t swizzle_index(char letter, bool numbered)
{
    const char *letters = numbered ? "0123456789abcdef" : "xyzwrgbastpq";
    const char *found = strchr(letters, letter);
    return found ? (uint32_t)(found - letters) % (numbered ? 16 : 4) : NO_INDEX;
}

static const WaveValue *swizzle(const Step *step, const WaveValue *vector)
{
    const char *name = step->node->name;
    bool numbered = name[0] == 's' && name[1] && swizzle_index(name[1], true) != NO_INDEX;
    const char *letters = name + numbered;
    uint32_t count = (uint32_t)strlen(letters);
    for (uint32_t i = 0; i < count; i++)
        if (i >= 16 || swizzle_index(letters[i], numbered) >= component_count(vector->type))
            return REFUSE(step, "`%s` has no component `%s`", vector->type->name, name);
    if (count == 1 && vector->type->kind == TYPE_VECTOR)
        return value_part(vector, type_part(vector->type, swizzle_index(*letters, numbered)),
                          step->context->arena);
    WaveValue *result = new_numbers(step, component_type(vector->type), count);
    EACH_LANE (lane, result->lanes)
        for (uint32_t i = 0; i < count; i++)
            set_component(result, lane, i,
                          component(vector, lane, swizzle_index(letters[i], numbered)));
    return result;
}

static const WaveValue *evaluate_member(const Step *step)
{
    const WaveValue *whole = step->operands[0];
    whole = whole->type->kind == TYPE_POINTER ? evaluate_dereference(step) : whole;
    if (!whole || type_is_scalar(component_type(whole->type)))
        return whole ? swizzle(step, whole) : NULL;
    const Type *type = whole->type;
    Text known = {.arena = step->context->arena};
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        if (strcmp(type->members[i].name, step->node->name) == 0)
            return value_part(whole, type->members[i], step->context->arena);
        text_printf(&known, "%s%s", i ? ", " : "", type->members[i].name);
    }
    fail(step->diagnostics, NOWHERE, "`%s` has no member `%s`", type->name, step->node->name);
    if (known.length)
        add_hint(step->diagnostics, "it has %s", text_string(&known));
    return NULL;
}

static bool is_integer(const Type *type)
{
    return type_is_scalar(type) && type->kind != TYPE_FLOAT;
}

// Beyond 32 bits every index is equally far outside.
static int64_t index_in(const WaveValue *value, uint32_t lane, uint8_t *fault)
{
    Number number = component(value, lane, 0);
    *fault = number.fault;
    return (int64_t)fmin(fmax(scalar_to_double(number.type, number.bytes), INT32_MIN), INT32_MAX);
}

static const WaveValue *evaluate_index(const Step *step)
{
    const WaveValue *array = step->operands[0], *index = step->operands[1];
    if (!type_is_sequence_or_pointer(array->type))
        return REFUSE(step, "`%s` has no elements", array->type->name);
    if (!is_integer(index->type))
        return REFUSE(step, "an index must be an integer, not `%s`", index->type->name);
    int64_t indices[MAX_LANES] = {0};
    uint8_t faults[MAX_LANES] = {0};
    EACH_LANE (lane, index->lanes)
        indices[lane] = index_in(index, lane, &faults[lane]);
    WaveValue *element = value_element(array, indices, step->context->arena);
    EACH_LANE (lane, index->lanes)
        element->faults[lane] = faults[lane] ? faults[lane] : element->faults[lane];
    return element;
}

static const WaveValue *evaluate_slice(const Step *step)
{
    const WaveValue *first = step->operands[0], *length = step->operands[1];
    uint8_t fault = 0;
    int64_t count =
        is_integer(length->type) ? index_in(length, lowest_lane(length->lanes), &fault) : 0;
    if (!first->stored || fault || count < 1 || count * first->type->size > MAX_BUFFER_SIZE)
        return REFUSE(step, "`@` needs an element and a count, as in `data[8]@4`");
    Arena *arena = step->context->arena;
    return value_part(first, (Member){.type = array_type(arena, first->type, (uint32_t)count)},
                      arena);
}

// ---- The tree

static const WaveValue *evaluate_literal(const Step *step)
{
    WaveValue *value = value_computed(step->context, step->node->type);
    EACH_LANE (lane, value->lanes)
        memcpy(value_bytes(value, lane), step->node->bytes, value->type->size);
    return value;
}

static const WaveValue *evaluate_name(const Step *step)
{
    return look_up_name(step->context, step->node->name, step->diagnostics);
}

static const WaveValue *evaluate_operator(const Step *step)
{
    return apply(step, step->node->op);
}

const WaveValue *evaluate_expression(const Context *context, const Expression *expression,
                                     Diagnostics *diagnostics)
{
    static const WaveValue *(*const evaluators[EXPRESSION_KIND_COUNT])(const Step *) = {
        [EXPRESSION_LITERAL] = evaluate_literal,
        [EXPRESSION_NAME] = evaluate_name,
        [EXPRESSION_MEMBER] = evaluate_member,
        [EXPRESSION_INDEX] = evaluate_index,
        [EXPRESSION_DEREFERENCE] = evaluate_dereference,
        [EXPRESSION_SLICE] = evaluate_slice,
        [EXPRESSION_CAST] = evaluate_cast,
        [EXPRESSION_CALL] = evaluate_call,
        [EXPRESSION_UNARY] = evaluate_operator,
        [EXPRESSION_BINARY] = evaluate_operator,
        [EXPRESSION_CHOICE] = evaluate_choice,
    };
    Step step = {context, expression, .diagnostics = diagnostics};
    for (uint32_t i = 0; i < expression->operand_count; i++) {
        step.operands[i] = evaluate_expression(context, expression->operands[i], diagnostics);
        if (!step.operands[i])
            return NULL;
    }
    return evaluators[expression->kind](&step);
}

bool test_condition(const Context *context, const Expression *condition, LaneMask *lanes,
                    Diagnostics *diagnostics)
{
    const WaveValue *value = evaluate_expression(context, condition, diagnostics);
    if (!value)
        return false;
    if (!type_is_scalar(component_type(value->type)))
        return fail(diagnostics, NOWHERE, "a condition must be a number or a truth value, not `%s`",
                    value->type->name);
    EACH_LANE (lane, *lanes)
        if (!number_is_true(fold_components(value, lane, OPERATOR_OR)))
            *lanes &= ~lane_bit(lane);
    return true;
}

const WaveValue *session_evaluate(const Session *session, const Frame *frame,
                                  const char *expression, Arena *arena, Diagnostics *diagnostics)
{
    Context context = frame_context(session, frame, arena);
    const Expression *tree = parse_expression(arena, expression, diagnostics);
    return tree ? evaluate_expression(&context, tree, diagnostics) : NULL;
}
