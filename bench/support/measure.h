// Clocks and memory, for all the benchmarks.
#pragma once

#include <stddef.h>

#include "base/clock.h"

// Of this process, and of the children that it has waited for.
double own_cpu_seconds(void);
double children_cpu_seconds(void);
double peak_mebibytes(void);

// In rising order.
void sort_figures(double *figures, size_t count);

// Runs `measure` in a process of its own, so that it starts with nothing in memory, and returns its
// figure. NAN, with the reason on standard error, if that process fails.
double measure_apart(double (*measure)(const void *context), const void *context);
