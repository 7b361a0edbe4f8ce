// HLSL's intrinsics that glslang lacks or gets wrong, written again. A call to one is renamed to
// PRELUDE_PREFIX and its name, and only those that a shader calls are put before it. Some are plain
// HLSL; the others have empty bodies, and `lower_prelude_calls` makes instructions of their calls.
#pragma once

#include "base/text.h"
#include "frontend/compilers/editor.h"
#include "frontend/compilers/hlsl/rewrite.h"

#define PRELUDE_PREFIX "wavestep_"
#define WIDE_LITERAL PRELUDE_PREFIX "literal" // takes the high and the low word

void write_prelude(Rewriter *rewriter);
void lower_prelude_calls(SpirvEditor *editor, Stage stage);
