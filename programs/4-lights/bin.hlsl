// One thread for each cell lists the lights that reach it, in rising order.
#include "lights.h"

StructuredBuffer<Light> lights : register(t0);
RWStructuredBuffer<uint> lists : register(u0);
RWStructuredBuffer<uint> counts : register(u1);

[numthreads(64, 1, 1)]
void main(uint cell : SV_DispatchThreadID)
{
    if (cell >= GRID * GRID)
        return;
    uint at = cell * LIST_LENGTH;
    for (uint index = 0; index < LIGHTS; index++) {
        if (reachesCell(lights[index], cell))
            lists[at++] = index;
    }
    lists[at] = END;
    counts[cell] = at - cell * LIST_LENGTH;
}
