// Calls and branches. Each call is inlined: its function's blocks go between the two halves of the
// caller's block, and a return is a jump to the second half.
#pragma once

#include "frontend/spirv/instructions/rules.h"
#include "frontend/spirv/program/body.h"

// A debug scope's Scope, within one call.
typedef struct KnownScope {
    const Instruction *scope, *inlined_at;
    uint32_t index;
} KnownScope;

// One call that is being inlined.
struct Frame {
    const Body *body;
    uint32_t call;  // its serial number, from 1
    uint32_t block; // the index of the Node being translated
    Block **blocks; // where each Node begins, by index
    Block *after;   // where it returns to
    Shape *result;
    Pointer returned; // the Local that holds its result
    uint32_t scope;
    // A function that the user did not write: it has neither variables nor a frame to show.
    bool is_hidden;
    VEC(KnownScope) scopes;        // of functions that an optimiser has inlined
    const Instruction *inlined_at; // of the current debug scope, or NULL
    Location *ends;                // of each Node, by index
    bool has_line;                 // the current block has had a line of its own
};

// Fills in `out`, which is NULL for the entry point. Afterwards the builder is past the call.
void inline_call(Reader *r, uint32_t function_id, Item **arguments, uint32_t count, Item *out);
// Whether every way to the current block, in this call, computes it.
bool was_computed_on_the_way(const Reader *r, const Id *id);

// Flags the values that follow `after` in `block`; all of them if that is NULL.
void mark_as_glue(Block *block, const Value *after);

// A new Local that users do not see.
Pointer add_temporary(Reader *r, const Type *type);

// Control flow for instructions that expand into more than straight code.

Block *add_block_after(Reader *r, Block *block);
// Returns what `end_if` needs.
Block *begin_if(Reader *r, Value *condition);
void end_if(Reader *r, Block *after);

typedef struct CountedLoop {
    Value *index;
    Pointer counter;
    Block *header, *after;
} CountedLoop;

// for (index = start; index < end; index += step), unsigned.
CountedLoop begin_counted_loop(Reader *r, Value *start, Value *end);
void end_counted_loop(Reader *r, CountedLoop loop, Value *step);
