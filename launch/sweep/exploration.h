// What one run shows of where the search might go next: which branches split a wave, how long wave
// loops ran, and which default constants were read.
#pragma once

#include "base/hash.h"
#include "launch/run.h"

// A scalar that a whole wave read, and that the user did not give.
typedef struct Constant {
    const char *path; // as --set takes it
    const Type *type;
    double value;
} Constant;

typedef struct WaveLoop {
    uint32_t dispatch, index;
    bool diverged;
} WaveLoop;

// It adds up over runs of the same programs.
typedef struct Exploration {
    Arena *arena;
    HashTable seen; // behaviours and constants
    uint32_t behaviour_count;
    uint64_t steps;
    VEC(Constant) constants;
    VEC(WaveLoop) loops;

    const Run *run; // while it runs
    const Machine *machine;
    uint32_t *rounds; // of each loop, in this dispatch
} Exploration;

Exploration exploration_create(Arena *arena, const Workload *workload);
// Call it before the run.
void exploration_watch(Exploration *exploration, Run *run);
