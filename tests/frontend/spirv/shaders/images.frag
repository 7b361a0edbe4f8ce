#version 450
// Each way of reading each kind of image.
layout(binding = 0) uniform sampler2D flat_image;
layout(binding = 1) uniform sampler2DArray layers;
layout(binding = 2) uniform sampler3D volume;
layout(binding = 3) uniform samplerCube cube;
layout(binding = 4) uniform sampler1D strip;
layout(binding = 5) uniform sampler2DShadow shadow;
layout(binding = 6) uniform isampler2D integers;
layout(binding = 7) uniform texture2D apart;
layout(binding = 8) uniform sampler its_sampler;
layout(binding = 9) uniform samplerBuffer texels;
layout(binding = 10, r32ui) uniform uimage2D counts;
layout(binding = 11) buffer Result { vec4 result[]; };
layout(location = 0) out vec4 color;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 uv = gl_FragCoord.xy / 97 + 0.11;
    int o = 24 * (pixel.y * 8 + pixel.x);
    result[o++] = texture(flat_image, uv);
    result[o++] = texture(flat_image, uv, -1);
    result[o++] = textureLod(flat_image, uv, 2);
    result[o++] = textureGrad(flat_image, uv, vec2(0.125, 0), vec2(0, 0.125));
    result[o++] = textureOffset(flat_image, uv, ivec2(3, -2));
    result[o++] = textureProj(flat_image, vec3(uv * 2, 2));
    result[o++] = textureGather(flat_image, uv, 1);
    result[o++] = textureGatherOffset(flat_image, uv, ivec2(1, 2), 2);
    result[o++] = textureGatherOffsets(flat_image, uv, ivec2[](ivec2(0), ivec2(3, 0), ivec2(0, 5), ivec2(-2, 1)));
    result[o++] = texelFetch(flat_image, pixel, 1);
    result[o++] = texelFetchOffset(flat_image, pixel, 0, ivec2(2, 1));
    result[o++] = texture(layers, vec3(uv, pixel.x % 3));
    result[o++] = textureLod(volume, vec3(uv, 0.4), 0);
    result[o++] = textureLod(cube, vec3(uv, pixel.y % 2 == 0 ? 1 : -1), 0);
    result[o++] = texture(strip, uv.x);
    result[o++] = vec4(texture(shadow, vec3(uv, 0.5)), textureProj(shadow, vec4(uv, 0.5, 1) * 2), 0, 0);
    result[o++] = textureGather(shadow, uv, 0.5);
    result[o++] = vec4(texelFetch(integers, pixel, 0));
    result[o++] = texture(sampler2D(apart, its_sampler), uv);
    result[o++] = texelFetch(texels, pixel.x);
    result[o++] = vec4(textureSize(layers, 1), textureQueryLevels(flat_image));
    result[o++] = vec4(textureSize(cube, 0), imageSize(counts));
    imageAtomicAdd(counts, pixel / 2, uint(pixel.x));
    color = vec4(dFdxFine(uv.x * uv.y), dFdyFine(uv.x * uv.y), fwidth(uv)) * 50;
}
