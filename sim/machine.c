#include "sim/machine.h"

#include <assert.h>
#include <inttypes.h>

#include "isa/occupancy.h"
#include "sim/exec/code.h"
#include "sim/exec/notify.h"
#include "sim/memory/table.h"
#include "sim/raster/raster.h"

enum { DEFAULT_GROUP_SLOTS = 64, MOST_GROUP_SIZE = 1 << 16, MOST_STATE_GIB = 4 };

// Only addresses are reserved, and fewer where the system limits those.
Arena *machine_create_arena(void)
{
    Arena *arena = NULL;
    for (uint64_t size = MIN((uint64_t)64 << 30, SIZE_MAX / 4); !arena && size >= 1 << 26;
         size /= 2)
        arena = arena_create_contiguous(size);
    return arena;
}

static bool plan_grid(Machine *machine, Diagnostics *diagnostics)
{
    const Grid *grid = &machine->launch->grid;
    uint64_t group_size = 1;
    machine->group_count = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        group_size *= grid->local[axis];
        if (!group_size || group_size > MOST_GROUP_SIZE)
            return fail(diagnostics, NOWHERE, "a work-group must have 1 to %d work-items",
                        MOST_GROUP_SIZE);
        machine->group_grid[axis] = divide_up(grid->global[axis], grid->local[axis]);
        if (__builtin_mul_overflow(machine->group_count, machine->group_grid[axis],
                                   &machine->group_count))
            return fail(diagnostics, NOWHERE, "the grid has too many work-groups to count");
    }
    machine->waves_per_group = divide_up(group_size, machine->program->wave_size);
    return true;
}

static bool plan_draw(Machine *machine, Arena *fixed, Diagnostics *diagnostics)
{
    machine->raster = raster_create(fixed, machine->launch, diagnostics);
    if (!machine->raster)
        return false;
    machine->pixel_order = raster_create_order(machine->raster, machine->arena);
    machine->group_count = machine->group_grid[0] = raster_counts(machine->raster).waves;
    machine->waves_per_group = machine->group_grid[1] = machine->group_grid[2] = 1;
    return machine->pixel_order ||
           fail(diagnostics, NOWHERE, "there is not enough memory for a target of this size");
}

static bool plan_slots(Machine *machine, Diagnostics *diagnostics)
{
    Occupancy occupancy = {.resident_groups = DEFAULT_GROUP_SLOTS};
    const Gpu *gpu = machine->options.gpu;
    if (gpu && !launch_occupancy(gpu, machine->launch, &occupancy, diagnostics))
        return false;
    machine->group_slots = MIN(occupancy.resident_groups, machine->group_count);
    uint64_t waves = (uint64_t)machine->group_slots * machine->waves_per_group;
    uint64_t wave_bytes =
        machine->code->layout.bytes + (uint64_t)machine->scratch_size * machine->program->wave_size;
    uint64_t bytes = waves * wave_bytes + (uint64_t)machine->group_slots * machine->lds_size;
    if (bytes > (uint64_t)MOST_STATE_GIB << 30) {
        fail(diagnostics, NOWHERE,
             "the %" PRIu64 " resident waves need %" PRIu64 " MiB of registers and private memory; "
             "the limit is %d GiB",
             waves, bytes >> 20, MOST_STATE_GIB);
        return add_hint(diagnostics, "use smaller private arrays, or fewer work-items");
    }
    machine->wave_slots = waves;
    machine->groups = ARENA_ARRAY(machine->arena, Group *, machine->group_slots);
    machine->waves = ARENA_ARRAY(machine->arena, Wave *, machine->wave_slots);
    return true;
}

static bool set_up(Machine *machine, Arena *fixed, Diagnostics *diagnostics)
{
    bool pixels = machine->program->interface.stage == STAGE_PIXEL;
    if (!(pixels ? plan_draw(machine, fixed, diagnostics) : plan_grid(machine, diagnostics)) ||
        !build_allocations(machine, diagnostics))
        return false;
    machine->code = decode_steps(fixed, machine);
    return plan_slots(machine, diagnostics);
}

Machine *machine_create(const Launch *launch, const MachineOptions *options,
                        Diagnostics *diagnostics)
{
    Arena *state = options->arena ? options->arena : machine_create_arena();
    if (!state) {
        fail(diagnostics, NOWHERE, "there is not enough memory for the simulated GPU");
        return NULL;
    }
    Machine *machine = ARENA_NEW(state, Machine);
    *machine = (Machine){.arena = state,
                         .launch = launch,
                         .program = launch->program,
                         .options = *options,
                         .fixed = arena_create()};
    if (!options->max_steps)
        machine->options.max_steps = DEFAULT_MAX_STEPS;
    if (set_up(machine, machine->fixed, diagnostics))
        return machine;
    machine_destroy(machine);
    return NULL;
}

void machine_destroy(Machine *machine)
{
    if (!machine)
        return;
    arena_destroy(machine->fixed);
    if (!machine->options.arena)
        arena_destroy(machine->arena);
}

uint32_t machine_observe(Machine *machine, const Observer *observer)
{
    assert(machine->observer_count < MAX_OBSERVERS);
    uint32_t bit = 1U << machine->observer_count;
    machine->observer_list[machine->observer_count++] = *observer;
    for (uint32_t pc = 0; observer->interest && pc < machine->program->code.count; pc++) {
        Segment *step = &machine->code->steps[pc];
        uint32_t interest = observer->interest(observer->self, step->last);
        step->watch_before |= interest & WATCH_BEFORE ? bit : 0;
        step->watch_after |= interest & WATCH_AFTER ? bit : 0;
        step->watch_access |= interest & WATCH_ACCESS ? bit : 0;
    }
    return bit;
}

void machine_request_serial(Machine *machine)
{
    if (machine->parallel)
        __atomic_store_n(&machine->crew->recalled, true, __ATOMIC_RELAXED);
}

void machine_stop(Machine *machine, StopReason reason)
{
    StopReason none = STOP_NONE;
    __atomic_compare_exchange_n(&machine->stopped, &none, reason, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
    machine_request_serial(machine);
}

bool machine_poll(Machine *machine)
{
    const MachineOptions *options = &machine->options;
    uint64_t done = __atomic_load_n(&machine->groups_retired, __ATOMIC_RELAXED);
    if (options->progress &&
        !options->progress(options->progress_context, done, machine->group_count))
        machine_stop(machine, STOP_CANCELLED);
    return __atomic_load_n(&machine->stopped, __ATOMIC_RELAXED) == STOP_NONE;
}
