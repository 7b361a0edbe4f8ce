// Many waves lie in a single cell, and need no merge at all.
#include "resources.hlsli"

float4 main(float3 world : WORLD, float3 normal : NORMAL) : SV_Target
{
    Surface surface = tiledSurface(world, normal);
    uint cell = cellAt(world);
    float3 sum = 0;
    uint first = WaveReadLaneFirst(cell);
    if (WaveActiveAllTrue(cell == first)) {
        sum = shadeCell(surface, first);
    } else {
        uint at = cell * LIST_LENGTH;
        uint next = lists[at];
        while (next != END) {
            uint turn = WaveActiveMin(next);
            if (turn >= next) {
                Light light = lights[min(turn, LIGHTS - 1)];
                sum += shade(surface, light);
                next = lists[++at];
            }
        }
    }
    return float4(expose(sum), 1);
}
