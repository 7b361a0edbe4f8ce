#version 450
// Running totals, after Hillis and Steele.
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint numbers[]; };
shared uint totals[32];

void main()
{
    uint id = gl_LocalInvocationIndex;
    uint sum = numbers[id];
    for (uint gap = 1; gap < 32; gap *= 2) {
        totals[id] = sum;
        barrier();
        if (id >= gap)
            sum += totals[id - gap];
        barrier();
    }
    numbers[id] = sum;
}
