// options: --groups 3
// case: => clean
// case: -DBRANCH => error barrier-divergence
// case: -DBRANCH --fast => error barrier-divergence
// case: -DWHOLE_WAVE => error barrier-divergence
// case: -DTRIPS => error barrier-divergence
// case: -DTWO => error barrier-divergence
RWStructuredBuffer<uint> result;
groupshared uint cells[64];

[numthreads(64, 1, 1)]
void main(uint id : SV_GroupIndex, uint group : SV_GroupID)
{
    if (group == 1)
        return;
#ifdef WHOLE_WAVE
    if (id >= 32)
        return;
#endif
    cells[id] = id;
#if defined(BRANCH)
    if (id % 2 == 0)
        GroupMemoryBarrierWithGroupSync(); // <- barrier-divergence
#elif defined(TRIPS)
    for (uint i = id; i < 100; i += 64)
        GroupMemoryBarrierWithGroupSync(); // <- barrier-divergence
#elif defined(TWO)
    if (id < 32)
        GroupMemoryBarrierWithGroupSync(); // <- barrier-divergence
    else
        GroupMemoryBarrierWithGroupSync();
#else
    GroupMemoryBarrierWithGroupSync(); // <- barrier-divergence
#endif
    uint other = cells[63 - id];
    GroupMemoryBarrierWithGroupSync();
    result[group * 64 + id] = other;
}
