// The merge from the other end. Lights are numbered from 1 here, so that 0 can end the list.
#include "resources.hlsli"

float4 main(float3 world : WORLD, float3 normal : NORMAL) : SV_Target
{
    Surface surface = tiledSurface(world, normal);
    uint cell = cellAt(world);
    float3 sum = 0;
    uint first = cell * LIST_LENGTH, at = first;
    while (lists[at] != END)
        at++;
    uint next = at > first ? lists[--at] + 1 : 0;
    while (next != 0) {
        uint turn = WaveActiveMax(next);
        if (turn <= next) {
            Light light = lights[max(turn, 1) - 1];
            sum += shade(surface, light);
            next = at > first ? lists[--at] + 1 : 0;
        }
    }
    return float4(expose(sum), 1);
}
