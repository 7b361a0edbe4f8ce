// Sums each row of a 64x64 table. There are 64 groups, but the first two do all the work,
// and their lanes walk down the rows side by side, 64 elements apart.
//
// Task: give the same sums in at most 200 memory transactions.
// Hint: let a whole group work on one row.
StructuredBuffer<uint> table : register(t0);
RWStructuredBuffer<uint> sums : register(u0);

[numthreads(32, 1, 1)]
void main(uint row : SV_DispatchThreadID)
{
    if (row >= 64)
        return;
    uint sum = 0;
    for (uint column = 0; column < 64; column++)
        sum += table[row * 64 + column];
    sums[row] = sum;
}
