// case: => warning data-race
// case: -DSUBGROUP_BARRIER => clean
// case: --wave 16 => error data-race
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Out { uint total; };
shared uint cells[32];

void main()
{
    uint id = gl_LocalInvocationIndex;
    cells[id] = id; // <- data-race
    for (uint step = 16u; step > 0u; step /= 2u) {
#ifdef SUBGROUP_BARRIER
        subgroupBarrier();
#endif
        if (id < step)
            cells[id] += cells[id + step]; // <- data-race
    }
    if (id == 0u)
        total = cells[0];
}
