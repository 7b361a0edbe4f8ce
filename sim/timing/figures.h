// Stats as a list of named numbers. JSON reports, `compare` and a launch file's `expect:` all go by
// this one list.
#pragma once

#include "sim/timing/stats.h"

typedef enum FigureUnit { FIGURE_COUNT, FIGURE_SHARE, FIGURE_MICROSECONDS } FigureUnit;

typedef struct Figure {
    const char *key;   // "vector_loads"
    const char *label; // "vector loads"
    FigureUnit unit;
    double value;
} Figure;

typedef VEC(Figure) Figures;

// Always the same ones in the same order, but only the first few unless `stats->timed`.
Figures stats_figures(Arena *arena, const Stats *stats);
Figures counts_figures(Arena *arena, const Counts *counts);
// "12,345", "61.0%" or "2.56".
const char *figure_text(Arena *arena, FigureUnit unit, double value);
