// Binning and the merge in OpenCL C, on the room's floor as seen from above.
#include "lights.h"

kernel void bin(global const Light *lights, global uint *lists)
{
    uint cell = get_global_id(0), at = cell * LIST_LENGTH;
    for (uint index = 0; index < LIGHTS; index++) {
        if (reachesCell(lights[index], cell))
            lists[at++] = index;
    }
    lists[at] = END;
}

kernel void light_floor(global const Light *lights, global const uint *lists,
                        write_only image2d_t picture)
{
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    float2 place = (convert_float2(pixel) + 0.5f) * (ROOM / get_global_size(0));
    Surface surface = tiledSurface((float3)(place.x, 0, place.y), (float3)(0, 1, 0));
    float3 sum = 0;
    uint at = cellAt(surface.position) * LIST_LENGTH;
    uint next = lists[at];
    while (next != END) {
        uint turn = sub_group_non_uniform_reduce_min(next);
        if (turn >= next) {
            sum += shade(surface, lights[turn]);
            next = lists[++at];
        }
    }
    write_imagef(picture, pixel, (float4)(expose(sum), 1));
}
