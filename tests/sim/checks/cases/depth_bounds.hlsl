// One barrier is missing for two variables.
// case: => clean
// case: -DNO_BARRIER => error data-race
RWStructuredBuffer<uint> result;
groupshared uint nearest, farthest;

[numthreads(128, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    nearest = 1000;
    farthest = 0;
    GroupMemoryBarrierWithGroupSync();
    InterlockedMin(nearest, 128 - id); // <- data-race
    InterlockedMax(farthest, id);
#ifndef NO_BARRIER
    GroupMemoryBarrierWithGroupSync();
#endif
    result[id] = farthest - nearest; // <- data-race
}
