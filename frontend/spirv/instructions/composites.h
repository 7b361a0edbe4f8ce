// Building composites and taking them apart, which only rearranges parts.
#pragma once

#include "frontend/spirv/instructions/rules.h"

// The part that a run-time index names, or `otherwise`.
Value *select_by_index(Reader *r, Value *const *parts, uint32_t count, Value *index,
                       Value *otherwise);
