#include "launch/sweep/exploration.h"

#include "model/value.h"
#include "sim/checks/coverage.h"
#include "sim/exec/code.h"
#include "sim/trace/lane_states.h"

enum { MOST_CONSTANTS = 4096 };

typedef enum Behaviour { KEEPS_ALL, SPLITS, KEEPS_NONE, ROUNDS, READS } Behaviour;

static bool is_first(Exploration *exploration, Behaviour behaviour, uint32_t where, uint32_t detail)
{
    const uint32_t key[] = {exploration->run->device->done, behaviour, where, detail};
    uint32_t *seen = hash_at(exploration->arena, &exploration->seen, key, sizeof key);
    bool first = !*seen;
    *seen = true;
    exploration->behaviour_count += first && behaviour != READS;
    return first;
}

static uint32_t interest(void *self, const Inst *inst)
{
    (void)self;
    bool may_steer = !inst->result_count || inst->results->kind != OPERAND_VGPR;
    return (may_steer && !(inst->flags & INST_DEBUG_ONLY) ? WATCH_AFTER : 0) |
           (inst->opcode == OP_LOAD ? WATCH_ACCESS : 0);
}

static void after(void *self, Wave *wave, const Inst *inst, LaneMask exec)
{
    Exploration *exploration = self;
    const Program *program = exploration->machine->program;
    uint32_t pc = (uint32_t)(inst - program->code.items);
    LaneMask staying = wave_exec(wave) & exec;
    Behaviour behaviour = !staying ? KEEPS_NONE : staying == exec ? KEEPS_ALL : SPLITS;
    bool steers = staying != exec || opcode_info(inst->opcode)->family == FAMILY_BRANCH;
    if (!steers || !is_first(exploration, behaviour, pc, wave->pc) || behaviour != SPLITS)
        return;
    VEC_EACH (loop, &exploration->loops)
        loop->diverged |= loop->dispatch == exploration->run->device->done &&
                          loop_contains(&program->loops.items[loop->index], pc);
}

static void back_edge(void *self, Wave *wave, uint32_t loop)
{
    Exploration *exploration = self;
    const Program *program = exploration->machine->program;
    uint32_t rounds = ++exploration->rounds[loop];
    (void)wave;
    if (!(rounds & (rounds - 1)) && is_wave_loop(program, &program->loops.items[loop]))
        is_first(exploration, ROUNDS, loop, rounds);
}

static void wave_end(void *self, Wave *wave)
{
    ((Exploration *)self)->steps += wave->steps;
}

static bool is_default(const Run *run, const uint8_t *byte)
{
    VEC_EACH (range, &run->defaults)
        if (byte >= range->data && byte < range->data + range->size)
            return true;
    return false;
}

static void add_constant(Exploration *exploration, const Data *data, uint32_t offset)
{
    const Buffer *buffer = data->buffer;
    const Type *type = buffer->element;
    uint32_t inner = offset % type->size;
    Text within = {.arena = exploration->arena};
    add_value_path(&within, type, inner);
    for (uint32_t index; (index = type_part_at(type, inner)) != NO_INDEX;
         type = type_part(type, index).type)
        inner -= type_part(type, index).offset;
    if (!type_is_scalar(type) || inner)
        return;
    const char *path = text_string(&within);
    path = buffer_length(buffer) > 1 || *path == '['
               ? arena_printf(exploration->arena, "%s[%u]%s", data->name,
                              offset / buffer->element->size, path)
               : arena_printf(exploration->arena, "%s%s", data->name, path);
    VEC_PUSH(exploration->arena, &exploration->constants,
             (Constant){path, type, scalar_to_double(type, buffer->bytes + offset)});
}

static const Data *data_of(const Run *run, const Buffer *buffer)
{
    const DataList *lists[] = {&run->data, &run->aliases};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (data, lists[i])
            if (data->buffer == buffer)
                return data;
    return NULL;
}

static void access(void *self, Wave *wave, const Access *access)
{
    Exploration *exploration = self;
    const Run *run = exploration->run;
    const Buffer *buffer = machine_allocation(exploration->machine, access->allocation).buffer;
    (void)wave;
    if (!buffer || access->is_image || access->lowest != access->highest)
        return;
    for (uint32_t offset = access->lowest; offset < access->lowest + access->size; offset += 2) {
        if (exploration->constants.count == MOST_CONSTANTS ||
            !is_first(exploration, READS, access->allocation, offset) ||
            !is_default(run, buffer->bytes + offset))
            continue;
        const Data *data = data_of(run, buffer);
        if (data && !data->is_output)
            add_constant(exploration, data, offset);
    }
}

static void attach(void *context, Machine *machine)
{
    Exploration *exploration = context;
    exploration->machine = machine;
    exploration->rounds = ARENA_ARRAY(machine->arena, uint32_t, machine->program->loops.count + 1);
    machine_observe(machine, &(Observer){exploration, interest, .wave_end = wave_end,
                                         .after = after, .access = access, .back_edge = back_edge});
}

void exploration_watch(Exploration *exploration, Run *run)
{
    exploration->run = run;
    run->device->hooks = (SimulationHooks){exploration, .attach = attach};
}

Exploration exploration_create(Arena *arena, const Workload *workload)
{
    Exploration exploration = {.arena = arena};
    for (uint32_t dispatch = 0; dispatch < workload->dispatches.count; dispatch++) {
        const Program *program = workload->dispatches.items[dispatch].program;
        for (uint32_t i = 0; i < program->loops.count; i++)
            if (is_wave_loop(program, &program->loops.items[i]))
                VEC_PUSH(arena, &exploration.loops, (WaveLoop){dispatch, i, false});
    }
    return exploration;
}
