// What a run cost, for people and for programs.
#pragma once

#include <jansson.h>

#include "base/text.h"
#include "launch/run.h"
#include "sim/timing/figures.h"

// The summary under a run's findings; without timing, only registers and occupancy.
void report_stats(Text *out, const Run *run);
// Its lines about registers and occupancy.
void report_occupancy(Text *out, const Stats *stats);
// Sets "stats", and "passes" when there are several.
void report_stats_json(json_t *report, const Run *run);
// The keys of "stats": only those that need no run, unless `stats->timed`.
json_t *stats_to_json(const Stats *stats);
// The keys of Counts, with "stall_cycles".
json_t *counts_to_json(Arena *arena, const Counts *counts);

// "1 vector load", "1,024 vector loads".
void add_amount(Text *out, uint64_t count, const char *noun, const char *plural);
