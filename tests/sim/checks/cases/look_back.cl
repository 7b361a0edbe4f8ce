// options: --groups 600 --local 64 --arg 'flags={type: uint, count: 601}'
// case: => clean
// case: --seed 5 => clean
// case: --fast => clean
// case: -DFLAG_FIRST => error data-race
__kernel void scan(__global const uint *in, __global uint *out, __global uint *flags,
                   __global uint *aggregates, __global uint *prefixes)
{
    __local uint tile, base;
    uint id = get_local_id(0);
    if (id == 0)
        tile = atomic_inc(&flags[600]);
    barrier(CLK_LOCAL_MEM_FENCE);
    uint sum = work_group_scan_inclusive_add(in[tile * 64 + id]);
    if (id == 63) {
        aggregates[tile] = sum;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        atomic_xchg(&flags[tile], 1);
        uint before = 0;
        for (int other = tile - 1; other >= 0;) {
            uint flag = atomic_or(&flags[other], 0);
            if (flag == 2) {
                before += prefixes[other]; // <- data-race
                break;
            }
            if (flag == 1)
                before += aggregates[other--];
        }
#ifdef FLAG_FIRST
        atomic_xchg(&flags[tile], 2);
#endif
        prefixes[tile] = before + sum; // <- data-race
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        atomic_xchg(&flags[tile], 2);
        base = before;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[tile * 64 + id] = base + sum;
}
