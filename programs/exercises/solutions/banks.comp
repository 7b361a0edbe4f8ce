#version 450
// One unused word after every 32 moves each stretch to the next bank.
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint numbers[]; };
shared uint tile[1024 + 32];

uint slot(uint index)
{
    return index + index / 32;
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
