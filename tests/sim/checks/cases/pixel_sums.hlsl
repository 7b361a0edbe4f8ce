// The helpers past the target's edge read the first element of the next row.
// options: --target 9x9 --cover full --arg 'sums={count: 128}'
// case: => clean
// case: --wave 64 => clean
// case: -DHALVED => error data-race
// case: -DSHARED --target 3x3 => error data-race
RWStructuredBuffer<float> sums;

float4 main(float4 position : SV_Position) : SV_Target
{
    uint2 pixel = (uint2)position.xy;
#if defined(HALVED)
    pixel.x /= 2;
#elif defined(SHARED)
    pixel = 0;
#endif
    sums[pixel.y * 9 + pixel.x] += 1; // <- data-race
    return 1;
}
