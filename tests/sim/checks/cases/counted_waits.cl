// Waits that keep count, in registers or in the very buffer that they poll.
// options: --global 64 --local 64 --max-steps 200000 --arg 'state={count: 128}'
// case: -DRAISED => clean
// case: -DRAISED --fast => clean
// case: -DFROM=0 => error hang no-progress
// case: -DFROM=0 --fast => error hang no-progress
// case: -DFROM=1 => error hang no-progress
// case: -DFROM=2 => error hang no-progress
// case: -DFROM=3 => error hang no-progress
// case: -DFROM=3 --fast => error hang no-progress
// case: -DFROM=4 => error hang no-progress
// case: -DFROM=5 => error hang no-progress
__kernel void wait(__global volatile uint *state)
{
    uint id = get_global_id(0), spins = 0;
#ifdef RAISED
#define RUNS(n) true
    if (id == 32) {
        for (uint i = 0; i < 300; i++)
            atomic_inc(&state[9]);
        atomic_xchg(&state[0], 1);
    }
#else
#define RUNS(n) FROM == n
#endif
    while (RUNS(0) && !state[0]) // <- hang
        state[16 + id] = ++spins;
    while (RUNS(1) && !state[0]) // <- hang
        state[16 + id]++;
    while (RUNS(2) && !state[get_group_id(0)]) // <- hang
        atomic_inc(&state[8]);
    while (RUNS(3) && !state[spins++ % 8]) // <- hang
        ;
    while (RUNS(4) && (++spins % 16 || !state[0])) // <- hang
        ;
    while (RUNS(5) && !state[0]) // <- hang
        state[16 + id] = spins = spins * 1664525 + 1;
}
