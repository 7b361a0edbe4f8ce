// The grid is rounded up to whole groups.
kernel void scale(global const float *input,
                  global float *output,
                  float factor, uint count)
{
    uint id = get_global_id(0);
    if (id < count) {
        float x = input[id];
        float y = factor * x;
        output[id] = y;
    }
}
