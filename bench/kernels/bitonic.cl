// Barriers and scattered local memory: each work-group of 256 sorts its own values.
__kernel void run(__global const float *input, __global float *result)
{
    __local float keys[256];
    uint me = get_local_id(0);
    keys[me] = input[get_global_id(0) % 65536];
    for (uint run = 2; run <= 256; run <<= 1) {
        for (uint gap = run >> 1; gap > 0; gap >>= 1) {
            barrier(CLK_LOCAL_MEM_FENCE);
            float mine = keys[me], other = keys[me ^ gap];
            bool takes_less = ((me & run) == 0) == ((me & gap) == 0);
            barrier(CLK_LOCAL_MEM_FENCE);
            keys[me] = takes_less ? fmin(mine, other) : fmax(mine, other);
        }
    }
    result[get_global_id(0)] = keys[me];
}
