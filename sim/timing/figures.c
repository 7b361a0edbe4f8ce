#include "sim/timing/figures.h"

#include <string.h>

#include "base/text.h"

static void append(Arena *arena, Figures *figures, const Figure *more, size_t count)
{
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(arena, figures, more[i]);
}

Figures counts_figures(Arena *arena, const Counts *counts)
{
    const uint64_t *kinds = counts->instructions;
    const Figure list[] = {
        {"lane_utilization", "lane utilisation", FIGURE_SHARE, counts_utilization(counts)},
        {"helper_share", "helper share", FIGURE_SHARE, counts_helper_share(counts)},
        {"salu", "scalar instructions", FIGURE_COUNT, kinds[KIND_SALU]},
        {"valu", "vector instructions", FIGURE_COUNT, kinds[KIND_VALU]},
        {"scalar_loads", "scalar loads", FIGURE_COUNT, kinds[KIND_SCALAR_LOAD]},
        {"vector_loads", "vector loads", FIGURE_COUNT, kinds[KIND_VECTOR_LOAD]},
        {"vector_stores", "vector stores", FIGURE_COUNT, kinds[KIND_VECTOR_STORE]},
        {"atomics", "global atomics", FIGURE_COUNT, kinds[KIND_ATOMIC]},
        {"transactions", "transactions", FIGURE_COUNT, counts->transactions},
        {"l1_misses", "L1 misses", FIGURE_COUNT, counts->l1_misses},
        {"l2_misses", "L2 misses", FIGURE_COUNT, counts->l2_misses},
        {"lds_accesses", "LDS accesses", FIGURE_COUNT, kinds[KIND_LDS]},
        {"bank_conflict_cycles", "bank conflict cycles", FIGURE_COUNT, counts->conflict_cycles},
    };
    Figures figures = {0};
    append(arena, &figures, list, COUNT_OF(list));
    return figures;
}

Figures stats_figures(Arena *arena, const Stats *stats)
{
    const Demand *demand = &stats->occupancy.demand;
    const Figure untimed[] = {
        {"wave_size", "wave size", FIGURE_COUNT, demand->wave_size},
        {"vgprs", "VGPRs", FIGURE_COUNT, demand->vgprs},
        {"sgprs", "SGPRs", FIGURE_COUNT, demand->sgprs},
        {"spilled_vgprs", "spilled VGPRs", FIGURE_COUNT, stats->spilled_vgprs},
        {"spilled_sgprs", "spilled SGPRs", FIGURE_COUNT, stats->spilled_sgprs},
        {"lds_bytes", "LDS bytes", FIGURE_COUNT, demand->lds_bytes},
        {"waves_per_simd", "waves per SIMD", FIGURE_COUNT, stats->occupancy.waves_per_simd},
        {"groups_per_cu", "groups per CU", FIGURE_COUNT, stats->occupancy.groups_per_cu},
    };
    const Figure timed[] = {
        {"bytes_to_device", "bytes to the device", FIGURE_COUNT, stats->copies.bytes_in},
        {"bytes_to_host", "bytes back", FIGURE_COUNT, stats->copies.bytes_out},
        {"copy_microseconds", "copies, microseconds", FIGURE_MICROSECONDS,
         stats->copies.microseconds},
        {"microseconds", "shader, microseconds", FIGURE_MICROSECONDS,
         gpu_microseconds(stats->gpu, stats->cycles)},
        {"cycles", "cycles (estimate)", FIGURE_COUNT, stats->cycles},
    };
    Figures figures = {0};
    append(arena, &figures, untimed, COUNT_OF(untimed));
    if (stats->timed) {
        Figures counts = counts_figures(arena, &stats->total);
        VEC_PUSH(arena, &figures, (Figure){"waves", "waves", FIGURE_COUNT, stats->waves});
        append(arena, &figures, counts.items, counts.count);
        append(arena, &figures, timed, COUNT_OF(timed));
    }
    return figures;
}

const char *figure_text(Arena *arena, FigureUnit unit, double value)
{
    if (unit == FIGURE_SHARE)
        return arena_printf(arena, "%.1f%%", 100 * value);
    if (unit == FIGURE_MICROSECONDS)
        return arena_printf(arena, "%.*f", value < 10 ? 2 : value < 100, value);
    const char *digits = arena_printf(arena, "%.0f", value);
    Text text = {.arena = arena};
    for (size_t left = strlen(digits); left; left--) {
        text_append(&text, digits++, 1);
        if (left > 1 && left % 3 == 1)
            text_add(&text, ",");
    }
    return text_string(&text);
}
