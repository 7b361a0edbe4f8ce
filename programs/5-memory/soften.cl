// Averages each grey pixel with the one below.
#define WIDTH 256

kernel void bytes(global const uchar *image,
                  global uchar *soft)
{
    uint id = get_global_id(0);
    uchar a = image[id];
    uchar b = image[id + WIDTH];
    soft[id] = (a + b) / 2;
}

kernel void words(global const uint *image,
                  global uint *soft)
{
    uint id = get_global_id(0);
    uint a = image[id];
    uint b = image[id + WIDTH / 4];
    uint differ = (a ^ b) & 0xFEFEFEFE;
    soft[id] = (a & b) + differ / 2;
}
