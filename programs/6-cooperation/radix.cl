// Sorts by one bit at a time, lowest first.
kernel void sort(global uint *keys)
{
    local uint board[32], votes;
    uint id = get_local_id(0);
    uint key = keys[id];
    uint earlier = (1u << id) - 1;
    for (uint bit = 0; bit < 5; bit++) {
        if (id == 0)
            votes = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        uint one = key >> bit & 1;
        atomic_or(&votes, one << id);
        barrier(CLK_LOCAL_MEM_FENCE);
        uint ahead = popcount(votes & earlier);
        if (one)
            board[popcount(~votes) + ahead] = key;
        else
            board[id - ahead] = key;
        barrier(CLK_LOCAL_MEM_FENCE);
        key = board[id];
    }
    keys[id] = key;
}
