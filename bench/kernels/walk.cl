// Divergence and random loads: each work-item hops through the input until it lands on a small value.
__kernel void run(__global const float *input, __global float *result)
{
    uint at = get_global_id(0) % 65536;
    float travelled = 0;
    for (int hops = 0; hops < 40; hops++) {
        float here = input[at];
        if (here < 0.05f)
            break;
        if (here < 0.5f)
            at = (at + 17) % 65536;
        else
            at = (at * 5 + (uint)(here * 1024)) % 65536;
        travelled += here;
    }
    result[get_global_id(0)] = travelled;
}
