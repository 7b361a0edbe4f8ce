// The time that really passes, for time limits and measurements.
#pragma once

#include <time.h>

// From some fixed moment in the past.
static inline double wall_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
