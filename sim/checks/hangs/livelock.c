// A work-group whose memory changes in every round, and yet goes in circles: a solver that never
// converges, with its `changed` flag cleared and set again. Between barriers a group without races
// is deterministic, so it hangs if registers and memory together repeat from barrier to barrier.

#include "base/hash.h"
#include "base/random.h"
#include "sim/checks/accesses.h"
#include "sim/checks/hangs/hangs.h"
#include "sim/exec/code.h"

// Most loops have converged by then, and are spared the hashing.
enum { PATIENCE = 32 };

static uint64_t hash_lds(const Hangs *hangs, const Group *group)
{
    const Machine *machine = hangs->checks->machine;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < machine->allocation_count; i++) {
        const Allocation *allocation = &machine->allocations[i];
        if (allocation->space == SPACE_LDS && (hangs->steering_lds[0] || hangs->steering_lds[i]))
            hash = hash_bytes(hash, group->lds + allocation->offset, allocation->size);
    }
    return hash;
}

static bool is_unfinished(const Wave *wave)
{
    return wave->status == WAVE_READY || wave->status == WAVE_AT_BARRIER;
}

static bool all_have_repeated(const Hangs *hangs, const Group *group)
{
    for (uint32_t i = 0; i < group->wave_count; i++) {
        const WaveWatch *watch = watch_of(hangs, group->waves[i]);
        if (is_unfinished(group->waves[i]) && !(watch && watch->repeated))
            return false;
    }
    return true;
}

// A read of global memory makes the hash a new one, since others may change what it read.
static uint64_t hash_waves(const Hangs *hangs, const Group *group, uint64_t hash)
{
    size_t scratch = hangs->checks->machine->scratch_size;
    for (uint32_t i = 0; i < group->wave_count; i++) {
        const Wave *wave = group->waves[i];
        const WaveWatch *watch = is_unfinished(wave) ? watch_of(hangs, wave) : NULL;
        if (!watch)
            continue;
        const WaveCycleSearch *search = watch->repeated;
        uint64_t facts[] = {search->loop, search->exec, watch->cycle.serial,
                            watch->own.polls[REACH_DEVICE], hangs->era};
        hash = hash_bytes(hash, facts, sizeof facts);
        hash =
            hash_bytes(hash, search->snapshot, hangs->loops[search->loop].words * sizeof(uint32_t));
        if (watch->own.polls[REACH_WAVE])
            hash = hash_bytes(hash, wave->scratch, scratch * wave->size);
    }
    return hash;
}

// The registers are those at the top of the loop, so LDS must agree both before and after that.
void look_for_livelock(Hangs *hangs, const Group *group)
{
    GroupCycleSearch *group_search = &hangs->group_searches[group->slot];
    if (group_search->owner != group->id + 1)
        *group_search = (GroupCycleSearch){.owner = group->id + 1, .next_sample = PATIENCE + 2};
    bool repeated = all_have_repeated(hangs, group);
    group_search->rounds += repeated;
    if (group_search->rounds >= PATIENCE) {
        uint64_t before = group_search->lds;
        group_search->lds = hash_lds(hangs, group);
        uint64_t now =
            repeated ? hash_waves(hangs, group, mix_bits(before) + group_search->lds) | 1 : 0;
        group_search->closed |= now && now == group_search->sample;
        if (now && group_search->rounds >= group_search->next_sample) {
            group_search->sample = now;
            group_search->next_sample = 2 * group_search->rounds;
        }
    }
    for (uint32_t i = 0; i < group->wave_count; i++)
        if (watch_of(hangs, group->waves[i]))
            watch_of(hangs, group->waves[i])->repeated = NULL;
}

bool is_livelocked(const Hangs *hangs, const Group *group)
{
    const GroupCycleSearch *group_search = &hangs->group_searches[group->slot];
    return group_search->owner == group->id + 1 && group_search->closed;
}

static void barrier_release(void *self, Group *group, const Inst *inst)
{
    const Hangs *hangs = self;
    if (inst->loop != NO_INDEX && hangs->polled)
        look_for_livelock(self, group);
}

void attach_livelock(Hangs *hangs)
{
    Checks *checks = hangs->checks;
    hangs->group_searches =
        ARENA_ARRAY(checks->arena, GroupCycleSearch, checks->machine->group_slots + 1);
    hangs->steering_lds = ARENA_ARRAY(checks->arena, bool, checks->machine->allocation_count);
    VEC_EACH (inst, &checks->program->code)
        if (inst->flags & INST_STEERS_LOOP && is_access(inst) && space_of(inst) != SPACE_GLOBAL &&
            space_of(inst) != SPACE_SCRATCH)
            hangs->steering_lds[fixed_allocation(checks, inst)] = true;
    if (hangs->any_loop_polls)
        machine_observe(checks->machine,
                        &(Observer){.self = hangs, .barrier_release = barrier_release});
}
