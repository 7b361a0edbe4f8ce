// options: --groups 4
// case: => clean
// case: -DNO_FIRST_BARRIER => error data-race
// case: -DNO_SECOND_BARRIER => error data-race
// case: -DNO_CLEAR => error uninitialized
StructuredBuffer<uint> input;
RWStructuredBuffer<uint> output;
groupshared uint bins[16];

[numthreads(128, 1, 1)]
void main(uint id : SV_GroupIndex, uint global : SV_DispatchThreadID)
{
#ifndef NO_CLEAR
    if (id < 16)
        bins[id] = 0; // <- data-race
#endif
#ifndef NO_FIRST_BARRIER
    GroupMemoryBarrierWithGroupSync();
#endif
    InterlockedAdd(bins[(input[global] + id) % 16], 1); // <- data-race
#ifndef NO_SECOND_BARRIER
    GroupMemoryBarrierWithGroupSync();
#endif
    if (id < 16)
        InterlockedAdd(output[id], bins[id]); // <- data-race <- uninitialized
}
