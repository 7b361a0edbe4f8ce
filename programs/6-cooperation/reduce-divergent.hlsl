// A dot product: neighbours add up in pairs.
#include "dot.hlsli"

[numthreads(64, 1, 1)]
void main(uint i : SV_DispatchThreadID,
          uint id : SV_GroupIndex)
{
    part[id] = a[i] * b[i];
    for (uint gap = 1; gap < 64; gap *= 2) {
        GroupMemoryBarrierWithGroupSync();
        if (id % (2 * gap) == 0)
            part[id] += part[id + gap];
    }
    if (id == 0)
        sums[i / 64] = part[0];
}
