// options: --global 256 --local 128
// case: -DFLAGS=CLK_GLOBAL_MEM_FENCE => clean
// case: -DFLAGS=CLK_LOCAL_MEM_FENCE => error data-race
// case: -DFLAGS=CLK_GLOBAL_MEM_FENCE -DOTHER_GROUP => error data-race
__kernel void mirror(__global uchar *bytes, __global uint *out)
{
    uint id = get_global_id(0);
    bytes[id] = id + 1; // <- data-race
    barrier(FLAGS);
#ifdef OTHER_GROUP
    out[id] = bytes[id ^ 255]; // <- data-race
#else
    out[id] = bytes[id ^ 127]; // <- data-race
#endif
}
