// options: --groups 200 --arg 'counter={count: 1}' --arg 'partial={count: 200}'
// case: => clean
// case: --seed 9 => clean
// case: -DFIRST_GROUP => error data-race
globallycoherent RWStructuredBuffer<uint> counter, partial;
RWStructuredBuffer<uint> result;
groupshared bool is_last;
groupshared uint total;

[numthreads(64, 1, 1)]
void main(uint id : SV_GroupIndex, uint group : SV_GroupID)
{
    if (id == 33)
        partial[group] = group; // <- data-race
    AllMemoryBarrierWithGroupSync();
    if (id == 0) {
        uint finished;
        InterlockedAdd(counter[0], 1, finished);
        is_last = finished == 199;
#ifdef FIRST_GROUP
        is_last = group == 0;
#endif
        total = 0;
    }
    GroupMemoryBarrierWithGroupSync();
    if (!is_last)
        return;
    for (uint i = id; i < 200; i += 64)
        InterlockedAdd(total, partial[i]); // <- data-race
    GroupMemoryBarrierWithGroupSync();
    if (id == 0) {
        result[0] = total;
#ifndef FIRST_GROUP
        counter[0] = 0;
#endif
    }
}
