// Appends the multiples of 3 to a list, in any order. Broken: lanes take the same place.
//
// Task: mend the race, with at most one atomic on `count` for each of the four groups.
// Hint: hand out places within the group first, from a counter in shared memory.
StructuredBuffer<uint> numbers : register(t0);
RWStructuredBuffer<uint> kept : register(u0);
RWStructuredBuffer<uint> count : register(u1);

[numthreads(256, 1, 1)]
void main(uint i : SV_DispatchThreadID)
{
    uint n = numbers[i];
    if (n % 3 == 0)
        kept[count[0]++] = n;
}
