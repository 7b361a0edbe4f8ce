// case: => clean
// case: -DFLIP => error hang no-progress
// case: -DFLIP --fast => error hang no-progress
#version 450
layout(local_size_x = 128) in;
layout(binding = 0) buffer Out { uint values[]; };
shared uint cells[128];
shared bool changed;

void main()
{
    uint id = gl_LocalInvocationIndex;
    cells[id] = id;
    for (;;) { // <- hang
        if (id == 0u)
            changed = false;
        barrier();
#ifdef FLIP
        uint next = cells[id ^ 1u];
#else
        uint next = min(cells[id], cells[max(id, 1u) - 1u]);
#endif
        barrier();
        if (next != cells[id])
            changed = true;
        cells[id] = next;
        barrier();
        if (!changed)
            break;
        barrier();
    }
    values[id] = cells[id];
}
