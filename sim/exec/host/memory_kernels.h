// Loads, stores and atomics whose lanes all stay inside one allocation: offsets and bounds a vector
// at a time. Any other wave goes to transfer_anything.
#pragma once

#include "sim/exec/host/vector.h"
#include "sim/memory/access.h"
#include "sim/memory/table.h"

enum { MOST_VECTORS = MAX_LANES / VECTOR_LANES };

typedef struct Located {
    Vector offsets[MOST_VECTORS];
    const Allocation *allocation;
    LaneMask lanes;
} Located;

ALWAYS_INLINE Vector address_part(const Wave *wave, uint32_t place, bool is_row, uint32_t index)
{
    return is_row ? vectors_at(wave, place)[index] : splat(*words_at(wave, place));
}

// False if some lane needs care.
ALWAYS_INLINE bool locate(const Transfer *transfer, const Wave *wave, uint32_t vectors, Located *at)
{
    const uint32_t *numbers = words_at(wave, transfer->allocation);
    uint32_t number = numbers[transfer->allocation_is_row ? wave_first_lane(wave) : 0];
    at->allocation = allocation_at(transfer->machine, number);
    at->lanes = wave_exec(wave);
    uint32_t limit = MIN(at->allocation->size - transfer->size, MOST_OFFSET);
    LaneMask odd = 0;
    for (uint32_t i = 0; i < vectors; i++) {
        Vector index = address_part(wave, transfer->index, transfer->index_is_row, i);
        Vector base = address_part(wave, transfer->base, transfer->base_is_row, i);
        Vector offsets = at->offsets[i] = index * transfer->stride + base + transfer->offset;
        uint32_t lanes = lanes_above(index + transfer->index_bias, splat(transfer->index_range)) |
                         lanes_above(offsets, splat(limit));
        if (transfer->allocation_is_row)
            lanes |= nonzero_lanes(vectors_at(wave, transfer->allocation)[i] - number);
        if (transfer->kind == ACCESS_ATOMIC)
            lanes |= nonzero_lanes(offsets & (transfer->size - 1));
        odd |= (LaneMask)lanes << i * VECTOR_LANES;
    }
    return !(odd & at->lanes) && at->lanes && at->allocation->size >= transfer->size &&
           acting_lanes(transfer, wave, at->allocation->space) == at->lanes;
}

ALWAYS_INLINE void move_vectors(const Transfer *transfer, Wave *wave, const Allocation *allocation,
                                const Vector *offsets, LaneMask lanes, uint32_t vectors, bool load)
{
    const Machine *machine = transfer->machine;
    Span span = {allocation_bytes(machine, wave, 0, allocation), allocation->size};
    bool private = allocation->space == SPACE_SCRATCH;
    span.size += private ? machine->scratch_size * (wave->size - 1) : 0;
    for (uint32_t i = 0; i < vectors; i++) {
        Rows rows = {(uint8_t *)wave + i * sizeof(Vector), transfer->data, transfer->word_count};
        Vector within = offsets[i];
        if (UNLIKELY(private))
            within += (lane_numbers() + i * VECTOR_LANES) * machine->scratch_size;
        if (lanes_of_vector(lanes, i) && load)
            load_words(span, within, lanes_of_vector(lanes, i), rows);
        else if (lanes_of_vector(lanes, i))
            store_words(span, within, lanes_of_vector(lanes, i), rows);
    }
}

static void move_located(const Transfer *transfer, Wave *wave, const Access *access)
{
    move_vectors(transfer, wave, &transfer->machine->allocations[access->allocation],
                 (const Vector *)access->offsets, access->lanes, wave->row_size / VECTOR_LANES,
                 access->kind == ACCESS_LOAD);
}

ALWAYS_INLINE AccessPattern find_pattern(const Located *at, uint32_t size, uint32_t vectors)
{
    uint32_t lane = lowest_lane(at->lanes), first = ((const uint32_t *)at->offsets)[lane];
    LaneMask apart = 0, astray = 0;
    for (uint32_t i = 0; i < vectors; i++) {
        Vector distances = at->offsets[i] - first;
        Vector steps = (lane_numbers() + (i * VECTOR_LANES - lane)) * size;
        apart |= (LaneMask)nonzero_lanes(distances) << i * VECTOR_LANES;
        astray |= (LaneMask)nonzero_lanes(distances - steps) << i * VECTOR_LANES;
    }
    return !(apart & at->lanes)    ? PATTERN_UNIFORM
           : !(astray & at->lanes) ? PATTERN_CONTIGUOUS
                                   : PATTERN_SCATTERED;
}

ALWAYS_INLINE void perform_located(const Transfer *transfer, Wave *wave, const Located *at,
                                   uint32_t vectors, Mover move)
{
    Access access = whole_access(transfer, at->allocation - transfer->machine->allocations,
                                 at->allocation->space, at->lanes, (const uint32_t *)at->offsets);
    if (transfer->stepped)
        access.pattern = find_pattern(at, transfer->size, vectors);
    perform_access(transfer, wave, &access, move);
}

ALWAYS_INLINE void transfer_gang(const Op *op, Gang gang, uint32_t lanes, AccessKind kind)
{
    const Transfer *transfer = op->transfer;
    uint32_t vectors = lanes / VECTOR_LANES;
    EACH_WAVE (wave, gang) {
        Located at;
        if (UNLIKELY(!locate(transfer, wave, vectors, &at)))
            transfer_anything(transfer, wave);
        else if (kind == ACCESS_ATOMIC || transfer->stepped)
            perform_located(transfer, wave, &at, vectors, kind == ACCESS_ATOMIC ? move_lanes : move_located);
        else
            move_vectors(transfer, wave, at.allocation, at.offsets, at.lanes, vectors, kind == ACCESS_LOAD);
    }
}

#define MEMORY_KERNEL(name, lanes, kind)      \
    static void name(const Op *op, Gang gang) \
    {                                         \
        transfer_gang(op, gang, lanes, kind); \
    }
MEMORY_KERNEL(load_32, 32, ACCESS_LOAD)
MEMORY_KERNEL(load_64, 64, ACCESS_LOAD)
MEMORY_KERNEL(store_32, 32, ACCESS_STORE)
MEMORY_KERNEL(store_64, 64, ACCESS_STORE)
MEMORY_KERNEL(other_access_32, 32, ACCESS_ATOMIC)
MEMORY_KERNEL(other_access_64, 64, ACCESS_ATOMIC)
