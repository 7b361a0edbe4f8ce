// A helper's atomics do nothing, so it never gets a ticket.
// options: --arg 'next={type: uint, count: 1}'
// case: => error hang helper-lanes
// case: -DGUARD => clean
#version 450
layout(location = 0) out vec4 colour;
layout(binding = 0) buffer Tickets { uint next[]; };

void main()
{
    uint ticket = 0u;
#ifdef GUARD
    if (!gl_HelperInvocation)
#endif
    while (ticket < 3u) // <- hang
        ticket = atomicAdd(next[0], 1u);
    colour = vec4(ticket);
}
