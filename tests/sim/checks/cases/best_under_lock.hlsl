// The guarded data is coherent, is stored after a fence and decides a branch, just as a flag does.
// options: --groups 4 --arg 'lock={count: 1}' --arg 'best={count: 2}'
// case: -DTAKEN=1 => clean
// case: -DTAKEN=0 => error data-race
globallycoherent RWStructuredBuffer<uint> lock, best;

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID)
{
    uint was = 1;
    while (was)
        InterlockedCompareExchange(lock[0], 0, TAKEN, was);
    DeviceMemoryBarrier();
    if (group + 1 > best[0]) // <- data-race
        best[0] = group + 1; // <- data-race
    DeviceMemoryBarrier();
    InterlockedExchange(lock[0], 0, was);
}
