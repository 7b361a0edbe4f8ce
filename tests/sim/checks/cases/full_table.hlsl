// options: --arg 'table={count: 32}'
// case: -DGIVE_UP => clean
// case: => error hang no-progress
// case: --fast --groups 4000 => error hang no-progress
RWStructuredBuffer<uint> table;

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    for (uint probes = 0, was = 1; was; probes++) { // <- hang
        InterlockedCompareExchange(table[(id * 7 + probes) % 32], 0, id + 1, was);
#ifdef GIVE_UP
        if (probes == 31)
            break;
#endif
    }
}
