// options: --local 256 --arg 'arrived={type: uint, count: 1}'
// case: --groups 8 => clean
// case: --groups 8 --fast => clean
// case: --groups 4096 => error hang residency
// case: --groups 4096 --fast => error hang residency
// case: --groups 8 -DTOO_MANY => error hang no-progress
__kernel void swap(__global uint *arrived, __global uint *data, __global uint *out)
{
    uint id = get_global_id(0), wanted = get_num_groups(0);
#ifdef TOO_MANY
    wanted++;
#endif
    data[id] = id;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        atomic_inc(arrived);
        while (atomic_add(arrived, 0) < wanted) // <- hang
            ;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = data[get_global_size(0) - 1 - id];
}
