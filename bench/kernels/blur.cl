// Neighbouring loads: a 5x5 tent filter over an image of 256x256, clamped at its edges.
__kernel void run(__global const float *input, __global float *result)
{
    size_t id = get_global_id(0);
    int x = id % 256, y = id / 256 % 256;
    float sum = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++) {
            float weight = (3 - abs(dx)) * (3 - abs(dy));
            sum += weight * input[clamp(y + dy, 0, 255) * 256 + clamp(x + dx, 0, 255)];
        }
    result[id] = sum / 81;
}
