// options: --groups 4 --arg 'depth={count: 4, fill: 1000}'
// case: => clean
// case: -DPLAIN_STORE => error data-race
// case: -DADD => error data-race
RWStructuredBuffer<uint> depth;

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    uint z = id * 37 % 255;
    if (z < depth[id & 3]) // <- data-race
#if defined(PLAIN_STORE)
        depth[id & 3] = z; // <- data-race
#elif defined(ADD)
        InterlockedAdd(depth[id & 3], z); // <- data-race
#else
        InterlockedMin(depth[id & 3], z);
#endif
}
