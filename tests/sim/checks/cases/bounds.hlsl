// options: --arg 'input={count: 50}' --arg 'result={count: 64}'
// case: => clean
// case: --fast => clean
// case: -DLIMIT=51 => warning out-of-bounds
// case: -DLIMIT=51 --fast => warning out-of-bounds
// case: -DFIRST=0 => error out-of-bounds
#ifndef LIMIT
#define LIMIT 50
#endif
#ifndef FIRST
#define FIRST 1
#endif
StructuredBuffer<float2> input;
RWStructuredBuffer<float> result;
groupshared float cells[64];

[numthreads(64, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    float value = id < LIMIT ? length(input[id]) * 2 : 0; // <- out-of-bounds
    if (id < 50 && input[id].x > 0.5)
        value += 1;
    if (id >= 50 || input[id].y > 0.5)
        value += 2;
    cells[id] = value;
    GroupMemoryBarrierWithGroupSync();
    result[id] = id >= FIRST ? cells[id - 1] : 0; // <- out-of-bounds
}
