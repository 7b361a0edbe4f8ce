// The writer waits for the readers, but one of them does not sign off.
// options: --global 5 --local 1 --arg 'state={count: 2}'
// case: -DSILENT=-1 => clean
// case: -DSILENT=0 => error data-race
// case: -DSILENT=1 => error data-race
// case: -DSILENT=2 => error data-race
// case: -DSILENT=3 => error data-race
__kernel void recycle(__global int *state, __global int *out)
{
    int group = get_group_id(0);
    if (group == 4) {
        while (atomic_add(&state[0], 0) < 4 - (SILENT >= 0))
            ;
        state[1] = 5; // <- data-race
        return;
    }
    for (int i = 0; i < 30 * group; i++)
        out[8 + group] += i;
    out[group] = state[1]; // <- data-race
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    if (group != SILENT)
        atomic_inc(&state[0]);
}
