#version 450
// One step of the Collatz sequence.
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint numbers[]; };

void main()
{
    uint id = gl_GlobalInvocationID.x;
    uint n = numbers[id];
    if (n % 2 == 0) {
        n /= 2;
    } else {
        n *= 3;
        n += 1;
    }
    numbers[id] = n;
}
