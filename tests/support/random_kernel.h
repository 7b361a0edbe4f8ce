// Seeded random kernels with nested, divergent control flow: the defence against mistakes in masks
// and register allocation. A kernel is a small tree, which can be printed in all three languages
// and evaluated directly by the rules of maximal reconvergence.
//
// Work-item `id` leaves a hash of its variables in result[id]. With `wave_ops`, it also keeps a
// hash of the ballots that it took part in, in ballots[id]. No kernel races, hangs or reads
// garbage.
#pragma once

#include "isa/program.h"

enum {
    KERNEL_VARIABLES = 6,
    KERNEL_DEPTH = 4,
    KERNEL_FUNCTIONS = 3,
    KERNEL_ARRAY = 4,
    KERNEL_LABELS = 3,
    KERNEL_FUEL = 6
};

typedef enum NodeKind {
    // Expressions, of type uint. Division, remainder and shift are by `number`.
    NODE_NUMBER,
    NODE_VARIABLE,
    NODE_COUNTER,
    NODE_ID,
    NODE_UNIFORM,
    NODE_ELEMENT,
    NODE_CHOICE,
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_MULTIPLY,
    NODE_XOR,
    NODE_AND,
    NODE_SHIFT,
    NODE_DIVIDE,
    NODE_REMAINDER,
    NODE_SIGNED_DIVIDE,
    NODE_SIGNED_REMAINDER,
    // Conditions.
    NODE_LESS,
    NODE_EQUAL,
    NODE_BOTH,
    NODE_EITHER,
    NODE_NOT,
    NODE_FLAG,
    // Statements. A loop's `number` is its counter, and its first child the number of rounds.
    NODE_ASSIGN,
    NODE_SET_ELEMENT,
    NODE_SET_FLAG,
    NODE_SWAP,
    NODE_CALL,
    NODE_BALLOT,
    NODE_FIRST,
    NODE_SUM,
    NODE_IF,
    NODE_FOR,
    NODE_ENDLESS,
    NODE_WHILE,
    NODE_DO,
    NODE_SWITCH,
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN,
    NODE_LABEL,
    NODE_GOTO,
    NODE_KIND_COUNT
} NodeKind;

typedef struct Node Node;

struct Node {
    NodeKind kind;
    uint32_t number;
    const Node *children[4];
    const Node *next; // statement
};

typedef struct KernelFeatures {
    bool wave_ops; // PoCL has none
    bool gotos;    // OpenCL C only, and beyond the evaluator
} KernelFeatures;

// Each function may call those before it; the kernel calls the last.
typedef struct RandomKernel {
    KernelFeatures features;
    const Node *functions[KERNEL_FUNCTIONS];
} RandomKernel;

RandomKernel random_kernel(Arena *arena, uint64_t seed, KernelFeatures features);
// For one group of `items`, in which every work-item's `u` is the number of groups.
const char *random_kernel_source(Arena *arena, const RandomKernel *kernel, Language language,
                                 uint32_t items);
void random_kernel_evaluate(const RandomKernel *kernel, uint32_t items, uint32_t wave_size,
                            uint32_t *result, uint32_t *ballots);
