// Each lane walks the list of its own cell.
#include "resources.hlsli"

float4 main(float3 world : WORLD, float3 normal : NORMAL) : SV_Target
{
    Surface surface = tiledSurface(world, normal);
    uint cell = cellAt(world);
    float3 sum = 0;
    uint at = cell * LIST_LENGTH;
    uint next = lists[at];
    while (next != END) {
        Light light = lights[next];
        sum += shade(surface, light);
        next = lists[++at];
    }
    return float4(expose(sum), 1);
}
