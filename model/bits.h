// Numbers as bit patterns, as registers and buffers hold them.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#define BIT_CAST(To, value)      \
    ((union {                    \
         __typeof__(value) from; \
         To to;                  \
     }){value}                   \
         .to)

static inline float float_from_bits(uint32_t bits)
{
    return BIT_CAST(float, bits);
}

static inline uint32_t bits_from_float(float value)
{
    return BIT_CAST(uint32_t, value);
}

static inline double double_from_bits(uint64_t bits)
{
    return BIT_CAST(double, bits);
}

static inline uint64_t bits_from_double(double value)
{
    return BIT_CAST(uint64_t, value);
}

static inline uint64_t low_bits(uint32_t count)
{
    return count >= 64 ? UINT64_MAX : (1ULL << count) - 1;
}

static inline int32_t sign_extend(uint32_t bits, uint32_t width)
{
    uint64_t sign = (1ULL << width) >> 1;
    return (int32_t)(((bits & low_bits(width)) ^ sign) - sign);
}

static inline float float_from_half(uint32_t half)
{
    uint32_t sign = (half & 0x8000U) << 16, magnitude = (half & 0x7FFFU) << 13;
    if (magnitude >= 0x7C00U << 13)
        return float_from_bits(sign | magnitude | 0x7F800000U);
    // No step may be a float's denormal, which the host flushes for HLSL.
    return float_from_bits(sign | (magnitude < 0x400U << 13
                                       ? bits_from_float((float)(int32_t)magnitude * 0x1p-37F)
                                       : magnitude + (112U << 23)));
}

// Rounds to nearest, ties to even.
static inline uint32_t half_from_double(double value)
{
    uint32_t sign = signbit(value) ? 0x8000U : 0;
    double magnitude = fabs(value);
    if (!(magnitude < 65520))
        return sign | (isnan(value) ? 0x7E00U : 0x7C00U);
    int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
    return sign |
           (((uint32_t)(exponent + 14) << 10) + (uint32_t)rint(ldexp(magnitude, 10 - exponent)));
}
