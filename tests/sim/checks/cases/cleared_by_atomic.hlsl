// case: -DKEPT=0 => clean
// case: -DKEPT=256 => error uninitialized
RWStructuredBuffer<uint> result;
groupshared uint bits[8];

[numthreads(64, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    if (id < 8)
        InterlockedAnd(bits[id], KEPT);
    GroupMemoryBarrierWithGroupSync();
    InterlockedOr(bits[id / 8], 1u << id % 8);
    GroupMemoryBarrierWithGroupSync();
    result[id] = bits[id % 8]; // <- uninitialized
}
