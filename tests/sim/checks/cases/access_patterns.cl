// options: --global 64 --local 64 --arg 'in={count: 4096}'
// case: -DPITCH=33 -DSTRIDE=1 => no note
// case: -DPITCH=32 -DSTRIDE=1 => note bank-conflict
// case: -DPITCH=33 -DSTRIDE=64 => note uncoalesced
__kernel void gather(__global const float *in, __global float *out)
{
    __local float rows[64 * PITCH];
    uint id = get_local_id(0);
    rows[id * PITCH] = in[id * STRIDE]; // <- bank-conflict <- uncoalesced
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = rows[0];
}
