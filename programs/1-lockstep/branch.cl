// The job changes after every `run` work-items.
kernel void branch(global float *data, uint run)
{
    uint id = get_global_id(0);
    float x = data[id];
    if (id / run % 2 == 0) {
        for (int i = 0; i < 8; i++)
            x = x * 0.5f + 1;
    } else {
        for (int i = 0; i < 8; i++)
            x = x * 0.5f - 1;
    }
    data[id] = x;
}
