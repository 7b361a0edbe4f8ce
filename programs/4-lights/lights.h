// Lights, cells and surfaces, for both HLSL and OpenCL C. The room's floor is cut into GRID x GRID
// cells. Each cell has a rising list of the lights that reach it, closed by END.
#ifndef GRID
#define GRID 8
#endif
#define LIGHTS 48
#define LIST_LENGTH (LIGHTS + 1)
#define END 0xFFFFFFFF
#define ROOM 8.0f

#ifdef __OPENCL_VERSION__
#define FLOAT3(x, y, z) (float3)(x, y, z)
#define saturate(x) clamp(x, 0.0f, 1.0f)
#else
#define FLOAT3(x, y, z) float3(x, y, z)
#endif

typedef struct {
    float4 sphere; // centre and reach
    float4 color;  // and how glossy its highlight is
    float4 cone;   // direction, and the cosine at which it fades out
} Light;

typedef struct {
    float3 position, normal, albedo;
} Surface;

uint cellAt(float3 position)
{
    float scale = GRID / ROOM;
    uint x = (uint)clamp(position.x * scale, 0.0f, GRID - 1.0f);
    uint z = (uint)clamp(position.z * scale, 0.0f, GRID - 1.0f);
    return z * GRID + x;
}

bool reachesCell(Light light, uint cell)
{
    float size = ROOM / GRID, left = (cell % GRID) * size, front = (cell / GRID) * size;
    float x = light.sphere.x - clamp(light.sphere.x, left, left + size);
    float z = light.sphere.z - clamp(light.sphere.z, front, front + size);
    return x * x + z * z < light.sphere.w * light.sphere.w;
}

// Cushion-shaped tiles.
Surface tiledSurface(float3 position, float3 normal)
{
    float3 tile = position * 2.0f + normal * 0.5f;
    float3 within = (tile - floor(tile) - 0.5f) * (1.0f - normal * normal);
    float3 slope = within * within * within * 5.0f;
    Surface surface;
    surface.position = position;
    surface.normal = normalize(normal + slope);
    surface.albedo = FLOAT3(0.95f, 0.9f, 0.85f) * (1.0f - dot(slope, slope));
    return surface;
}

float3 shade(Surface surface, Light light)
{
    float3 to = light.sphere.xyz - surface.position;
    float fade = saturate(1.0f - dot(to, to) / (light.sphere.w * light.sphere.w));
    to = normalize(to);
    float spot = saturate(4.0f * (-dot(to, light.cone.xyz) - light.cone.w));
    float facing = saturate(dot(to, surface.normal));
    float gloss = facing * facing * facing * facing * light.color.w;
    return (surface.albedo * facing + gloss) * light.color.xyz * (fade * fade * spot);
}

float3 expose(float3 light)
{
    light += FLOAT3(0.004f, 0.005f, 0.009f);
    return sqrt(light / (light + 0.8f));
}
