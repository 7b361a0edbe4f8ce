// What the expressions in isa/opcodes/library.def call.
#pragma once

#include "isa/bits.h"
