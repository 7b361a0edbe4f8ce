#include "sim/trace/lane_states.h"

#include <string.h>

#include "sim/exec/code.h"
#include "sim/exec/fragments.h"
#include "sim/machine/machine.h"

// The lanes that one instruction parked at one moment.
typedef struct Departure {
    LaneMask lanes;
    uint32_t pc, round;
} Departure;

// Each departure holds lanes that no other does, so there are at most as many as lanes.
typedef struct WaveLanes {
    LaneMask waiting;
    uint32_t departure_count;
    Departure *departures; // the latest last
    uint32_t repeats[];    // [loop]: back edges taken since the loop was entered
} WaveLanes;

struct LaneStates {
    Machine *machine;
    const Program *program;
    WaveLanes **waves;      // by slot
    uint32_t *most_repeats; // [loop]: in any wave
    uint32_t *family_ends;  // [loop]: one past the last loop that lies inside it
};

static uint32_t interest(void *self, const Inst *inst)
{
    (void)self;
    return inst->park.reason != PARK_NONE || inst->flags & INST_RESUMES ? WATCH_AFTER : 0;
}

static void wave_start(void *self, Wave *wave)
{
    LaneStates *states = self;
    Arena *arena = states->machine->arena;
    WaveLanes **lanes = &states->waves[wave->slot];
    if (!*lanes) {
        *lanes =
            arena_alloc(arena, 1, sizeof **lanes + states->program->loops.count * sizeof(uint32_t));
        (*lanes)->departures = ARENA_ARRAY(arena, Departure, wave->size + 1);
    }
    (*lanes)->waiting = (*lanes)->departure_count = 0;
    memset((*lanes)->repeats, 0, states->program->loops.count * sizeof(uint32_t));
}

// The lanes that go on are mostly the latest to have left.
static void resume(WaveLanes *lanes, LaneMask resumed)
{
    uint32_t first = lanes->departure_count;
    for (LaneMask rest = resumed; rest;)
        rest &= ~lanes->departures[--first].lanes;
    uint32_t kept = first;
    for (uint32_t i = first; i < lanes->departure_count; i++)
        if (lanes->departures[i].lanes &= ~resumed)
            lanes->departures[kept++] = lanes->departures[i];
    lanes->departure_count = kept;
}

static inline LoopRound round_of(const Program *program, const WaveLanes *lanes, const Inst *inst)
{
    const Loop *loop = inst->loop == NO_INDEX ? NULL : &program->loops.items[inst->loop];
    if (inst->location.round && !(loop && loop->is_waterfall)) {
        const UnrolledRound *round = &program->source.rounds.items[inst->location.round - 1];
        return (LoopRound){round->number, round->loop};
    }
    return loop ? (LoopRound){lanes->repeats[inst->loop] + 1, loop->location} : (LoopRound){0};
}

static void after(void *self, Wave *wave, const Inst *inst, LaneMask exec)
{
    (void)exec;
    const LaneStates *states = self;
    WaveLanes *lanes = states->waves[wave->slot];
    if (inst->flags & INST_RESUMES) {
        LaneMask resumed = lanes->waiting & wave_exec(wave);
        lanes->waiting &= ~resumed;
        if (!lanes->waiting)
            lanes->departure_count = 0;
        else if (resumed)
            resume(lanes, resumed);
    }
    if (inst->park.reason == PARK_NONE)
        return;
    // Whether any lane has left is hard for the host to predict, so nothing branches on it.
    LaneMask left = wave_mask(wave, (uint32_t)inst->results[0].value) & ~lanes->waiting;
    lanes->waiting |= left;
    lanes->departures[lanes->departure_count] =
        (Departure){left, (uint32_t)(inst - states->program->code.items),
                    round_of(states->program, lanes, inst).number};
    lanes->departure_count += left != 0;
}

// A loop is entered again only by way of the back edge of one around it.
static void back_edge(void *self, Wave *wave, uint32_t loop)
{
    const LaneStates *states = self;
    uint32_t *repeats = states->waves[wave->slot]->repeats;
    const Loop *loops = states->program->loops.items;
    states->most_repeats[loop] = MAX(states->most_repeats[loop], repeats[loop] + 1);
    repeats[loop]++;
    for (uint32_t inner = loop + 1; inner < states->family_ends[loop]; inner++)
        if (loop_contains(&loops[loop], loops[inner].last))
            repeats[inner] = 0;
}

LaneStates *lane_states_attach(Machine *machine)
{
    const Program *program = machine->program;
    LaneStates *states = ARENA_NEW(machine->arena, LaneStates);
    *states = (LaneStates){machine, program,
                           ARENA_ARRAY(machine->arena, WaveLanes *, machine->wave_slots + 1),
                           ARENA_ARRAY(machine->arena, uint32_t, program->loops.count + 1),
                           ARENA_ARRAY(machine->arena, uint32_t, program->loops.count + 1)};
    for (uint32_t loop = 0; loop < program->loops.count; loop++)
        for (uint32_t around = loop; around != NO_INDEX;
             around = program->loops.items[around].parent)
            states->family_ends[around] = loop + 1;
    machine_observe(machine, &(Observer){.self = states,
                                         .interest = interest,
                                         .wave_start = wave_start,
                                         .after = after,
                                         .back_edge = back_edge});
    return states;
}

ParkedLane lane_parked(const LaneStates *states, const Wave *wave, uint32_t lane)
{
    const WaveLanes *lanes = states->waves[wave->slot];
    if (!lanes || has_lane(wave_exec(wave), lane))
        return (ParkedLane){0};
    const Fragment *fragment = waiting_fragment_of(wave, lane);
    if (fragment)
        return (ParkedLane){PARK_TURN + fragment->status,
                            (uint32_t)(fragment->inst - states->program->code.items),
                            fragment->position.pc, 0};
    for (uint32_t i = 0; i < lanes->departure_count; i++) {
        const Departure *departure = &lanes->departures[i];
        Park park = states->program->code.items[departure->pc].park;
        if (has_lane(departure->lanes, lane))
            return (ParkedLane){park.reason, departure->pc, park.resume, departure->round};
    }
    return (ParkedLane){0};
}

uint32_t lane_states_round(const LaneStates *states, const Wave *wave, uint32_t loop)
{
    return states->waves[wave->slot]->repeats[loop] + 1;
}

LoopRound lane_states_round_at(const LaneStates *states, const Wave *wave, uint32_t pc)
{
    return round_of(states->program, states->waves[wave->slot], &states->program->code.items[pc]);
}

uint32_t lane_states_most_rounds(const LaneStates *states, uint32_t loop)
{
    return states->most_repeats[loop] + 1;
}

const char *park_reason_phrase(ParkReason reason)
{
    static const char *const phrases[] = {
        [PARK_NONE] = "did not stop",
        [PARK_IF] = "took the other side of the branch",
        [PARK_ELSE] = "finished the other side of the branch",
        [PARK_CASE] = "took another `case`",
        [PARK_LOOP_EXIT] = "finished the loop",
        [PARK_BREAK] = "left by `break`",
        [PARK_CONTINUE] = "skipped ahead by `continue`",
        [PARK_RETURN] = "left by `return`",
        [PARK_DISCARD] = "left by `discard`",
        [PARK_GOTO] = "jumped ahead",
        [PARK_TURN] = "split off, to take turns with the others",
        [PARK_SYNC] = "split off, and came to a `_sync` call",
        [PARK_BARRIER] = "split off, and came to a barrier",
    };
    return phrases[reason];
}
