// In HLSL the braces inside an initialiser mean nothing: its scalars fill the variable in order.
// glslang gives each item of a list to one element or member, so the items are grouped for it.
#pragma once

#include "frontend/compilers/hlsl/rewrite.h"

void group_initialiser_lists(Rewriter *rewriter);
