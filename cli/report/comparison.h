// Several runs side by side: whether their outputs agree with the first one's, and what they cost.
#pragma once

#include <jansson.h>

#include "api/run.h"
#include "base/text.h"

typedef struct OutputPair {
    const char *name;
    Difference difference;
} OutputPair;

typedef struct Contender {
    const char *label;
    Run *run;
    VEC(OutputPair) outputs; // those that it shares with the first
} Contender;

typedef VEC(Contender) Contenders;

// Fills in `outputs`. They pair up by name, or else if each run has just one.
void compare_outputs(Arena *arena, const Contender *first, Contender *other);
bool outputs_agree(const Contenders *contenders);

void report_comparison(Text *out, const Contenders *contenders);
void report_comparison_json(json_t *report, const Contenders *contenders);
