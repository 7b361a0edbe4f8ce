// Sampling, reading, writing and querying images.
#pragma once

#include "frontend/spirv/instructions/rules.h"

// `texel` is the OpImageTexelPointer that names the texel.
Value *emit_image_atomic(Reader *r, const Instruction *texel, AtomicKind kind, Opcode combine,
                         Value *data, Value *expected);
