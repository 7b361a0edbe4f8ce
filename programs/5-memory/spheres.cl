// A ray for each pixel, tried on every sphere.
#define SPHERES 8

typedef struct {
    float4 ball; // centre and radius
    float4 color;
} Sphere;

kernel void trace(constant Sphere *spheres,
                  write_only image2d_t picture)
{
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    float2 p = (convert_float2(pixel) - 31.5f) / 64;
    float3 ray = normalize((float3)(p.x, -p.y, 1));
    float3 color = (float3)(0.06f, 0.07f, 0.12f);
    float nearest = INFINITY;
    for (uint i = 0; i < SPHERES; i++) {
#ifdef STAGGERED
        uint which = (i + pixel.x) % SPHERES;
#else
        uint which = i;
#endif
        float4 ball = spheres[which].ball;
        float along = dot(ball.xyz, ray);
        float3 miss = ball.xyz - along * ray;
        float gap = ball.w * ball.w - dot(miss, miss);
        float hit = along - sqrt(fmax(gap, 0));
        if (gap > 0 && hit < nearest) {
            nearest = hit;
            float3 normal = (hit * ray - ball.xyz) / ball.w;
            float sun = dot(normal, (float3)(-0.48f, 0.6f, -0.64f));
            color = spheres[which].color.xyz * (0.2f + 0.8f * fmax(sun, 0));
        }
    }
    write_imagef(picture, pixel, (float4)(color, 1));
}
