// Arithmetic, a divergent branch, LDS, barriers and a store in every round, so that each part of a
// snapshot keeps changing.
kernel void stir(global uint *data, int rounds)
{
    local uint shared[256];
    uint id = get_global_id(0), place = get_local_id(0);
    uint value = data[id] + id;
    for (int round = 0; round < rounds; round++) {
        value = value * 1664525u + 1013904223u;
        if (value & 0x10000)
            value ^= value >> 13;
        shared[place] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        value += shared[place ^ 33];
        barrier(CLK_LOCAL_MEM_FENCE);
        data[id] = value;
    }
}
