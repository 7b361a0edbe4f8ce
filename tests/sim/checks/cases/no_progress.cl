// options: --global 256 --local 64 --max-steps 200000
// case: => clean
// case: -DSKIP => error hang no-progress
// case: -DSKIP --fast => error hang no-progress
// case: -DWRAP => error hang no-progress
// case: -DWRAP --fast => error hang no-progress
// case: -DSTALL => error hang no-progress
// case: -DDOWN=uint => error hang no-progress
// case: -DDOWN=size_t --fast => error hang no-progress
// case: -DDOWN=int => clean
// case: -DLONG => error step-limit
// case: -DLONG --fast => error step-limit
__kernel void sum(__global float *out)
{
    uint id = get_global_id(0), rounds = 0;
    float total = 0;
#if defined(SKIP)
    for (uint i = 0; i < 8;) { // <- hang
        out[id] = total += ++rounds;
        for (uint j = 0; j < 3; j++)
            total += j * 0.5f;
        if (i == id)
            continue;
        i++;
    }
#elif defined(WRAP)
    for (uchar i = 0; i < 250 + id; i++) // <- hang
        total += i;
#elif defined(STALL)
    for (float x = 16777200; x < 16777300; x += 1) // <- hang
        total += x;
#elif defined(DOWN)
    for (DOWN i = id; i >= 0; i--) // <- hang
        total += i;
#elif defined(LONG)
    for (uint i = id; i != 1; i += 2) // <- step-limit
        total += i;
#else
    for (uint round = 0; round < 40; round++)
        for (uint j = 0; j < 30; j++)
            total += j;
#endif
    out[id] = total;
}
