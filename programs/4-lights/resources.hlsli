#include "lights.h"

StructuredBuffer<Light> lights : register(t0);
StructuredBuffer<uint> lists : register(t1);

float3 shadeCell(Surface surface, uint cell)
{
    float3 sum = 0;
    uint at = cell * LIST_LENGTH;
    for (uint index = lists[at]; index != END; index = lists[++at])
        sum += shade(surface, lights[index]);
    return sum;
}
