// Sorts by one bit at a time, lowest first.
kernel void sort(global uint *keys)
{
    local uint board[32];
    uint id = get_local_id(0);
    uint key = keys[id];
    for (uint bit = 0; bit < 5; bit++) {
        uint one = key >> bit & 1;
        uint ahead = work_group_scan_exclusive_add(one);
        uint zeros = work_group_reduce_add(1 - one);
        if (one)
            board[zeros + ahead] = key;
        else
            board[id - ahead] = key;
        barrier(CLK_LOCAL_MEM_FENCE);
        key = board[id];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    keys[id] = key;
}
