// GLSL's discard ends the lane, unlike HLSL's.
// case: => clean
// case: -DLATE => warning divergent-derivative
#version 450
layout(binding = 0) uniform sampler2D albedo;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main()
{
    colour = texture(albedo, uv);
    if (int(gl_FragCoord.x) % 3 == 0)
        discard;
#ifdef LATE
    colour *= texture(albedo, uv * 2.0); // <- divergent-derivative
#endif
}
