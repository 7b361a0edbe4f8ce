// The first half of the grid takes the even elements, and the second half the odd ones.
kernel void filter(global float *data)
{
    uint id = get_global_id(0), evens = get_global_size(0) / 2;
    uint at = 2 * (id % evens) + id / evens;
    float x = data[at];
    if (at % 2 == 0) {
        for (int i = 0; i < 16; i++)
            x = 0.875f * x + 1;
    } else {
        for (int i = 0; i < 16; i++)
            x = 1.125f * x - 1;
    }
    data[at] = x;
}
