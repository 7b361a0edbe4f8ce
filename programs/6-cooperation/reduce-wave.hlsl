// Each wave sums in its registers. Only the
// waves' totals go through shared memory.
#include "dot.hlsli"

[numthreads(64, 1, 1)]
void main(uint i : SV_DispatchThreadID,
          uint id : SV_GroupIndex)
{
    uint lanes = WaveGetLaneCount();
    float total = WaveActiveSum(a[i] * b[i]);
    if (WaveIsFirstLane())
        part[id / lanes] = total;
    GroupMemoryBarrierWithGroupSync();
    if (id == 0) {
        for (uint w = 1; w * lanes < 64; w++)
            total += part[w];
        sums[i / 64] = total;
    }
}
