// A Plan is a launch file with everything laid over it: the file it extends underneath, the command
// line on top, and the shared keys copied into each pass. A bare shader is a plan with one key.
// Nothing here knows what the shaders declare, so values are still as they were written.
#pragma once

#include "frontend/launch/document.h"
#include "frontend/launch/settings.h"

enum { MAX_PASSES = 4096 };

typedef struct PassPlan {
    const Node *keys;
    const Node *args; // its own, which come before the plan's; NULL if it has none
} PassPlan;

// How far the command line has moved the run from the one that the launch file describes.
typedef enum Departure {
    DEPARTS_NOWHERE,
    DEPARTS_IN_MACHINE, // a sound program still gives the same values
    DEPARTS_IN_INPUT,
} Departure;

typedef struct Plan {
    const char *path;
    const Node *keys;
    VEC(PassPlan) passes;
    VEC(const char *) files; // the launch file, and those that it extends
    Departure departure;
    bool program_replaced; // by --program
    bool is_reference;
} Plan;

bool is_launch_path(const char *path);
// These return NULL after an error.
const Plan *plan_read(Arena *arena, const char *path, const Settings *settings,
                      Diagnostics *diagnostics);
// The plan under `reference:`, with the same args; `grid` holds the keys that it may leave out.
const Plan *plan_reference(Arena *arena, const Plan *plan, const Node *grid,
                           Diagnostics *diagnostics);
