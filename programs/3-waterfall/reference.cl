// The picture of scene.yaml, worked out pixel by pixel with no textures and no waves. `check` uses
// it on devices that cannot index an array of textures.
constant float4 colors[] = {{0.8f, 0.4f, 0, 1}, {0.4f, 0.8f, 1, 1}, {0, 0.6f, 0.4f, 1},
                            {1, 0.8f, 0.2f, 1}, {0, 0.4f, 0.8f, 1}, {0.8f, 0.4f, 0.6f, 1}};
constant float2 corners[] = {{23.5f, 1}, {46.75f, 30.25f}, {1.5f, 45}};

bool covered(float2 pixel)
{
    for (int i = 0; i < 3; i++) {
        float2 edge = corners[(i + 1) % 3] - corners[i], to = pixel - corners[i];
        if (edge.x * to.y < edge.y * to.x)
            return false;
    }
    return true;
}

kernel void picture(global float4 *target)
{
    uint x = get_global_id(0), y = get_global_id(1);
    float2 pixel = (float2)(x, y) + 0.5f;
#ifdef ONE_MATERIAL
    float4 color = colors[ONE_MATERIAL];
#else
    float4 color = colors[(uint)((pixel.x + 0.5f * pixel.y) / 3) % 6];
#endif
    if ((x / 4 + y / 4) % 2)
        color.xyz *= 0.75f;
    target[y * get_global_size(0) + x] = covered(pixel) ? color : (float4)(0.06f, 0.07f, 0.09f, 1);
}
