// Dense arithmetic on values that all lanes share: the pull of 32 bodies on each work-item.
__kernel void run(__global const float *input, __global float *result)
{
    __local float4 bodies[32];
    uint id = get_global_id(0), me = get_local_id(0);
    if (me < 32)
        bodies[me] = vload4((get_group_id(0) * 32 + me) % 16384, input);
    barrier(CLK_LOCAL_MEM_FENCE);
    float3 place = vload3(id % 21000, input), pull = 0;
    for (int i = 0; i < 32; i++) {
        float3 way = bodies[i].xyz - place;
        float nearness = rsqrt(dot(way, way) + 0.05f);
        pull += way * (bodies[i].w * nearness * nearness * nearness);
    }
    result[id] = length(pull);
}
