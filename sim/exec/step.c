#include "sim/exec/step.h"

#include <assert.h>

void machine_step_note(Machine *machine, Wave *wave)
{
    assert(wave->note_pc != wave->pc);
    run_step(machine, wave, &machine->code->steps[wave->note_pc]);
}

void machine_step(Machine *machine, Wave *wave)
{
    assert(wave->status == WAVE_READY);
    run_instruction(machine, wave);
}
