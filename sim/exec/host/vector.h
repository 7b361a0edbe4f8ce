// The host's own vectors. A file for one kind of vector unit sets VECTOR_LANES, includes this,
// defines the few operations declared at the end, and then includes kernels.h.
#pragma once

#include <string.h>

#include "sim/exec/op.h"

enum { WINDOW_WORDS = 32 };
enum { ALL_VECTOR_LANES = (1U << VECTOR_LANES) - 1, ROW_VECTORS = ROW_LANES / VECTOR_LANES };

// ThreadSanitizer would report a word that is read only to be ignored.
#ifdef __SANITIZE_THREAD__
#define SHARING_IS_WATCHED true
#else
#define SHARING_IS_WATCHED false
#endif

typedef uint32_t Vector __attribute__((vector_size(VECTOR_LANES * WORD), may_alias));

typedef union Row {
    uint32_t words[ROW_LANES];
    Vector vectors[ROW_VECTORS];
} Row;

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

// Loading a vector's lanes is cheaper than extracting them, which the compiler would do if it
// could.
ALWAYS_INLINE const uint32_t *lanes_in_memory(const Vector *vector)
{
    const uint32_t *each = (const uint32_t *)vector;
    __asm__("" : "+r"(each) : "m"(*vector));
    return each;
}

ALWAYS_INLINE Row pick_each_lane(const uint8_t *window, const Row *words, uint32_t lanes)
{
    Row row = {0};
    EACH_LANE (lane, lanes)
        memcpy(&row.words[lane], window + words->words[lane] * WORD, WORD);
    return row;
}

ALWAYS_INLINE void load_each_lane(Span span, Vector offsets, uint32_t lanes, Rows rows)
{
    for (uint32_t i = 0; i < rows.count; i++)
        EACH_LANE (lane, lanes)
            memcpy((uint32_t *)row_of(rows, i) + lane, span.bytes + offsets[lane] + i * WORD, WORD);
}

ALWAYS_INLINE void store_each_lane(Span span, Vector offsets, uint32_t lanes, Rows rows)
{
    for (uint32_t i = 0; i < rows.count; i++) {
        const uint32_t *values = (const uint32_t *)row_of(rows, i);
        EACH_LANE (lane, lanes)
            memcpy(span.bytes + offsets[lane] + i * WORD, values + lane, WORD);
    }
}

// Sets of lanes are bit masks, and those that are passed in are never empty, except to a blend
// and the last two.
ALWAYS_INLINE uint32_t nonzero_lanes(Vector vector);
ALWAYS_INLINE uint32_t lanes_above(Vector a, Vector b);
// For vector number `index` of a row, with the lanes of the whole row.
ALWAYS_INLINE Vector blend_in_row(Vector old, Vector fresh, uint32_t lanes, uint32_t index);
ALWAYS_INLINE uint32_t first_of(Vector vector, uint32_t lanes);
ALWAYS_INLINE void load_words(Span span, Vector offsets, uint32_t lanes, Rows rows);
ALWAYS_INLINE void store_words(Span span, Vector offsets, uint32_t lanes, Rows rows);
// The word at `window` + 4 * `words` for each lane, where all lie among its first `count` <= 32.
ALWAYS_INLINE Row pick_words(const uint8_t *window, uint32_t count, const Row *words,
                             uint32_t lanes);
// Stores lane n at `start` + 4 * n.
ALWAYS_INLINE void store_run(uint8_t *start, Vector values, uint32_t lanes);

ALWAYS_INLINE Vector blend(Vector old, Vector fresh, uint32_t lanes)
{
    return blend_in_row(old, fresh, lanes, 0);
}

ALWAYS_INLINE void write_row(Vector *target, const Row *row, uint32_t exec)
{
    if (__builtin_expect(exec == UINT32_MAX, 1)) {
        for (uint32_t i = 0; i < ROW_VECTORS; i++)
            target[i] = row->vectors[i];
    } else {
        for (uint32_t i = 0; i < ROW_VECTORS; i++)
            target[i] = blend_in_row(target[i], row->vectors[i], exec, i);
    }
}

#if VECTOR_LANES > 4
// Four consecutive words from each lane's offset, as four vectors.
ALWAYS_INLINE void load_transposed(const uint8_t *bytes, const uint32_t *offsets, Vector words[4]);

// The lanes that are left out get the offset of the first that is not.
ALWAYS_INLINE Vector harmless_offsets(Vector offsets, uint32_t lanes)
{
    if (lanes == ALL_VECTOR_LANES)
        return offsets;
    return blend(splat(first_of(offsets, lanes)), offsets, lanes);
}

// One wide load for each lane beats a gather for each word. It may read, and ignore, a word or two
// beyond those wanted, so it gives up near the end of the span.
ALWAYS_INLINE bool load_by_quads(Span span, Vector offsets, uint32_t lanes, Rows rows)
{
    uint32_t size = round_up(rows.count, 4) * WORD;
    if (rows.count < 2 || (SHARING_IS_WATCHED && rows.count % 4) ||
        (lanes & lanes_above(offsets + size, splat(span.size))))
        return false;
    Vector safe = harmless_offsets(offsets, lanes), words[4];
    const uint32_t *each = lanes_in_memory(&safe);
    for (uint32_t first = 0; first < rows.count; first += 4) {
        load_transposed(span.bytes + first * WORD, each, words);
        for (uint32_t i = 0; i < 4 && first + i < rows.count; i++)
            *row_of(rows, first + i) = blend(*row_of(rows, first + i), words[i], lanes);
    }
    return true;
}
#endif
