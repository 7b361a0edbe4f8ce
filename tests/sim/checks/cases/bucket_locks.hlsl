// options: --groups 4 --arg 'locks={count: 8}' --arg 'sums={count: 8}'
// case: => clean
// case: --wave 64 => clean
// case: -DNAIVE => error hang spin-lock
// case: -DWRONG_LOCK => error data-race
globallycoherent RWStructuredBuffer<uint> locks;
globallycoherent RWStructuredBuffer<float> sums;

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint group : SV_GroupID)
{
    uint bucket = id * 7 % 8, lock = bucket, was;
#ifdef WRONG_LOCK
    lock = group;
#endif
#ifdef NAIVE
    do { // <- hang
        InterlockedCompareExchange(locks[lock], 0, 1, was);
    } while (was != 0);
    sums[bucket] += 1;
    InterlockedExchange(locks[lock], 0, was);
#else
    bool done = false;
    [allow_uav_condition] while (!done) {
        InterlockedCompareExchange(locks[lock], 0, 1, was);
        if (was == 0) {
            sums[bucket] += 1; // <- data-race
            DeviceMemoryBarrier();
            InterlockedExchange(locks[lock], 0, was);
            done = true;
        }
    }
#endif
}
