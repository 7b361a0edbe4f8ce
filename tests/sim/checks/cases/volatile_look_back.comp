// The data is as volatile as its flag, and is stored after a fence too.
// options: --groups 40 --arg 'states={count: 40}' --arg ticket=0
// case: => clean
// case: --seed 4 => clean
// case: -DFLAG_FIRST => error data-race
#version 450
layout(local_size_x = 1) in;
struct State { uint flag, aggregate, prefix; };
layout(binding = 0) volatile buffer States { uint ticket; State states[]; };
layout(binding = 1) buffer Data { uint data[]; };
shared uint seen;

void main()
{
    uint tile = atomicAdd(ticket, 1u), sum = data[tile], before = 0u;
    states[tile].aggregate = sum;
    memoryBarrierBuffer();
    states[tile].flag = 1u;
    for (int other = int(tile) - 1; other >= 0;) {
        seen = states[other].flag;
        memoryBarrierBuffer();
        barrier();
        if (seen == 2u) {
            before += states[other].prefix; // <- data-race
            break;
        }
        if (seen == 1u)
            before += states[other--].aggregate;
    }
#ifdef FLAG_FIRST
    states[tile].flag = 2u;
    memoryBarrierBuffer();
#endif
    states[tile].prefix = before + sum; // <- data-race
#ifndef FLAG_FIRST
    memoryBarrierBuffer();
    states[tile].flag = 2u;
#endif
    data[tile] = before + sum;
}
