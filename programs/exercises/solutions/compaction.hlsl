// Places are handed out within the group, and one work-item reserves room for them all.
StructuredBuffer<uint> numbers : register(t0);
RWStructuredBuffer<uint> kept : register(u0);
RWStructuredBuffer<uint> count : register(u1);
groupshared uint taken, first;

[numthreads(256, 1, 1)]
void main(uint i : SV_DispatchThreadID, uint id : SV_GroupIndex)
{
    if (id == 0)
        taken = 0;
    GroupMemoryBarrierWithGroupSync();
    uint n = numbers[i], place = 0;
    bool keep = n % 3 == 0;
    if (keep)
        InterlockedAdd(taken, 1, place);
    GroupMemoryBarrierWithGroupSync();
    if (id == 0)
        InterlockedAdd(count[0], taken, first);
    GroupMemoryBarrierWithGroupSync();
    if (keep)
        kept[first + place] = n;
}
