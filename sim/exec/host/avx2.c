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

ALWAYS_INLINE bool is_run_of_words(Vector offsets, uint32_t lanes)
{
    return lanes == ALL_VECTOR_LANES && !nonzero_lanes(offsets - offsets[0] - lane_numbers() * WORD);
}

ALWAYS_INLINE void load_words(Span span, Vector offsets, uint32_t lanes, Rows rows)
{
    if (rows.count == 1 && is_run_of_words(offsets, lanes)) {
        *row_of(rows, 0) = (Vector)_mm256_loadu_si256((const void *)(span.bytes + offsets[0]));
        return;
    }
    for (uint32_t i = 0; i < rows.count; i++)
        *row_of(rows, i) = (Vector)_mm256_mask_i32gather_epi32(
            (__m256i)*row_of(rows, i), (const void *)(span.bytes + i * WORD), (__m256i)offsets,
            lane_signs(lanes), 1);
}

ALWAYS_INLINE void store_words(Span span, Vector offsets, uint32_t lanes, Rows rows)
{
    if (rows.count == 1 && is_run_of_words(offsets, lanes))
        _mm256_storeu_si256((void *)(span.bytes + offsets[0]), (__m256i)*row_of(rows, 0));
    else
        store_each_lane(span, offsets, lanes, rows);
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
