// options: --groups 3
// case: => clean
// case: -DEVERY_LANE => error hang spin-lock
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 96) in;
layout(binding = 0) buffer Out { uint totals[]; };
shared uint next, serving, total;

void main()
{
    if (gl_LocalInvocationIndex == 0u)
        next = serving = total = 0u;
    barrier();
#ifndef EVERY_LANE
    if (subgroupElect())
#endif
    {
        uint ticket = atomicAdd(next, 1u);
        while (atomicAdd(serving, 0u) != ticket) {} // <- hang
        total += ticket;
        memoryBarrierShared();
        atomicAdd(serving, 1u);
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u)
        totals[gl_WorkGroupID.x] = total;
}
