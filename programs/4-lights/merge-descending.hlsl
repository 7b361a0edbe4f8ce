// The merge from the other end.
#include "resources.hlsli"

StructuredBuffer<uint> counts : register(t2);

float4 main(float3 world : WORLD, float3 normal : NORMAL) : SV_Target
{
    Surface surface = tiledSurface(world, normal);
    uint cell = cellAt(world);
    float3 sum = 0;
    uint left = counts[cell];
    while (left > 0) {
        uint next = lists[cell * LIST_LENGTH + left - 1];
        uint turn = WaveActiveMax(next);
        if (turn <= next) {
            Light light = lights[turn];
            sum += shade(surface, light);
            left--;
        }
    }
    return float4(expose(sum), 1);
}
