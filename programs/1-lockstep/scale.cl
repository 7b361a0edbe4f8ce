// One work-item for each element.
kernel void scale(global const float *input,
                  global float *output,
                  float factor)
{
    uint id = get_global_id(0);
    float x = input[id];
    float y = factor * x;
    output[id] = y;
}
