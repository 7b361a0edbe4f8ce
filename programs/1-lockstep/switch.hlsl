// A calculator with one operation in each lane.
StructuredBuffer<uint> codes : register(t0);
RWStructuredBuffer<int> numbers : register(u0);

[numthreads(32, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    uint code = codes[id];
    int x = numbers[id];
    switch (code) {
    case 0: x += 100; break;
    case 1: x *= x; break;
    case 2: x = -x; // falls through
    case 3: x *= 2; break;
    }
    numbers[id] = x;
}
