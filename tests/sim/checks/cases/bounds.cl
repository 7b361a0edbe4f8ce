// options: --global 64 --local 64 --arg 'points={count: 64}'
// case: => clean
// case: -DNEGATIVE => error out-of-bounds
// case: -DPRIVATE => error out-of-bounds
// case: -DVECTOR => error out-of-bounds
// case: -DNULL_POINTER => error out-of-bounds
typedef struct { float x, y; } Point;

__kernel void move(__global const Point *points, __global float *out)
{
    int id = get_global_id(0);
    float weights[4] = {1, 2, 3, 4}, sum = 0;
    __global const Point *mine = points + id;
#if defined(NEGATIVE)
    sum = mine[-1].y; // <- out-of-bounds
#elif defined(PRIVATE)
    sum = weights[id % 5]; // <- out-of-bounds
#elif defined(VECTOR)
    sum = length(vload3(0, &mine->x)); // <- out-of-bounds
#elif defined(NULL_POINTER)
    mine = id == 9 ? 0 : mine;
#endif
    out[id] = sum + mine->x * weights[id % 4]; // <- out-of-bounds
}
