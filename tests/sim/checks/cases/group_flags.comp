// A whole group writes, and one invocation raises a plain flag for it.
// options: --groups 6
// case: => clean
// case: -DNO_BARRIER => error data-race
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) coherent buffer Rows { uint rows[]; };
layout(binding = 1) volatile coherent buffer Flags { uint flags[]; };

void main()
{
    uint group = gl_WorkGroupID.x, id = gl_LocalInvocationIndex, above = 0u;
    if (group > 0u) {
        while (flags[group - 1u] == 0u) {}
        memoryBarrierBuffer();
        above = rows[group * 64u - 1u - id]; // <- data-race
    }
    rows[group * 64u + id] = above + 1u; // <- data-race
    memoryBarrierBuffer();
#ifndef NO_BARRIER
    barrier();
#endif
    if (id == 0u)
        flags[group] = 1u;
}
