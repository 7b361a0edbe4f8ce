// The host's own vectors. A file for one kind of vector unit sets VECTOR_LANES, includes this,
// defines the few operations declared at the end, and then includes kernels.h.
#pragma once

#include <string.h>

#include "sim/exec/op.h"

enum { ALL_VECTOR_LANES = (1U << VECTOR_LANES) - 1, ROW_VECTORS = ROW_LANES / VECTOR_LANES };

typedef uint32_t Vector __attribute__((vector_size(VECTOR_LANES * WORD), may_alias));

// Memory that all the lanes of an access are known to stay within.
typedef struct Span {
    uint8_t *bytes;
    uint32_t size;
} Span;

// One vector in each of the registers that hold consecutive words of an access.
typedef struct Rows {
    uint8_t *origin;
    const uint32_t *places;
    uint32_t count;
} Rows;

ALWAYS_INLINE Vector *vectors_at(const Wave *wave, size_t place)
{
    return (Vector *)words_at(wave, place);
}

ALWAYS_INLINE Vector *row_of(Rows rows, uint32_t word)
{
    return (Vector *)(rows.origin + rows.places[word]);
}

ALWAYS_INLINE Vector splat(uint32_t word)
{
    return (Vector){0} + word;
}

ALWAYS_INLINE Vector load_vector(const uint32_t *words)
{
    Vector vector;
    memcpy(&vector, words, sizeof vector);
    return vector;
}

ALWAYS_INLINE Vector lane_numbers(void)
{
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_vector(numbers);
}

// The part of a wave's mask that belongs to its vector number `index`.
ALWAYS_INLINE uint32_t lanes_of_vector(LaneMask lanes, uint32_t index)
{
    return (lanes >> index * VECTOR_LANES) & ALL_VECTOR_LANES;
}

ALWAYS_INLINE void load_each_lane(Span span, Vector offsets, uint32_t lanes, Rows rows)
{
    for (uint32_t i = 0; i < rows.count; i++)
        EACH_LANE (lane, lanes)
            memcpy((uint32_t *)row_of(rows, i) + lane, span.bytes + offsets[lane] + i * WORD, WORD);
}

ALWAYS_INLINE void store_each_lane(Span span, Vector offsets, uint32_t lanes, Rows rows)
{
    for (uint32_t i = 0; i < rows.count; i++)
        EACH_LANE (lane, lanes)
            memcpy(span.bytes + offsets[lane] + i * WORD, (uint32_t *)row_of(rows, i) + lane, WORD);
}

// Sets of lanes are bit masks, and those that are passed in are never empty, except to `blend`.
ALWAYS_INLINE uint32_t nonzero_lanes(Vector vector);
ALWAYS_INLINE uint32_t lanes_above(Vector a, Vector b);
ALWAYS_INLINE Vector blend(Vector old, Vector fresh, uint32_t lanes);
ALWAYS_INLINE uint32_t first_of(Vector vector, uint32_t lanes);
ALWAYS_INLINE void load_words(Span span, Vector offsets, uint32_t lanes, Rows rows);
ALWAYS_INLINE void store_words(Span span, Vector offsets, uint32_t lanes, Rows rows);
