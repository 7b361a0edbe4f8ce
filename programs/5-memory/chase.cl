// Follows links, so each load needs the last.
// The tile is larger than it need be: its size
// sets how many groups fit on a compute unit.
kernel void chase(global const uint *next,
                  global uint *ends,
                  local uint *tile)
{
    uint id = get_local_id(0);
    uint at = get_global_id(0);
    for (int i = 0; i < 4; i++)
        at = next[at];
    tile[id] = at;
    barrier(CLK_LOCAL_MEM_FENCE);
    ends[get_global_id(0)] = tile[id ^ 1];
}
