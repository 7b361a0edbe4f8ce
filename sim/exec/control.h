// What happens to a wave at the end of a segment: branches, barriers, its end and its budget.
#pragma once

#include "sim/exec/code.h"

// Moves the wave on, and says whether it took the branch.
ALWAYS_INLINE bool follow_flow(const Segment *segment, Wave *wave)
{
    bool taken = takes_branch(segment, wave);
    move_wave(wave, taken ? segment->target : segment->next);
    return taken;
}

// Follows follow_flow, once the segment's steps are counted.
void conclude_segment(Machine *machine, Wave *wave, const Segment *segment, bool taken);
