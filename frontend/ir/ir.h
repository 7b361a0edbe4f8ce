// The compiler's intermediate form: one function, with every call inlined and every vector, matrix
// and struct taken apart, in SSA. A Value is an instruction and its result at once. Most use the
// machine's own opcodes and operand order (isa/opcodes/); the passes decide later which unit runs
// them. Mask opcodes are the logic of booleans.
//
// Values lie side by side in arrays, and each block links its own in the order in which they run,
// so that a pass can insert one anywhere. `ir_compact` puts the arrays back in that order.
#pragma once

#include "isa/program.h"

// Values are untyped bits: it is the opcode that reads them as signed, unsigned or float.
typedef enum Width { WIDTH_NONE, WIDTH_BOOL, WIDTH_32, WIDTH_64 } Width;

enum {
    IR_LAST_OPCODE = OPCODE_COUNT - 1,
#define IR_OP(name) IR_##name,
#include "frontend/ir/ops.def"
#undef IR_OP
};

typedef struct Block Block;
typedef struct Value Value;

// Where the machine holds a value.
typedef enum Home { HOME_NONE, HOME_SGPR, HOME_VGPR, HOME_MASK, HOME_SCC } Home;

// Two cache lines, of which most passes read only the first: a long shader's do not fit the cache.
struct Value {
    uint32_t op; // an Opcode, or one of the above
    Width width : 8;
    Home home : 8; // this and the next three are filled in by the passes
    bool divergent : 1;
    bool is_half : 1;          // hardware would hold it in half a register
    bool has_folded_index : 1; // of an access: a[i + 1] has become a[i], at a greater offset
    uint32_t id;               // below Function.value_count
    uint32_t flags;            // InstFlags
    uint32_t operand_count;
    uint32_t uses; // counted by remove_dead_code
    Value **operands;
    Block *block;
    Value *previous, *next;
    Value *replacement; // a simpler equal that a pass has found, which takes its place
    Detail detail;
    uint64_t bits;
    Location location;
    uint32_t variable; // the first Variable to take this value, or NO_INDEX
    Value *cause;      // the operand or branch condition that makes it divergent, if not its opcode
};

typedef enum UnrollHint { UNROLL_IF_SMALL, UNROLL_ASKED, UNROLL_NEVER } UnrollHint;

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
    UnrollHint unroll;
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

enum { RECENT_LEAVES = 256 };

typedef struct ValueStore {
    Arena *arena;  // holds the arrays, and each value's operands
    Value *unused; // the rest of the newest array
    uint32_t unused_count;
    Value *leaves[RECENT_LEAVES]; // constants and allocations that can be used again, by hash
} ValueStore;

typedef struct Function {
    Arena *arena;     // for the intermediate form; what goes into `program` must outlive it
    Program *program; // the reader fills in interface, source, image_accesses and formats
    Block *first, *last;
    ValueStore values;
    uint32_t value_count, block_count;
    uint32_t kept_count; // the values in blocks, when dead code was last removed
    VEC(Local) locals;
    VEC(IrLoop) loops; // outer ones first; filled in by the passes
} Function;

// Values lie in their arrays much as they run, so those that a pass comes to soon can be fetched.
static inline Value *ir_next(const Value *value)
{
    __builtin_prefetch(value + 16);
    return value->next;
}

// Both allow the current item to be removed.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_BLOCK(block, function)                       \
    for (Block *block = (function)->first, *block##_next; \
         block && (block##_next = block->next, true); block = block##_next)
#define EACH_VALUE(value, block)                       \
    for (Value *value = (block)->first, *value##_next; \
         value && (value##_next = ir_next(value), true); value = value##_next)
#define EACH_VALUE_OF(value, function)   \
    EACH_BLOCK (value##_block, function) \
        EACH_VALUE (value, value##_block)
// NOLINTEND(bugprone-macro-parentheses)

// A block that is in no list yet, so that edges can point at it before its turn comes.
Block *ir_new_block(Function *function);
// Puts `block` after `after`; NULL puts it first.
void ir_insert_block(Function *function, Block *after, Block *block);
void ir_remove_block(Function *function, Block *block);

// A value that is in no block yet. The operands are copied.
Value *ir_new_value(Function *function, uint32_t op, Width width, uint32_t count,
                    Value *const *operands);
// The same in all but its id, and in no block yet.
Value *ir_copy_value(Function *function, const Value *value);
// Puts `value` before `before`; NULL puts it last.
void ir_insert(Block *block, Value *before, Value *value);
void ir_remove(Value *value);
// Moves the values that are still in use into new arrays, in the order of the code, and numbers
// them anew. No pointer to a value lasts over this call.
void ir_compact(Function *function);
void ir_free_values(Function *function);
uint32_t ir_add_local(Function *function, const Type *type, uint32_t variable);

static inline Width ir_width_of(AluType type)
{
    return type == ALU_NONE         ? WIDTH_NONE
           : type == ALU_BOOL       ? WIDTH_BOOL
           : alu_type_is_wide(type) ? WIDTH_64
                                    : WIDTH_32;
}

// What has taken the value's place, or else the value.
static inline Value *resolved(Value *value)
{
    while (value->replacement)
        value = value->replacement;
    return value;
}

static inline bool ir_is_constant(const Value *value)
{
    return value->op == IR_CONSTANT;
}

static inline bool ir_in_family(const Value *value, Family family)
{
    return value->op < OPCODE_COUNT && opcode_info(value->op)->family == family;
}
