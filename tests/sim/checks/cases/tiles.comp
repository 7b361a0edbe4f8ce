// options: --groups 2,2
// case: => clean
// case: -DONE_BARRIER => error data-race
// case: -DSHORT_TILE => error out-of-bounds
#version 450
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) readonly buffer In { vec4 source[]; };
layout(binding = 1) writeonly buffer Out { vec4 result[]; };
shared vec4 tile[16][17];

void main()
{
    uvec2 at = gl_LocalInvocationID.xy;
    vec4 sum = vec4(0);
    for (uint pass = 0u; pass < 3u; pass++) {
        tile[at.y][at.x] = source[pass * 256u + gl_LocalInvocationIndex] + pass; // <- data-race
        barrier();
        sum += tile[at.x][at.y]; // <- data-race
#ifdef SHORT_TILE
        sum += tile[at.x + 1u][at.y]; // <- out-of-bounds
#endif
#ifndef ONE_BARRIER
        barrier();
#endif
    }
    result[gl_GlobalInvocationID.y * 32u + gl_GlobalInvocationID.x] = sum;
}
