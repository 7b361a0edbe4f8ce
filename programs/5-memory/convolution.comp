#version 450
#extension GL_GOOGLE_include_directive : require
// Each pixel fetches its own window.
#include "blur.glsl"
layout(binding = 2) readonly buffer Kernel { float weights[25]; };

void main()
{
    ivec2 p = ivec2(gl_GlobalInvocationID);
    vec4 sum = vec4(0);
    for (int i = 0; i < 25; i++) {
        ivec2 tap = ivec2(i % 5, i / 5) - 2;
        sum += weights[i] * fetch(p + tap);
    }
    imageStore(blurred, p, sum);
}
