// The inside of a WaveValue. It is either stored, at an address in each lane that is read only when
// needed, so that naming a huge buffer costs nothing; or computed, with its bytes at hand.
#pragma once

#include "sim/debug/record/recorder.h"
#include "sim/debug/values.h"

// The render target, which no instruction addresses, read as if it were an image resource.
#define ALLOCATION_OF_TARGET (ALLOCATION_MISSING - 1)

// Why a lane has no value.
typedef enum Fault {
    FAULT_NONE,
    FAULT_UNSET,
    FAULT_OUT_OF_BOUNDS,
    FAULT_DIVISION_BY_ZERO,
    FAULT_NO_WAVE,
} Fault;

// Where names are looked up and memory is read. With only a program, types are still checked.
typedef struct Context {
    Arena *arena;
    const Program *program;
    Location location;
    const Session *session; // or NULL
    const Wave *wave;       // or NULL
} Context;

struct WaveValue {
    Context context;
    const Type *type;
    LaneMask lanes;
    uint8_t faults[MAX_LANES]; // Fault
    bool stored;
    bool is_lane_mask;       // shown in hexadecimal unless another radix is asked for
    uint32_t resource_array; // the resource, if this is an array of them; else NO_INDEX
    Address at[MAX_LANES];   // if stored
    uint8_t *bytes;          // if not: [lane][type->size]
};

Context context_at(const Session *session, const Wave *wave, Location location, Arena *arena);
// `frame` may be NULL.
Context frame_context(const Session *session, const Frame *frame, Arena *arena);
Fault read_address(const Context *context, uint32_t lane, Address at, uint32_t size,
                   uint8_t *bytes);
// A variable in registers counts as scratch: each lane has its own.
Space address_space(const Context *context, Address at);
const char *fault_name(Fault fault);

// Zeros in every lane, to be filled in.
WaveValue *value_computed(const Context *context, const Type *type);
// At the start of the same allocation in every lane. An unsized array gets its length.
WaveValue *value_stored(const Context *context, const Type *type, uint32_t allocation);
Fault value_read(const WaveValue *value, uint32_t lane, uint32_t offset, uint32_t size,
                 uint8_t *bytes);
// The same part in every lane; it must lie within the value.
WaveValue *value_part(const WaveValue *value, Member part, Arena *arena);
// Element `indices[lane]` of an array, vector or matrix, or counted from a pointer.
WaveValue *value_element(const WaveValue *value, const int64_t indices[MAX_LANES], Arena *arena);

// What a pointer or a handle refers to, in one lane.
Fault value_target(const WaveValue *value, uint32_t lane, Address *target);
// The whole of an allocation as the source has it; the type is NULL for a sampler or nothing.
Member allocation_contents(const Context *context, uint32_t allocation, Arena *arena);
// A type like this one, whose unsized array runs to the end of the allocation.
const Type *sized_type(const Context *context, const Type *type, Address at, Arena *arena);

static inline uint8_t *value_bytes(const WaveValue *value, uint32_t lane)
{
    return value->bytes + (size_t)lane * value->type->size;
}

static inline bool type_is_sequence_or_pointer(const Type *type)
{
    return type->element != NULL && type->kind != TYPE_HANDLE;
}
