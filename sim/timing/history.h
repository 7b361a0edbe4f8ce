// What each SIMD's waves have been doing over the whole run, in a fixed number of bins that widen
// as the run grows. It lies in the machine's arena, so it goes back with a snapshot.
//
//     History *history = history_create(machine);
//     timing_create(machine, &(TimingOptions){.listener = history_record, .context = history});
#pragma once

#include "sim/timing/timing.h"

enum { HISTORY_BINS = 128 };

typedef struct History History;

// Cycles, added up over the SIMD's waves. Those of STALL_NONE are the ones spent issuing.
typedef struct HistoryBin {
    uint64_t cycles[STALL_COUNT];
} HistoryBin;

// The machine must have a GPU.
History *history_create(Machine *machine);
SpanListener history_record;

// Bin n starts at n times this cycle.
uint64_t history_bin_cycles(const History *history);
// HISTORY_BINS of them, or NULL for a SIMD that has done nothing yet.
const HistoryBin *history_of_simd(const History *history, uint32_t cu, uint32_t simd);
