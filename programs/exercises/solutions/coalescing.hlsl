// A group for each row, and neighbouring lanes on neighbouring columns.
StructuredBuffer<uint> table : register(t0);
RWStructuredBuffer<uint> sums : register(u0);

[numthreads(32, 1, 1)]
void main(uint row : SV_GroupID, uint id : SV_GroupIndex)
{
    uint sum = 0;
    for (uint column = id; column < 64; column += 32)
        sum += table[row * 64 + column];
    sum = WaveActiveSum(sum);
    // An atomic, because narrow waves would split the group.
    if (WaveIsFirstLane())
        InterlockedAdd(sums[row], sum);
}
