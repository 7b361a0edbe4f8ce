// Thousands of atomics lie between the two accesses.
// options: --global 5000 --local 1 --arg 'length={count: 1}'
// case: -DSOURCE=before => clean
// case: -DSOURCE=after => error data-race
__kernel void append(__global int *length, __global int *before, __global int *after)
{
    before[get_global_id(0)] = 1;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    int slot = atomic_inc(length);
    after[slot] = 1;
    if (slot == 4999)
        after[5000] = SOURCE[3]; // <- data-race
}
