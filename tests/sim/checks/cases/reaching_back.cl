// The store seems to lie past the polled word, and mostly leaves it as it is, but does end the loop.
// options: --global 1 --max-steps 200000 --arg 'state={count: 32}'
// case: --arg index=-16 => clean
// case: --arg index=-16 --fast => clean
// case: --arg index=0 => error hang no-progress
__kernel void wait(__global volatile uint *state, int index)
{
    __global volatile uint *log = state + 16;
    for (uint i = 0; !state[0]; i++) // <- hang
        log[index] = i / 5000;
}
