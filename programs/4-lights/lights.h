// Lights, cells and surfaces, for both HLSL and OpenCL C. The room's floor is cut into GRID x GRID
// cells. Each cell has a rising list of the lights that reach it, closed by END.
#ifndef GRID
#define GRID 4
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
#define fabs abs
#endif

typedef struct {
    float4 sphere;         // centre and reach
    float4 diffuse, gloss; // colours; w is unused
    float4 u, v, w;        // rows of its projection: it shines where |u| and |v| are below w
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
    float3 rim = within * within;
    Surface surface;
    surface.position = position;
    surface.normal = normalize(normal + within * rim * (0.25f - rim) * 70.0f);
    surface.albedo = FLOAT3(0.95f, 0.9f, 0.85f) * (1.0f - 7.0f * dot(rim, rim));
    return surface;
}

float project(float4 row, float3 position)
{
    return mad(row.x, position.x, mad(row.y, position.y, mad(row.z, position.z, row.w)));
}

float3 shade(Surface surface, Light light)
{
    float3 at = surface.position, to = light.sphere.xyz - at;
    float fade = saturate(1.0f - dot(to, to) / (light.sphere.w * light.sphere.w));
    float off_axis = max(fabs(project(light.u, at)), fabs(project(light.v, at)));
    float spot = saturate(project(light.w, at) - off_axis);
    float facing = saturate(dot(normalize(to), surface.normal));
    float3 color =
        light.diffuse.xyz * surface.albedo + light.gloss.xyz * (facing * facing * facing);
    return color * (facing * fade * fade * spot);
}

float3 expose(float3 light)
{
    light += FLOAT3(0.004f, 0.005f, 0.009f);
    return sqrt(light / (light + 0.8f));
}
