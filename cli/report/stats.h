// What a run cost, for people and for programs.
#pragma once

#include <jansson.h>

#include "api/run.h"
#include "base/text.h"
#include "sim/timing/stats.h"

// The summary under a run's findings; of untimed passes, only registers and occupancy.
void report_stats(Text *out, const Run *run);
// Sets "stats", and "passes" when there are several.
void report_stats_json(json_t *report, const Run *run);
// The keys of "stats": only those that need no run, unless `stats->timed`.
json_t *stats_to_json(const Stats *stats);

// `run --profile`: a table for each pass, with a row for each source line.
void report_profile(Text *out, const Run *run);
// Sets "profile".
void report_profile_json(json_t *report, const Run *run);
