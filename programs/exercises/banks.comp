#version 450
// Running totals of 1,024 numbers. Each work-item sums a stretch of 32 in shared memory.
//
// Task: give the same totals with no bank conflict, and no more memory transactions.
// Hint: `wavestep run exercise-banks` names the lines. Only `slot` and the array need change.
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint numbers[]; };
shared uint tile[1024];

uint slot(uint index)
{
    return index;
}

void main()
{
    uint id = gl_LocalInvocationIndex;
    for (uint i = id; i < 1024; i += 32)
        tile[slot(i)] = numbers[i];
    barrier();
    for (uint i = 32 * id + 1; i < 32 * id + 32; i++)
        tile[slot(i)] += tile[slot(i - 1)];
    barrier();
    uint before = 0;
    for (uint first = 0; first < 1024; first += 32) {
        numbers[first + id] = before + tile[slot(first + id)];
        before += tile[slot(first + 31)];
    }
}
