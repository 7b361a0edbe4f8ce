// A run's costs, as JSON.
#include <ctype.h>

#include "cli/command.h"
#include "cli/report/stats.h"

static json_t *figures_to_json(Figures figures)
{
    json_t *object = json_object();
    VEC_EACH (figure, &figures)
        json_object_set_new(object, figure->key,
                            figure->unit == FIGURE_COUNT ? json_integer((json_int_t)figure->value)
                                                         : json_real(figure->value));
    return object;
}

// "ALU result" becomes "alu_result".
static const char *key_of_name(Arena *arena, const char *name)
{
    char *key = arena_string(arena, name);
    for (char *at = key; *at; at++)
        *at = isalpha(*at) ? (char)tolower(*at) : '_';
    return key;
}

static json_t *stalls_to_json(Arena *arena, const Counts *counts)
{
    json_t *object = json_object();
    for (Stall stall = STALL_NONE + 1; stall < STALL_COUNT; stall++)
        json_object_set_new(object, key_of_name(arena, stall_name(stall)),
                            json_integer((json_int_t)counts->stalls[stall]));
    return object;
}

static json_t *next_step_to_json(const Stats *stats)
{
    OccupancyStep step = stats_next_step(stats);
    if (!step.waves_per_simd)
        return json_null();
    return json_pack("{s:i,s:i,s:i,s:i}", "waves_per_simd", step.waves_per_simd, "save_vgprs",
                     step.vgprs, "save_sgprs", step.sgprs, "save_lds_bytes", step.lds_bytes);
}

json_t *stats_to_json(const Stats *stats)
{
    Arena *arena = arena_create();
    json_t *object = figures_to_json(stats_figures(arena, stats));
    json_object_set_new(object, "gpu", report_string(stats->gpu->name));
    json_object_set_new(object, "limited_by",
                        json_string(key_of_name(arena, limiter_name(stats->occupancy.limiter))));
    json_object_set_new(object, "next_step", next_step_to_json(stats));
    if (stats->timed)
        json_object_set_new(object, "stall_cycles", stalls_to_json(arena, &stats->total));
    arena_destroy(arena);
    return object;
}

void report_stats_json(json_t *report, const Run *run)
{
    if (!run->device->done)
        return;
    Stats sum = device_stats(run->device);
    json_object_set_new(report, "stats", stats_to_json(&sum));
    if (run->workload->dispatches.count == 1)
        return;
    json_t *dispatches = json_array();
    for (uint32_t i = 0; i < run->device->done; i++)
        json_array_append_new(dispatches,
                              json_pack("{s:o,s:o}", "name",
                                        report_string(run->workload->dispatches.items[i].name),
                                        "stats", stats_to_json(&run->device->stats.items[i])));
    json_object_set_new(report, "passes", dispatches);
}

json_t *counts_to_json(Arena *arena, const Counts *counts)
{
    json_t *object = figures_to_json(counts_figures(arena, counts));
    json_object_set_new(object, "stall_cycles", stalls_to_json(arena, counts));
    return object;
}
