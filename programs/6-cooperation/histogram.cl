// Three ways to count pixels into 8 bins.
#define BINS 8

// Broken: lanes overwrite each other's counts.
kernel void racy(global const uchar *pixels,
                 global uint *bins)
{
    uint bin = pixels[get_global_id(0)] / 32;
    uint count = bins[bin];
    bins[bin] = count + 1;
}

kernel void direct(global const uchar *pixels,
                   global uint *bins)
{
    uint bin = pixels[get_global_id(0)] / 32;
    uint before = atomic_inc(&bins[bin]);
}

kernel void staged(global const uchar *pixels,
                   global uint *bins)
{
    local uint ours[BINS];
    uint id = get_local_id(0);
    if (id < BINS)
        ours[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint bin = pixels[get_global_id(0)] / 32;
    atomic_inc(&ours[bin]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < BINS)
        atomic_add(&bins[id], ours[id]);
}
