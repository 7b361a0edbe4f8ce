// How instructions are translated. Each has a Rule, whose handler reads the operands of the current
// instruction and fills in the parts of its result. To add one, add a row to the table of the file
// that it belongs in.
#pragma once

#include "frontend/spirv/instructions/numbers.h"
#include "frontend/spirv/module/types.h"

// What a pointer points at. Only memory can be pointed at from a variable or a phi.
typedef enum TargetKind {
    TARGET_MEMORY,
    TARGET_HANDLE,    // an image or sampler, whose number is the pointer's allocation
    TARGET_RESOURCES, // an array of resources; the offset counts elements
    TARGET_INPUT,     // a built-in or a varying, which is computed where it is loaded
    TARGET_TEXEL,
} TargetKind;

typedef struct Target {
    TargetKind kind;
    Shape *shape;       // laid out as it is there; NULL when the pointer's own type says all
    Shape *before_cast; // what it pointed at before it was cast
    bool is_volatile;
    uint32_t input;           // TARGET_INPUT: the variable's id
    const Instruction *texel; // TARGET_TEXEL: the OpImageTexelPointer
} Target;

struct Item {
    Shape *shape;
    Value **parts;
    Target target;
    uint32_t origin;  // the allocation that a handle or pointer probably is, or 0
    bool holds_sizes; // of the grid or the work-group
};

// The scalar operands of one component. Halves have been widened to floats, and small integers
// extended to 32 bits.
typedef struct Operands {
    Value *a, *b, *c, *d;
    uint32_t bits;  // of the first operand as the source has it
    bool is_signed; // how the first operand is read
    bool in_vector;
    Opcode opcode; // the Rule's
    uint32_t variant;
} Operands;

typedef void Handler(Reader *r, Item *out);
typedef Value *Formula(Reader *r, Operands x);

// Only a pure instruction may stand outside a function.
typedef enum RuleKind { RULE_PURE, RULE_EFFECT } RuleKind;

struct Rule {
    uint32_t number; // in SPIR-V, or in its extended set
    RuleKind kind;
    Handler *handler;
    uint32_t variant; // for a handler that serves several instructions
    // For one that works on each component alone: a result comes from the formula, or else from
    // the opcode.
    Opcode opcode;
    Formula *formula;
    Formula *second;       // a second result: a struct's other member, or stored through a pointer
    const char *signature; // a letter for each operand: f float, s signed, u unsigned or plain bits
};

typedef struct RuleTable {
    const Rule *rules;
    size_t count;
} RuleTable;

#define RULE_TABLE(rows)     \
    {                        \
        rows, COUNT_OF(rows) \
    }
#define PURE(spirv, ...)                                             \
    {                                                                \
        .number = (spirv), .kind = RULE_PURE, .handler = __VA_ARGS__ \
    }
#define EFFECT(spirv, ...)                                             \
    {                                                                  \
        .number = (spirv), .kind = RULE_EFFECT, .handler = __VA_ARGS__ \
    }
#define DIRECT(spirv, letters, ...) \
    PURE(spirv, read_componentwise, .signature = (letters), .opcode = __VA_ARGS__)
#define FORMULA(spirv, letters, ...) \
    PURE(spirv, read_componentwise, .signature = (letters), .formula = __VA_ARGS__)
#define TWO_RESULTS(spirv, letters, other, ...) \
    EFFECT(spirv, read_two_results, .signature = (letters), .second = (other), __VA_ARGS__)

extern const RuleTable arithmetic_rules, atomic_rules, composite_rules, constant_rules,
    conversion_rules, flow_rules, group_rules, image_rules, matrix_rules, memory_rules, pixel_rules,
    pointer_rules, wave_rules;
extern const RuleTable glsl_rules, glsl_packing_rules, opencl_float_rules, opencl_integer_rules,
    opencl_vector_rules, trinary_rules, amd_ballot_rules, debug_printf_rules;

Handler read_nothing, read_componentwise, read_two_results;

void index_rules(Reader *r);
const Rule *rule_for_opcode(Reader *r, uint32_t opcode);
void translate_instruction(Reader *r, const Instruction *instruction);

// Items.

Item *new_item(Reader *r, Shape *shape);
Item *item_of(Reader *r, uint32_t id);
// Whether `item_of` would find it here.
bool item_is_available(Reader *r, uint32_t id);
void define_item(Reader *r, uint32_t id, Item *item);
void require_same_parts(Reader *r, const Item *item, Shape *shape);
// Gives `out` the parts of `from`, and what is known about them.
void copy_item(Reader *r, Item *out, const Item *from);
Value *scalar_of_item(Reader *r, const Item *item);
void set_scalar(Reader *r, Item *out, Value *value);

// A component as an operand of arithmetic; `letter` is as in a signature. A scalar has them all.
Value *widened_part(Reader *r, const Item *item, uint32_t index, char letter);
// The reverse: stores the result of arithmetic as the item's type holds it.
void set_narrowed_part(Reader *r, Item *out, uint32_t index, Value *value, char letter);

// The operands of the current instruction, counted from the one after its result.

static inline uint32_t operand_count(const Reader *r)
{
    return r->cursor.instruction->count -
           MIN(r->cursor.first_operand, r->cursor.instruction->count);
}

static inline uint32_t literal(Reader *r, uint32_t index)
{
    return word_at(r, r->cursor.instruction, r->cursor.first_operand + index);
}

static inline Item *operand(Reader *r, uint32_t index)
{
    return item_of(r, literal(r, index));
}

static inline Value *scalar_operand(Reader *r, uint32_t index)
{
    return scalar_of_item(r, operand(r, index));
}

// An integer as 32 bits.
static inline Value *word_operand(Reader *r, uint32_t index)
{
    return resize_integer(r, scalar_operand(r, index), WIDTH_32, false);
}

static inline uint32_t variant(const Reader *r)
{
    return r->cursor.rule->variant;
}
