// An ocean after Tessendorf: random waves with a Phillips spectrum, summed by a 2D inverse FFT.
#include "fft.h"

#define PATCH 128.0f // metres
#define GRAVITY 9.81f

float uniform(uint seed)
{
    seed = (seed ^ seed >> 16) * 0x7FEB352D;
    seed = (seed ^ seed >> 15) * 0x846CA68B;
    return (((seed ^ seed >> 16) >> 8) + 1) / 16777216.0f;
}

// The upper half of the indices stands for negative frequencies.
float2 wave_vector(uint2 index)
{
    return convert_float2(convert_int2((index + SIZE / 2) % SIZE) - SIZE / 2) * (2 * M_PI_F / PATCH);
}

float phillips(float2 k, float2 wind)
{
    float k2 = fmax(dot(k, k), 1e-6f), longest = dot(wind, wind) / GRAVITY;
    float along = dot(k, normalize(wind));
    return 4e-6f * exp(-1 / (k2 * longest * longest) - 0.03f * k2) * along * along / (k2 * k2 * k2);
}

// The complex amplitude of one travelling wave: Gaussian, and turning with time.
float2 amplitude(uint2 index, float2 wind, float time)
{
    float2 k = wave_vector(index);
    uint seed = 2 * (index.y * SIZE + index.x);
    float size = sqrt(-log(uniform(seed)) * phillips(k, wind));
    return size * turn(2 * M_PI_F * uniform(seed + 1) + sqrt(GRAVITY * length(k)) * time);
}

kernel void make_spectrum(global float2 *spectrum, float2 wind, float time)
{
    uint2 index = (uint2)(get_global_id(0), get_global_id(1));
    float2 value = amplitude(index, wind, time);
#ifndef NOT_HERMITIAN
    float2 opposite = amplitude((SIZE - index) % SIZE, wind, time);
    value += (float2)(opposite.x, -opposite.y);
#endif
    spectrum[index.y * SIZE + index.x] = value;
}

float2 inverse_fft(local float2 *points, float2 mine, uint id)
{
    for (uint span = 1; span < SIZE; span *= 2)
        mine = butterfly(mine, exchange(points, mine, id, id ^ span), id, span, 1);
    return mine;
}

kernel void transform_rows(global const float2 *spectrum, global float2 *rows)
{
    local float2 points[SIZE];
    uint id = get_local_id(0), row = get_group_id(0);
    rows[row * SIZE + id] = inverse_fft(points, spectrum[row * SIZE + bit_reversed(id)], id);
}

kernel void transform_columns(global const float2 *rows, global float *height, global float *imaginary)
{
    local float2 points[SIZE];
    uint id = get_local_id(0), column = get_group_id(0);
    float2 value = inverse_fft(points, rows[bit_reversed(id) * SIZE + column], id);
    height[id * SIZE + column] = value.x;
    imaginary[id * SIZE + column] = value.y;
}

float height_at(global const float *height, float2 metres)
{
    float2 place = metres * (SIZE / PATCH), corner = floor(place), share = place - corner;
    int2 a = convert_int2(corner) & (SIZE - 1), b = (a + 1) & (SIZE - 1);
    return mix(mix(height[a.y * SIZE + a.x], height[a.y * SIZE + b.x], share.x),
               mix(height[b.y * SIZE + a.x], height[b.y * SIZE + b.x], share.x), share.y);
}

float3 sky(float3 direction)
{
    float sun = fmax(dot(direction, normalize((float3)(0.3f, 0.25f, 1))), 0);
    float3 air = mix((float3)(0.85f, 0.8f, 0.75f), (float3)(0.15f, 0.35f, 0.7f), sqrt(fabs(direction.y)));
    return air + (float3)(1, 0.7f, 0.35f) * (0.3f * pown(sun, 12) + 3 * pown(sun, 300));
}

kernel void shade(global const float *height, write_only image2d_t picture)
{
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    float2 screen = (convert_float2(pixel) + 0.5f) / get_global_size(0);
    float3 ray = normalize((float3)(screen.x - 0.5f, 0.12f - screen.y, 0.8f)), color = sky(ray);
    if (ray.y < -0.01f) {
        float distance = -14 / ray.y;
        float2 place = ray.xz * distance;
        float here = height_at(height, place);
        float3 normal = normalize((float3)(here - height_at(height, place + (float2)(0.5f, 0)), 0.5f,
                                           here - height_at(height, place + (float2)(0, 0.5f))));
        float facing = clamp(-dot(ray, normal), 0.0f, 1.0f), fresnel = 0.04f + 0.96f * pown(1 - facing, 5);
        float3 water = (float3)(0.01f, 0.09f, 0.16f) + (float3)(0, 0.03f, 0.025f) * here;
        color = mix(color, mix(water, sky(ray + 2 * facing * normal), fresnel), exp(-distance / 500));
    }
    write_imagef(picture, pixel, (float4)(sqrt(clamp(color, 0.0f, 1.0f)), 1));
}
