// Doubles every element once. Neighbouring
// work-items are `stride` elements apart.
kernel void twice(global const float *input,
                  global float *output,
                  uint stride)
{
    uint id = get_global_id(0);
    uint n = get_global_size(0);
    uint at = id * stride % n + id * stride / n;
    float x = input[at];
    output[at] = 2 * x;
}
