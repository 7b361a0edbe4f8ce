// options: --global 512 --local 64 --arg 'state={type: uint, count: 4}'
// case: => clean
// case: --fast => clean
// case: --seed 3 => clean
// case: -DPLAIN_UNLOCK => clean
// case: -DNAIVE => error hang spin-lock
// case: -DNAIVE --fast => error hang spin-lock
// case: -DNAIVE --global 1048576 => error hang spin-lock
// case: -DKEEP => error hang spin-lock
// case: -DEARLY_UNLOCK => error data-race
__kernel void add(__global volatile uint *state)
{
#ifdef NAIVE
    while (atomic_cmpxchg(&state[0], 0, 1)) // <- hang
        atomic_inc(&state[2]);
    state[1]++;
    atomic_xchg(&state[0], 0);
#else
    for (bool done = false; !done;) { // <- hang
        if (atomic_cmpxchg(&state[0], 0, 1) == 0) {
#ifdef EARLY_UNLOCK
            atomic_xchg(&state[0], 0);
#endif
            state[1] = state[1] + 1; // <- data-race
            mem_fence(CLK_GLOBAL_MEM_FENCE);
#if defined(PLAIN_UNLOCK)
            state[0] = 0;
#elif !defined(KEEP) && !defined(EARLY_UNLOCK)
            atomic_xchg(&state[0], 0);
#endif
            done = true;
        }
    }
#endif
}
