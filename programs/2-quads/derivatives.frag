#version 450
// A ring whose edges are a pixel wide at any size.
layout(location = 0) out vec4 color;

void main()
{
    vec2 p = gl_FragCoord.xy / 16 - 1;
    float radius = length(p);
    float dx = dFdxFine(radius);
    float dy = dFdyFine(radius);
    float pixel = abs(dx) + abs(dy) + 1e-3;
    float inside = 0.15 - abs(radius - 0.7);
    float ink = clamp(inside / pixel, 0, 1);
    color = vec4(ink * vec3(1, 0.7, 0.2), 1);
}
