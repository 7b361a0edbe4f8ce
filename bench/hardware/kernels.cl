// Microbenchmarks of one effect each, `n` times over. Loops stay rolled, so that a device and the
// simulator run much the same instructions.

#define ARM(k)                                                  \
    case k:                                                     \
        _Pragma("unroll 1") for (uint i = 0; i < rounds; i++) { \
            x = fma(x, 0.5f + k / 128.0f, y);                   \
            y = fma(y, 0.25f + k / 256.0f, 1.0f);               \
            x = fma(x, 0.125f + k / 512.0f, y);                 \
            y = fma(y, 0.75f - k / 128.0f, x);                  \
        }                                                       \
        break;
#define FOUR_ARMS(k) ARM(k) ARM((k + 1)) ARM((k + 2)) ARM((k + 3))

// The lanes of every 32 take n different arms of a switch.
kernel void branches(global const float *input, global float *result, uint n, uint rounds)
{
    uint id = get_global_id(0);
    float x = input[0], y = id;
    switch (id % 32 % n) {
        FOUR_ARMS(0) FOUR_ARMS(4) FOUR_ARMS(8) FOUR_ARMS(12)
        FOUR_ARMS(16) FOUR_ARMS(20) FOUR_ARMS(24) FOUR_ARMS(28)
    }
    result[id] = x + y;
}

// Neighbouring lanes read floats that lie n apart. Indices wrap at 512 MiB, so at large strides a
// work-item comes back to its lines, and the size of L2 matters too.
kernel void strides(global const float *input, global float *result, uint n, uint rounds)
{
    uint id = get_global_id(0), items = get_global_size(0);
    float sum = 0;
#pragma unroll 1
    for (uint i = 0; i < rounds; i++)
        sum += input[(id + i * items) * n & ((1 << 27) - 1)];
    result[id] = sum;
}

// Of every 32 lanes, n read different words of one bank.
kernel void banks(global const float *input, global float *result, uint n, uint rounds)
{
    volatile local float words[1024 + 256];
    uint id = get_global_id(0), lane = id % 32;
    for (uint i = get_local_id(0); i < 1024 + 256; i += get_local_size(0))
        words[i] = input[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint at = lane % n * 32 + lane / n;
    float sum = 0;
#pragma unroll 1
    for (uint i = 0; i < rounds; i++)
        sum += words[at] + words[at + 64] + words[at + 128] + words[at + 192];
    result[id] = sum;
}
