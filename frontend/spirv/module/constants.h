// Constants, with the launch's values for specialisation constants filled in.
#pragma once

#include "frontend/spirv/module/types.h"

// The value of an integer constant.
uint64_t constant_number(Reader *r, uint32_t id);
// Lays a constant out as `shape` says, in zeroed `bytes`.
void write_constant(Reader *r, uint32_t id, Shape *shape, uint8_t *bytes);
// Refuses a value that was given for a constant that the module lacks.
void check_specializations(Reader *r);
