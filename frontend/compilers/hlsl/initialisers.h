// glslang counts a call in a static variable's initialiser as made by the function defined last. It
// then reports recursion, or drops the callee as unused and crashes. So each such variable follows
// an empty function of its own, which the entry point calls.
#pragma once

#include "frontend/compilers/hlsl/rewrite.h"

// Comes after every other respelling, as those add calls.
void anchor_initialisers(Rewriter *rewriter, const char *entry);
