// Every stage trades values through local memory.
#include "fft.h"

kernel void fft(global const float2 *signal, global float2 *spectrum)
{
    local float2 points[SIZE];
    uint id = get_local_id(0), first = get_group_id(0) * SIZE;
    float2 mine = signal[first + bit_reversed(id)];
    for (uint span = 1; span < SIZE; span *= 2) {
        float2 theirs = exchange(points, mine, id, id ^ span);
        mine = butterfly(mine, theirs, id, span, -1);
    }
    spectrum[first + id] = mine;
}
