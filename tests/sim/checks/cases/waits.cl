// options: --global 128 --local 64
// case: -DWRITER=32 => clean
// case: -DWRITER=1 => error hang spin-lock
// case: -DWRITER=1 --fast => error hang spin-lock
// case: -DWRITER=32 -DLATE => error hang no-progress
__kernel void hand_over(__global uint *out)
{
    __local volatile uint flag;
    __local uint payload;
    uint id = get_local_id(0);
    if (id == 0)
        flag = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0) {
        while (flag == 0) // <- hang
            ;
        out[get_group_id(0)] = payload;
    }
#ifdef LATE
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    if (id == WRITER) {
        payload = 7;
        mem_fence(CLK_LOCAL_MEM_FENCE);
        flag = 1;
    }
}
