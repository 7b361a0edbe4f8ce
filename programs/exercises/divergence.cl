// Even elements are smoothed, and odd ones sharpened. Every wave runs both loops.
//
// Task: give the same results with at least 95% of the lanes active.
// Hint: nothing says that work-item `id` must take element `id`.
kernel void filter(global float *data)
{
    uint at = get_global_id(0);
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
