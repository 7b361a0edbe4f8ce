#include "sim/timing/history.h"

#include <string.h>

struct History {
    Arena *arena;
    uint32_t simds_per_cu, simd_count;
    uint32_t bin_shift;
    HistoryBin **rows; // by SIMD
};

History *history_create(Machine *machine)
{
    const Gpu *gpu = machine->options.gpu;
    History *history = ARENA_NEW(machine->arena, History);
    *history = (History){machine->arena, gpu->simds_per_cu, gpu->cus * gpu->simds_per_cu, 0, NULL};
    history->rows = ARENA_ARRAY(machine->arena, HistoryBin *, history->simd_count);
    return history;
}

static void merge_pairs(HistoryBin *row)
{
    for (uint32_t bin = 0; bin < HISTORY_BINS / 2; bin++)
        for (int stall = 0; stall < STALL_COUNT; stall++)
            row[bin].cycles[stall] = row[2 * bin].cycles[stall] + row[2 * bin + 1].cycles[stall];
    memset(row + HISTORY_BINS / 2, 0, HISTORY_BINS / 2 * sizeof *row);
}

static void widen_to(History *history, uint64_t cycle)
{
    for (; cycle >> history->bin_shift >= HISTORY_BINS; history->bin_shift++)
        for (uint32_t simd = 0; simd < history->simd_count; simd++)
            if (history->rows[simd])
                merge_pairs(history->rows[simd]);
}

void history_record(void *context, const Span *span)
{
    History *history = context;
    HistoryBin **row = &history->rows[span->seat.cu * history->simds_per_cu + span->seat.simd];
    if (!*row)
        *row = ARENA_ARRAY(history->arena, HistoryBin, HISTORY_BINS);
    widen_to(history, span->end - 1);
    for (uint64_t start = span->start; start < span->end;) {
        uint64_t bin = start >> history->bin_shift;
        uint64_t end = MIN(span->end, (bin + 1) << history->bin_shift);
        (*row)[bin].cycles[span->stall] += end - start;
        start = end;
    }
}

uint64_t history_bin_cycles(const History *history)
{
    return 1ULL << history->bin_shift;
}

const HistoryBin *history_of_simd(const History *history, uint32_t cu, uint32_t simd)
{
    return history->rows[cu * history->simds_per_cu + simd];
}
