// More groups than fit, but none of those that wait to start would write the flag.
// options: --global 262144 --local 64
// case: --arg 'flag=[1]' => clean
// case: --arg 'flag=[0]' => error hang no-progress
__kernel void wait(__global volatile uint *flag)
{
    while (!*flag) // <- hang
        ;
}
