#version 450
#extension GL_GOOGLE_include_directive : require
// The group fetches its pixels and their border
// once, and sums rows and then columns.
#include "blur.glsl"
shared vec4 tile[20][20];
shared vec4 rows[20][16];

void main()
{
    ivec2 corner = ivec2(gl_WorkGroupID) * 16;
    int id = int(gl_LocalInvocationIndex);
    for (int i = id; i < 20 * 20; i += 256) {
        ivec2 t = ivec2(i % 20, i / 20);
        tile[t.y][t.x] = fetch(corner + t - 2);
    }
    barrier();
    int x = id % 16, y = id / 16;
    for (int row = y; row < 20; row += 16) {
        vec4 across = vec4(0);
        for (int i = 0; i < 5; i++)
            across += tile[row][x + i];
        rows[row][x] = across;
    }
    barrier();
    vec4 sum = vec4(0);
    for (int i = 0; i < 5; i++)
        sum += rows[y + i][x];
    imageStore(blurred, corner + ivec2(x, y), sum / 25);
}
