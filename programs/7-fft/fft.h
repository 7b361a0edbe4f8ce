// A radix-2 FFT of SIZE points, one for each work-item of a group. `sign` is -1 for the forward
// transform and 1 for the inverse, which is not scaled.
#define BITS 8
#define SIZE (1 << BITS)

float2 multiply(float2 a, float2 b)
{
    return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

float2 turn(float angle)
{
    return (float2)(cos(angle), sin(angle));
}

// Work-item `id` starts with this point.
uint bit_reversed(uint id)
{
    id = (id & 0x55) << 1 | (id >> 1 & 0x55);
    id = (id & 0x33) << 2 | (id >> 2 & 0x33);
    return (id & 0x0F) << 4 | id >> 4;
}

// One half of a butterfly between the work-items `id` and `id ^ span`.
float2 butterfly(float2 mine, float2 theirs, uint id, uint span, float sign)
{
    float2 twiddle = turn(sign * M_PI_F * (id & (2 * span - 1)) / span);
    int2 upper = id & span ? -1 : 0;
    return select(mine, theirs, upper) + multiply(twiddle, select(theirs, mine, upper));
}

float2 exchange(local float2 *points, float2 mine, uint id, uint partner)
{
    points[id] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    float2 theirs = points[partner];
    barrier(CLK_LOCAL_MEM_FENCE);
    return theirs;
}
