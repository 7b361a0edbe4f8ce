// SplitMix64: the same numbers from the same seed on every machine.
#pragma once

#include <stdint.h>

typedef struct Random {
    uint64_t state; // the seed, to begin with
} Random;

// Also a good hash of one word.
static inline uint64_t mix_bits(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static inline uint64_t random_next(Random *random)
{
    return mix_bits(random->state += 0x9E3779B97F4A7C15U);
}

static inline uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)(((random_next(random) >> 32) * bound) >> 32);
}

// In [0, 1).
static inline float random_unit(Random *random)
{
    return (float)(random_next(random) >> 40) * 0x1p-24F;
}
