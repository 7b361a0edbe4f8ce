// The kernels for AVX2 with FMA, in vectors of eight lanes.
#include "sim/exec/op.h"

#ifdef __AVX2__
#include <immintrin.h>

#define VECTOR_LANES 8
#define SPECIALISES true
#include "sim/exec/host/vector.h"

// Each lane's bit, in its sign.
ALWAYS_INLINE __m256i lane_signs(uint32_t lanes)
{
    return (__m256i)(splat(lanes) << (31 - lane_numbers()));
}

ALWAYS_INLINE uint32_t nonzero_lanes(Vector vector)
{
    return _mm256_movemask_ps((__m256)(vector != 0));
}

ALWAYS_INLINE uint32_t lanes_above(Vector a, Vector b)
{
    return _mm256_movemask_ps((__m256)(a > b));
}

ALWAYS_INLINE Vector blend(Vector old, Vector fresh, uint32_t lanes)
{
    return (Vector)_mm256_blendv_ps((__m256)old, (__m256)fresh, (__m256)lane_signs(lanes));
}

ALWAYS_INLINE uint32_t first_of(Vector vector, uint32_t lanes)
{
    return ((Vector)_mm256_permutevar8x32_epi32((__m256i)vector,
                                                (__m256i)splat(__builtin_ctz(lanes))))[0];
}

// Four words for each of two lanes, `lane` and `lane` + 4.
ALWAYS_INLINE __m256i load_quads(const uint8_t *bytes, const uint32_t *offsets, uint32_t lane)
{
    return _mm256_loadu2_m128i((const void *)(bytes + offsets[lane + 4]),
                               (const void *)(bytes + offsets[lane]));
}

ALWAYS_INLINE void load_transposed(const uint8_t *bytes, const uint32_t *offsets, Vector words[4])
{
    __m256i a = load_quads(bytes, offsets, 0), b = load_quads(bytes, offsets, 1);
    __m256i c = load_quads(bytes, offsets, 2), d = load_quads(bytes, offsets, 3);
    __m256i low_ab = _mm256_unpacklo_epi32(a, b), high_ab = _mm256_unpackhi_epi32(a, b);
    __m256i low_cd = _mm256_unpacklo_epi32(c, d), high_cd = _mm256_unpackhi_epi32(c, d);
    words[0] = (Vector)_mm256_unpacklo_epi64(low_ab, low_cd);
    words[1] = (Vector)_mm256_unpackhi_epi64(low_ab, low_cd);
    words[2] = (Vector)_mm256_unpacklo_epi64(high_ab, high_cd);
    words[3] = (Vector)_mm256_unpackhi_epi64(high_ab, high_cd);
}

ALWAYS_INLINE void load_words(Span span, Vector offsets, uint32_t lanes, Rows rows)
{
    if (load_by_quads(span, offsets, lanes, rows))
        return;
    for (uint32_t i = 0; i < rows.count; i++)
        *row_of(rows, i) = (Vector)_mm256_mask_i32gather_epi32(
            (__m256i)*row_of(rows, i), (const void *)(span.bytes + i * WORD), (__m256i)offsets,
            lane_signs(lanes), 1);
}

ALWAYS_INLINE void store_words(Span span, Vector offsets, uint32_t lanes, Rows rows)
{
    store_each_lane(span, offsets, lanes, rows);
}

ALWAYS_INLINE __m256 pick_from_vector(const uint8_t *window, uint32_t count, uint32_t index,
                                      Vector words)
{
    Vector inside = (Vector)(lane_numbers() + index * VECTOR_LANES < count);
    return _mm256_permutevar8x32_ps(
        _mm256_maskload_ps((const float *)window + index * VECTOR_LANES, (__m256i)inside),
        (__m256i)words);
}

ALWAYS_INLINE Row pick_words(const uint8_t *window, uint32_t count, const Row *words,
                             uint32_t lanes)
{
    (void)lanes;
    Row row;
    for (uint32_t i = 0; i < ROW_VECTORS; i++) {
        Vector which = words->vectors[i];
        __m256 parts[4], bit_3 = (__m256)(which << 28), bit_4 = (__m256)(which << 27);
        for (uint32_t j = 0; j < 4; j++)
            parts[j] = pick_from_vector(window, count, j, which);
        row.vectors[i] =
            (Vector)_mm256_blendv_ps(_mm256_blendv_ps(parts[0], parts[1], bit_3),
                                     _mm256_blendv_ps(parts[2], parts[3], bit_3), bit_4);
    }
    return row;
}

ALWAYS_INLINE void store_run(uint8_t *start, Vector values, uint32_t lanes)
{
    if (lanes == ALL_VECTOR_LANES)
        memcpy(start, &values, sizeof values);
    else if (lanes)
        _mm256_maskstore_epi32((int *)start, lane_signs(lanes), (__m256i)values);
}

#include "sim/exec/host/kernels.h"
#endif

const HostKernels *avx2_kernels(void)
{
#ifdef __AVX2__
    return &kernels;
#else
    return NULL;
#endif
}
