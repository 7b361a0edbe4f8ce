// options: --groups 4,4 --arg 'first={size: 32x32}' --arg 'second={size: 32x32}'
// case: => clean
// case: -DIN_PLACE => error data-race
// case: -DHALVE => error data-race
// case: -DUNCLAMPED => error out-of-bounds
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform image2D first;
layout(binding = 1, rgba32f) uniform image2D second;

void main()
{
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), right = at + ivec2(1, 0);
#ifndef UNCLAMPED
    right = min(right, imageSize(first) - 1);
#endif
    vec4 sum = imageLoad(first, at) + imageLoad(first, right) + at.x; // <- data-race <- out-of-bounds
#if defined(IN_PLACE)
    imageStore(first, at, sum); // <- data-race
#elif defined(HALVE)
    imageStore(second, at / 2, sum); // <- data-race
#else
    imageStore(second, at, sum);
#endif
}
