// Finds the locals that can live in registers, and cuts each into slots: the scalars that its loads
// and stores name.
#pragma once

#include "frontend/passes/passes.h"

typedef struct LocalSlot {
    uint32_t local, offset, size;
} LocalSlot;

typedef struct LocalLayout {
    bool promotable;
    uint32_t first_slot, slot_count;
    uint32_t *slot_at; // by byte offset
} LocalLayout;

typedef struct LocalSlots {
    LocalLayout *layouts; // by local
    VEC(LocalSlot) slots;
} LocalSlots;

// Splits accesses that overlap narrower ones, so that each then names exactly one slot.
LocalSlots find_local_slots(Function *function);
// The slot that a load or store names, or NO_INDEX.
uint32_t slot_of_access(const LocalSlots *slots, const Value *value);
