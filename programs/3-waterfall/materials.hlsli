// A surface made of stripes of different materials, each with its own texture.
#define MATERIALS 6

Texture2D textures[MATERIALS] : register(t0);
SamplerState tiled : register(s0);

uint materialAt(float2 pixel)
{
    return (uint)((pixel.x + 0.5 * pixel.y) / 3) % MATERIALS;
}
