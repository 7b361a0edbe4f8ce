// options: --global 64 --local 64
// case: => clean
// case: -DUSE_UNSET => error uninitialized
typedef struct {
    char kind;
    float distance;
    float3 normal;
} Hit;

Hit trace(uint id)
{
    Hit hit;
    hit.kind = id & 1;
    if (hit.kind)
        hit.distance = id;
    return hit;
}

__kernel void shade(__global float *out, __global Hit *hits, __global float4 *colours)
{
    __local Hit shared[64];
    uint id = get_local_id(0);
    Hit copies[2];
    copies[id & 1] = trace(id);
    shared[id] = copies[id & 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    Hit other = shared[63 - id];
    hits[id] = other;
    float4 colour, copy;
    colour.xy = (float2)(id, 1);
    colours[id] = copy = colour;
#ifdef USE_UNSET
    out[id] = other.distance; // <- uninitialized
#else
    out[id] = other.kind ? other.distance : (copy * 2).x;
#endif
}
