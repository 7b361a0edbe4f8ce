// Which headers a CUDA or HIP file can include besides its own: ours, which stand in for the
// toolkit's, and the system's. Those of features that we lack are refused by name.
#pragma once

#include "base/arena.h"

// The directive that stands in for the #include; NULL if the name is no system header's.
const char *include_of_other_header(Arena *arena, const char *name);
