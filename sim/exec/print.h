// printf in a shader. The text is kept in the machine, up to a limit.
#pragma once

#include "sim/machine.h"

void print_lanes(Machine *machine, Wave *wave, const Inst *inst);
