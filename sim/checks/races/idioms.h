// Shaders synchronise with volatile and plain accesses as well as with atomics, and nothing marks
// those. These tell them from accesses to data by the code around them.
#pragma once

#include "sim/checks/checker.h"

bool is_volatile(const Inst *inst);
bool may_acquire(const Inst *inst);
bool may_release(const Checks *checks, const Inst *inst);
// Whether the load stands in for an atomic one.
bool peeks(const Checks *checks, const Inst *load);
// Whether the store comes after an atomic's answer with nothing fenced in between, as the work
// under a lock does. Then it has nothing to publish.
bool follows_acquire(const Checks *checks, const Inst *store);
