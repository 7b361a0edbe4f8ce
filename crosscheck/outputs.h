// Comparing what the simulator and a device computed.
#pragma once

#include "crosscheck/check.h"

// Adds to the trial each output of `theirs` that the simulated run has too. With no `tolerance`,
// each gets one that suits it. Returns the first that differs, or NULL.
const ComparedOutput *compare_trial_outputs(Arena *arena, Trial *trial, const Run *theirs,
                                            const Tolerance *tolerance);
