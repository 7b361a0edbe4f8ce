// The values that a launch gives each lane.
#pragma once

#include "sim/exec/code.h"

void tabulate_local_ids(Code *code, const Machine *machine);
// Any OP_INPUT, lane by lane.
void read_input(Machine *machine, Wave *wave, const Inst *inst);

static inline bool is_whole_group(const Machine *machine, const Group *group)
{
    const uint32_t *local = machine->launch->grid.local;
    return group->size[0] == local[0] && group->size[1] == local[1] && group->size[2] == local[2];
}

static inline uint32_t first_global_id(const Machine *machine, const Group *group, uint32_t axis)
{
    const Grid *grid = &machine->launch->grid;
    return grid->offset[axis] + group->position[axis] * grid->local[axis];
}
