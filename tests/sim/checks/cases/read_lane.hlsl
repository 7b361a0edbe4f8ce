// case: => clean
// case: -DAFTER_RETURN => error inactive-lane-read
RWStructuredBuffer<uint> result;

[numthreads(32, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    uint value;
    if (WaveIsFirstLane())
        InterlockedAdd(result[32], 1, value);
    value = WaveReadLaneFirst(value) + id;
    uint last = WaveReadLaneAt(value, 31);
    if (id >= 20)
        return;
#ifdef AFTER_RETURN
    last = WaveReadLaneAt(value * 2, 31);
#endif
    result[id] = last; // <- inactive-lane-read
}
