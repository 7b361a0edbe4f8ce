// Bytes, a private array and integer arithmetic: the commonest of eight classes in a 32-byte key.
__kernel void run(__global const float *input, __global float *result)
{
    __global const uchar *key = (__global const uchar *)input + get_global_id(0) % 8191 * 32;
    uint counts[8] = {0}, hash = 2166136261u, most = 0;
    for (int i = 0; i < 32; i++) {
        hash = (hash ^ key[i]) * 16777619u;
        counts[hash >> 29]++;
    }
    for (int i = 0; i < 8; i++)
        most = max(most, counts[i] * 8 + i);
    result[get_global_id(0)] = most;
}
