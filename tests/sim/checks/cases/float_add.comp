// options: --groups 6
// case: => clean
// case: -DPLAIN => error data-race
// case: -DPLAIN -DSIZE=32 --groups 1 => error data-race
#version 450
#ifndef SIZE
#define SIZE 64
#endif
layout(local_size_x = SIZE) in;
layout(binding = 0) buffer Sum { uint bits; uint found; };

void main()
{
    found = 1u;
#ifdef PLAIN
    bits += 1u; // <- data-race
#else
    uint seen = bits, expected;
    do {
        expected = seen;
        seen = atomicCompSwap(bits, expected, floatBitsToUint(uintBitsToFloat(expected) + found));
    } while (seen != expected);
#endif
}
