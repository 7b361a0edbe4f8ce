// options: --groups 8 --arg lock=0 --arg total=0
// case: => clean
// case: -DTWO_STEPS => error data-race
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) coherent buffer Lock { uint lock; };
layout(binding = 1) coherent buffer Total { uint total; };

void main()
{
#ifdef TWO_STEPS
    while (atomicAdd(lock, 0u) != 0u) {}
    atomicExchange(lock, 1u);
#else
    while (atomicExchange(lock, 1u) != 0u) {}
#endif
    memoryBarrierBuffer();
    total += 1u; // <- data-race
    memoryBarrierBuffer();
    atomicExchange(lock, 0u);
}
