#include "sim/schedule/gang.h"

#include "sim/exec/control.h"

// A wave that may be waiting for another soon makes way.
static uint32_t turn_steps(const Machine *machine)
{
    return machine->code->may_wait ? 64 : 4096;
}

// Waves that stand at one place; bit n is wave n of the roster.
typedef struct Party {
    uint32_t pc, members;
} Party;

// While waves are on the roster their places are kept here, and not in the waves.
typedef struct Roster {
    Machine *machine;
    Wave *const *waves;
    Party parties[MOST_GANG_WAVES]; // the last is furthest behind
    uint32_t party_count;
    uint32_t whole_groups; // the members, if no barrier has to wait for a wave outside them; or 0
    int64_t allowance;     // steps, of all parties together, before some wave may need attention
    uint64_t steps;
    bool some_ended;
} Roster;

static inline void add_party(Roster *roster, uint32_t pc, uint32_t members)
{
    Party *parties = roster->parties;
    uint32_t at = roster->party_count;
    while (at && parties[at - 1].pc < pc)
        at--;
    if (at && parties[at - 1].pc == pc) {
        parties[at - 1].members |= members;
        return;
    }
    for (Party party = {pc, members}; at <= roster->party_count; at++) {
        Party displaced = parties[at];
        parties[at] = party;
        party = displaced;
    }
    roster->party_count++;
}

// The waves of a group are neighbours in the list.
static bool holds_whole_groups(Wave *const *waves, uint32_t members)
{
    for (LaneMask rest = members; rest;) {
        const Wave *first = waves[lowest_lane(rest)];
        LaneMask group = first_lanes(first->group->wave_count) << lowest_lane(rest);
        if (first->index || (group & ~rest))
            return false;
        rest &= ~group;
    }
    return true;
}

static bool muster(Roster *roster, const uint64_t *turn_ends, uint32_t count)
{
    uint32_t members = 0;
    roster->allowance = turn_steps(roster->machine);
    for (uint32_t i = 0; i < count; i++) {
        const Wave *wave = roster->waves[i];
        if (wave->status != WAVE_READY || wave->steps >= turn_ends[i])
            continue;
        uint64_t limit = MIN(wave->quiet_until, roster->machine->options.max_steps);
        roster->allowance = MIN((uint64_t)roster->allowance, limit - MIN(wave->steps, limit));
        add_party(roster, wave->pc, 1U << i);
        members |= 1U << i;
    }
    roster->whole_groups = holds_whole_groups(roster->waves, members) ? members : 0;
    return members;
}

static void dismiss(Roster *roster)
{
    for (; roster->party_count; roster->party_count--) {
        Party party = roster->parties[roster->party_count - 1];
        EACH_LANE (i, party.members)
            move_wave(roster->waves[i], (Position){party.pc, party.pc});
    }
}

static bool all_lanes_active(Gang gang)
{
    LaneMask absent = 0;
    EACH_WAVE(wave, gang)
    absent |=
        (wave->sgprs[SGPR_EXEC] | (LaneMask)wave->sgprs[SGPR_EXEC + 1] << 32) ^ wave->launched;
    return !absent;
}

// The members that take the block's branch.
static inline uint32_t takers_of(const Segment *block, Gang gang, uint32_t members)
{
    if (block->flow != FLOW_IF_ZERO && block->flow != FLOW_IF_NOT_ZERO)
        return block->flow == FLOW_JUMP ? members : 0;
    uint32_t low = block->condition[0], high = block->condition[1], nonzero = 0, rest = members;
    EACH_WAVE(wave, gang)
    {
        nonzero |= rest & -rest & -(uint32_t)((*words_at(wave, low) | *words_at(wave, high)) != 0);
        rest &= rest - 1;
    }
    return block->flow == FLOW_IF_ZERO ? members & ~nonzero : nonzero;
}

// Runs blocks until the party splits or reaches another, or its waves need attention one by one.
// Returns the last block in that third case.
static const Segment *run_blocks(Roster *roster, Party party, Gang gang)
{
    uint32_t rival = roster->party_count ? roster->parties[roster->party_count - 1].pc : NO_INDEX;
    for (const Segment *blocks = roster->machine->code->blocks;;) {
        const Segment *block = &blocks[party.pc];
        run_ops(block, gang);
        roster->allowance -= block->steps;
        if (roster->allowance <= 0 || block->flow == FLOW_END ||
            (block->flow == FLOW_BARRIER &&
             !(party.members == roster->whole_groups && all_lanes_active(gang))))
            return block;
        uint32_t takers = takers_of(block, gang, party.members);
        party.pc = takers == party.members ? block->target.pc : block->next.pc;
        if (takers && takers != party.members) {
            add_party(roster, block->target.pc, takers);
            add_party(roster, party.pc, party.members & ~takers);
            return NULL;
        }
        if (party.pc >= rival) {
            add_party(roster, party.pc, party.members);
            return NULL;
        }
    }
}

// False once the roster has to be drawn up again.
static bool run_party(Roster *roster)
{
    Party party = roster->parties[--roster->party_count];
    Wave *waves[MOST_GANG_WAVES], **end = waves;
    EACH_LANE (i, party.members)
        *end++ = roster->waves[i];
    const Gang gang = {waves, end};
    int64_t allowance = roster->allowance;
    const Segment *block = run_blocks(roster, party, gang);
    uint64_t steps = allowance - roster->allowance;
    roster->steps += steps * (end - waves);
    EACH_WAVE(wave, gang)
    wave->steps += steps;
    if (!block)
        return true;
    dismiss(roster);
    roster->some_ended |= block->flow == FLOW_END;
    EACH_WAVE(wave, gang)
    conclude_segment(roster->machine, wave, block, follow_flow(block, wave));
    return false;
}

uint64_t run_turns(Machine *machine, Wave *const *waves, uint32_t count)
{
    uint64_t turn_ends[MOST_GANG_WAVES];
    Roster roster = {.machine = machine, .waves = waves};
    // A wave that has ended may have set free one that used up its turn waiting.
    do {
        roster.some_ended = false;
        for (uint32_t i = 0; i < count; i++)
            turn_ends[i] = waves[i]->steps + turn_steps(machine);
        while (muster(&roster, turn_ends, count))
            while (run_party(&roster))
                ;
    } while (roster.some_ended && machine->code->may_wait);
    return roster.steps;
}
