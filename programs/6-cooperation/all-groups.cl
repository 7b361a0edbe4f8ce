// Each group posts a number, then reads that
// of the group at the other end of the grid.

// Broken: waits for groups that cannot start.
kernel void one_pass(global uint *posted,
                     global uint *read,
                     global uint *arrived)
{
    uint group = get_group_id(0);
    uint groups = get_num_groups(0);
    if (get_local_id(0) == 0) {
        posted[group] = group;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        atomic_inc(arrived);
        while (atomic_add(arrived, 0) < groups)
            continue;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        read[group] = posted[groups - 1 - group];
}

kernel void post(global uint *posted)
{
    uint group = get_group_id(0);
    if (get_local_id(0) == 0)
        posted[group] = group;
}

kernel void collect(global const uint *posted,
                    global uint *read)
{
    uint group = get_group_id(0);
    uint last = get_num_groups(0) - 1;
    if (get_local_id(0) == 0)
        read[group] = posted[last - group];
}
