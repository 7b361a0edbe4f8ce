// Broken: nothing waits for the other wave.
#include "dot.hlsli"

[numthreads(64, 1, 1)]
void main(uint i : SV_DispatchThreadID,
          uint id : SV_GroupIndex)
{
    part[id] = a[i] * b[i];
    for (uint gap = 32; gap > 0; gap /= 2) {
        if (id < gap)
            part[id] += part[id + gap];
    }
    if (id == 0)
        sums[i / 64] = part[0];
}
