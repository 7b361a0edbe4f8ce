// Helpers beyond the edge of the target read past the end, and no pixel sees it.
// options: --target 5x5 --cover full --arg 'cells={count: 25}'
// case: => clean
#version 450
layout(binding = 0) readonly buffer Cells { float cells[]; };
layout(location = 0) out vec4 colour;

void main()
{
    colour = vec4(cells[int(gl_FragCoord.y) * 5 + int(gl_FragCoord.x)]);
}
