// The compiler's intermediate form: one function, with every call inlined and every vector, matrix
// and struct taken apart, in SSA. A Value is an instruction and its result at once. Most use the
// machine's own opcodes and operand order (isa/opcodes/); the passes decide later which unit runs
// them. Mask opcodes are the logic of booleans.
#pragma once

#include "isa/program.h"

// Values are untyped bits: it is the opcode that reads them as signed, unsigned or float.
typedef enum Width { WIDTH_NONE, WIDTH_BOOL, WIDTH_32, WIDTH_64 } Width;

// Opcodes that the machine does not have.
enum {
    IR_CONSTANT = OPCODE_COUNT, // `bits`; in no block
    IR_RESOURCE,                // the allocation number of resource `immediate`; in no block
    IR_LOCAL,                   // the allocation number of local `immediate`; in no block
    IR_PHI,                     // one operand for each predecessor; only the passes make these
    IR_RESULT,                  // result `immediate` of an image instruction
    IR_DECLARE,                 // local `immediate` begins its life, uninitialised
    IR_NONUNIFORM, // its operand, marked as a resource index that may differ between lanes
    IR_LIVE,       // true in lanes that are neither helpers nor discarded, at this point
    IR_DEMOTE,     // the active lanes become helpers; to terminate them, jump to the exit as well
    IR_KEEP,       // a per-lane copy that outlasts the round of a loop; only the passes make these
};

typedef struct Block Block;
typedef struct Value Value;

// Where the machine holds a value.
typedef enum Home { HOME_NONE, HOME_SGPR, HOME_VGPR, HOME_MASK, HOME_SCC } Home;

struct Value {
    uint32_t op; // an Opcode, or one of the above
    Width width;
    uint32_t id;    // below Function.value_count
    uint32_t flags; // InstFlags
    uint32_t operand_count;
    Value **operands;
    Detail detail;
    uint64_t bits;
    Location location;
    Block *block;
    Value *previous, *next;
    // Filled in by the passes.
    Value *replacement; // a simpler equal, which takes its place
    uint32_t uses;
    uint32_t variable; // the first Variable to take this value, or NO_INDEX
    bool divergent;
    Value *cause; // the operand or branch condition that makes it divergent, if not its opcode
    Home home;
};

typedef struct Edge {
    Block *to;
    // What the source says, where it is break, continue, return, discard, goto or case. The
    // lowering works out the rest.
    ParkReason reason;
    Location location;
} Edge;

// Blocks run in the order of their list, each with all the lanes that wait for it: that order
// decides where lanes reconverge. An edge to the same or an earlier block closes a loop.
struct Block {
    Block *previous, *next;
    Value *first, *last;
    uint32_t edge_count; // 0 only in the last block, the exit
    Edge edges[2];       // with two, the first is taken where `condition` holds
    Value *condition;
    // On a loop's header: the first block after the loop's source text, or NULL if unknown. Blocks
    // before it run inside their round, even if they only leave the loop.
    Block *loop_end;
    // Filled in by the passes.
    uint32_t index;
    VEC(Block *) predecessors;
    Block *dominator;
    uint32_t dominance_in, dominance_out;
    uint32_t loop; // the innermost around it, or NO_INDEX
    bool in_waterfall;
};

// A private variable. It moves to registers if every access is at a constant offset, and otherwise
// becomes a scratch resource.
typedef struct Local {
    const Type *type;
    uint32_t variable; // the Variable that users see, or NO_INDEX for a temporary
} Local;

// The blocks from `header` to `latch`. The header is entered from one block outside and from the
// latch, whose only edge leads back.
typedef struct IrLoop {
    Block *header, *latch;
    uint32_t parent;
    bool divergent;
} IrLoop;

typedef struct Function {
    Arena *arena;     // for the intermediate form; what goes into `program` must outlive it
    Program *program; // the reader fills in interface, source, image_accesses and formats
    Block *first, *last;
    uint32_t value_count, block_count;
    VEC(Local) locals;
    VEC(IrLoop) loops; // outer ones first; filled in by the passes
} Function;

// Both allow the current item to be removed.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_BLOCK(block, function)                       \
    for (Block *block = (function)->first, *block##_next; \
         block && (block##_next = block->next, true); block = block##_next)
#define EACH_VALUE(value, block)                       \
    for (Value *value = (block)->first, *value##_next; \
         value && (value##_next = value->next, true); value = value##_next)
// NOLINTEND(bugprone-macro-parentheses)

// A block that is in no list yet, so that edges can point at it before its turn comes.
Block *ir_new_block(Function *function);
// Puts `block` after `after`; NULL puts it first.
void ir_insert_block(Function *function, Block *after, Block *block);
void ir_remove_block(Function *function, Block *block);

// A value that is in no block yet. The operands are copied.
Value *ir_new_value(Function *function, uint32_t op, Width width, uint32_t count,
                    Value *const *operands);
// Puts `value` before `before`; NULL puts it last.
void ir_insert(Block *block, Value *before, Value *value);
void ir_remove(Value *value);
uint32_t ir_add_local(Function *function, const Type *type, uint32_t variable);

static inline bool ir_is_constant(const Value *value)
{
    return value->op == IR_CONSTANT;
}

static inline bool ir_in_family(const Value *value, Family family)
{
    return value->op < OPCODE_COUNT && opcode_info(value->op)->family == family;
}
