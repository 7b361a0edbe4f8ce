#include "sim/schedule/gang.h"

#include "sim/exec/control.h"

enum { TURN_STEPS = 4096 };

typedef struct Muster {
    Wave *waves[MOST_GANG_WAVES];
    uint32_t count;
    uint32_t pc;
    uint32_t rival_pc;  // the nearest wave ahead, where the gang stops to take it in
    uint64_t allowance; // steps before some wave needs attention
    bool whole_groups;  // no barrier has to wait for a wave outside the gang
} Muster;

static void enlist(const Machine *machine, Muster *muster, Wave *wave, uint64_t turn_end)
{
    uint64_t limit = MIN(MIN(turn_end, wave->quiet_until), machine->options.max_steps);
    muster->allowance = MIN(muster->allowance, limit > wave->steps ? limit - wave->steps : 0);
    muster->waves[muster->count++] = wave;
}

// The waves of a group are neighbours in the list.
static bool holds_whole_groups(const Muster *muster)
{
    uint32_t next = 0;
    while (next < muster->count && muster->waves[next]->index == 0) {
        const Group *group = muster->waves[next]->group;
        next += group->wave_count;
        if (next > muster->count || muster->waves[next - 1]->group != group)
            return false;
    }
    return next == muster->count;
}

static bool muster_gang(const Machine *machine, Muster *muster, Wave *const *waves,
                        const uint64_t *turn_ends, uint32_t count)
{
    muster->pc = muster->rival_pc = NO_INDEX;
    muster->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Wave *wave = waves[i];
        if (wave->status != WAVE_READY || wave->steps >= turn_ends[i])
            continue;
        if (wave->pc < muster->pc) {
            muster->rival_pc = muster->pc;
            muster->pc = wave->pc;
            muster->count = 0;
            muster->allowance = UINT64_MAX;
        }
        if (wave->pc == muster->pc)
            enlist(machine, muster, wave, turn_ends[i]);
        else
            muster->rival_pc = MIN(muster->rival_pc, wave->pc);
    }
    muster->whole_groups = holds_whole_groups(muster);
    return muster->count;
}

static bool all_lanes_active(Gang gang)
{
    LaneMask absent = 0;
    EACH_WAVE (wave, gang)
        absent |= wave_exec(wave) ^ wave->launched;
    return !absent;
}

// Where the whole gang goes after a block; NULL if its waves must be looked at one by one.
static const Position *common_way(const Segment *block, Gang gang, bool whole_groups)
{
    if (block->flow == FLOW_NEXT || block->flow == FLOW_JUMP)
        return block->flow == FLOW_NEXT ? &block->next : &block->target;
    if (block->flow == FLOW_BARRIER)
        return whole_groups && all_lanes_active(gang) ? &block->next : NULL;
    if (block->flow == FLOW_END)
        return NULL;
    ptrdiff_t takers = 0;
    EACH_WAVE (wave, gang)
        takers += takes_branch(block, wave);
    return !takers ? &block->next : takers == gang.end - gang.first ? &block->target : NULL;
}

static uint64_t run_gang(Machine *machine, const Muster *muster)
{
    const Gang gang = {muster->waves, muster->waves + muster->count};
    const Segment *blocks = machine->code->blocks, *block = &blocks[muster->pc];
    const Position *way;
    uint64_t steps = 0;
    for (;; block = &blocks[way->pc]) {
        run_ops(block, gang);
        steps += block->steps;
        way = steps < muster->allowance ? common_way(block, gang, muster->whole_groups) : NULL;
        if (!way || way->pc >= muster->rival_pc)
            break;
    }
    bool plain = steps < muster->allowance && block->flow < FLOW_BARRIER;
    EACH_WAVE (wave, gang) {
        wave->steps += steps;
        bool taken = follow_flow(block, wave);
        if (!way && !plain)
            conclude_segment(machine, wave, block, taken);
    }
    return steps * muster->count;
}

uint64_t run_turns(Machine *machine, Wave *const *waves, uint32_t count)
{
    uint64_t turn_ends[MOST_GANG_WAVES], steps = 0;
    for (uint32_t i = 0; i < count; i++)
        turn_ends[i] = waves[i]->steps + TURN_STEPS;
    for (Muster muster; muster_gang(machine, &muster, waves, turn_ends, count);)
        steps += run_gang(machine, &muster);
    return steps;
}
