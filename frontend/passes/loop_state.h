// What decides whether a loop ends: the backward slice of its exits, through data and control. A
// wave that comes round with the same values in that slice will do so for ever, whatever its
// counters and accumulators do meanwhile.
#pragma once

#include "frontend/passes/passes.h"

typedef VEC(Value *) ValueList;

// For each loop, the phis of its header that are in the slice. Also sets INST_STEERS_LOOP.
ValueList *find_loop_state(Function *function);
