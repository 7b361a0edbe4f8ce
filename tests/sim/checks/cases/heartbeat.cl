// One wave waits on LDS and counts in a buffer; the other waits for that count.
// options: --global 64 --local 64 --arg 'beats={count: 2}'
// case: -DREAD=0 => clean
// case: -DREAD=0 --fast => clean
// case: -DREAD=0 --seed 2 => clean
// case: -DREAD=1 => error hang no-progress
// case: -DREAD=1 --fast => error hang no-progress
__kernel void watch(__global volatile uint *beats)
{
    __local volatile uint stop;
    uint id = get_local_id(0);
    if (id == 0)
        stop = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0) {
        for (uint count = 1; !atomic_or(&stop, 0); count++) { // <- hang
            for (volatile int i = 0; i < 40; i++)
                ;
            mem_fence(CLK_GLOBAL_MEM_FENCE);
            beats[get_group_id(0)] = count;
        }
    } else if (id == 32) {
        while (beats[READ] < 500) // <- hang
            ;
        atomic_xchg(&stop, 1);
    }
}
