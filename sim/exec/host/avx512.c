// The kernels for AVX-512, in vectors of sixteen lanes.
#include "sim/exec/op.h"

#ifdef __AVX512F__
#include <immintrin.h>

#define VECTOR_LANES 16
#define SPECIALISES true
#include "sim/exec/host/vector.h"

enum { WINDOW_WORDS = 2 * VECTOR_LANES, WINDOW_BYTES = WINDOW_WORDS * WORD };

ALWAYS_INLINE uint32_t nonzero_lanes(Vector vector)
{
    return _mm512_test_epi32_mask((__m512i)vector, (__m512i)vector);
}

ALWAYS_INLINE uint32_t lanes_above(Vector a, Vector b)
{
    return _mm512_cmpgt_epu32_mask((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE Vector blend(Vector old, Vector fresh, uint32_t lanes)
{
    return (Vector)_mm512_mask_mov_epi32((__m512i)old, lanes, (__m512i)fresh);
}

ALWAYS_INLINE uint32_t first_of(Vector vector, uint32_t lanes)
{
    return lanes & 1 ? vector[0] : ((Vector)_mm512_maskz_compress_epi32(lanes, (__m512i)vector))[0];
}

// Lanes that read within two vectors from the first lane's offset need no gather: two loads and a
// permutation serve uniform, contiguous and most strided accesses alike.
ALWAYS_INLINE void load_words(Span span, Vector offsets, uint32_t lanes, Rows rows)
{
    uint32_t start = first_of(offsets, lanes);
    Vector distances = offsets - start, words = distances >> 2 | distances << 30;
    if (lanes & lanes_above(words, splat(WINDOW_WORDS - rows.count))) {
        for (uint32_t i = 0; i < rows.count; i++)
            *row_of(rows, i) = (Vector)_mm512_mask_i32gather_epi32(
                (__m512i)*row_of(rows, i), lanes, (__m512i)offsets, span.bytes + i * WORD, 1);
        return;
    }
    uint32_t inside = _bzhi_u32(UINT32_MAX, MIN((span.size - start) / WORD, WINDOW_WORDS));
    __m512i low = _mm512_maskz_loadu_epi32(inside, span.bytes + start);
    __m512i high =
        _mm512_maskz_loadu_epi32(inside >> VECTOR_LANES, span.bytes + start + sizeof(Vector));
    for (uint32_t i = 0; i < rows.count; i++) {
        Vector picked = (Vector)_mm512_permutex2var_epi32(low, (__m512i)(words + i), high);
        *row_of(rows, i) = blend(*row_of(rows, i), picked, lanes);
    }
}

ALWAYS_INLINE void store_words(Span span, Vector offsets, uint32_t lanes, Rows rows)
{
    Vector starts = offsets - lane_numbers() * WORD;
    uint32_t start = first_of(starts, lanes);
    if (rows.count == 1 && !(lanes & nonzero_lanes(starts - start))) {
        _mm512_mask_storeu_epi32(span.bytes + (int32_t)start, lanes, (__m512i)*row_of(rows, 0));
        return;
    }
    for (uint32_t i = 0; i < rows.count; i++)
        _mm512_mask_i32scatter_epi32(span.bytes + i * WORD, lanes, (__m512i)offsets,
                                     (__m512i)*row_of(rows, i), 1);
}

#include "sim/exec/host/kernels.h"
#endif

const HostKernels *avx512_kernels(void)
{
#ifdef __AVX512F__
    return &kernels;
#else
    return NULL;
#endif
}
