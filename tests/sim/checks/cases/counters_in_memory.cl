// Loops whose registers repeat, while the memory that ends them moves on.
// options: --global 64 --local 64 --arg 'out={type: uint, count: 128}'
// case: => clean
// case: --fast => clean
__kernel void count(__global volatile uint *out)
{
    __local volatile uint flag, done;
    uint id = get_local_id(0), tally[4] = {0};
    while (tally[id & 3] < 3000)
        tally[id & 3]++;
    while (out[id] < 3000)
        out[id]++;
    if (id == 0)
        flag = done = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0) {
        for (uint i = 0; !atomic_or(&done, 0); i++)
            atomic_xchg(&flag, i / 5000);
    } else if (id == 32) {
        while (!atomic_or(&flag, 0))
            ;
        atomic_xchg(&done, 1);
    }
}
