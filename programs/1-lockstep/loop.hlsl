// How many binary digits has each number?
StructuredBuffer<uint> numbers : register(t0);
RWStructuredBuffer<uint> lengths : register(u0);

[numthreads(32, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    uint n = numbers[id];
    uint digits = 0;
    while (n != 0) {
        n /= 2;
        digits++;
    }
    lengths[id] = digits;
}
