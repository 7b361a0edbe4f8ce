// One instruction of one wave, under the eyes of the observers.
#include <assert.h>

#include "sim/exec/control.h"
#include "sim/exec/notify.h"

ALWAYS_INLINE bool run_step(Machine *machine, Wave *wave, const Segment *step)
{
    LaneMask exec = step->watch_after ? wave_exec(wave) : 0;
    NOTIFY_SOME(machine, step->watch_before & ~wave->muted, before, wave, step->last);
    run_ops(step, (Gang){&wave, &wave + 1});
    bool taken = follow_flow(step, wave);
    wave->steps += step->steps;
    machine->steps += step->steps;
    NOTIFY_SOME(machine, step->watch_after & ~wave->muted, after, wave, step->last, exec);
    return taken;
}

void machine_step_note(Machine *machine, Wave *wave)
{
    assert(wave->note_pc != wave->pc);
    run_step(machine, wave, &machine->code->steps[wave->note_pc]);
}

void machine_step(Machine *machine, Wave *wave)
{
    assert(wave->status == WAVE_READY);
    while (UNLIKELY(wave->note_pc != wave->pc))
        machine_step_note(machine, wave);
    const Segment *step = &machine->code->steps[wave->pc];
    bool taken = run_step(machine, wave, step);
    if (step->flow != FLOW_NEXT || wave->steps >= machine->options.max_steps)
        conclude_segment(machine, wave, step, taken);
}
