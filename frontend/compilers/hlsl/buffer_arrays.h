// glslang cannot index an array of structured or byte-address buffers. So it is shown one buffer,
// with each access's slot tucked into the element's index: `all[slot][i]` is respelled as
// `all[wavestep_pick(i, slot, length)]`. Afterwards the slot is moved to where it belongs.
#pragma once

#include "frontend/compilers/editor.h"
#include "frontend/compilers/hlsl/rewrite.h"

void respell_buffer_arrays(Rewriter *rewriter);
void restore_buffer_arrays(SpirvEditor *editor);
