// options: --global 64 --local 64
// case: => clean
// case: --wave 64 => clean
// case: -DSTORE => error uninitialized
// case: -DBRANCH => error uninitialized
// case: -DADDRESS => error uninitialized
// case: -DSUM => error uninitialized
// case: -DARRAY => error uninitialized
// case: -DFLAG --wave 64 => error uninitialized
// case: -DUNIFORM => error uninitialized
__kernel void use(__global uint *out, __global const uint *in)
{
    uint id = get_global_id(0), odd, last, sum, table[8], some;
    bool flag;
    if (id & 1)
        odd = id;
    if (id < 40)
        flag = id % 3;
    if (get_group_id(0) == 1)
        some = in[0];
#ifndef SUM
    sum = 0;
#endif
    for (uint i = 0; i < 6; i++) {
        sum += i ? last : 0;
        table[i] = last = in[id] + i;
    }
    if (id & 1)
        sum += odd;
    if (id < 40 && flag)
        sum += table[id % 6];
#if defined(STORE)
    sum += odd;
#elif defined(BRANCH)
    if (odd > 5) // <- uninitialized
        out[id] = 1;
#elif defined(ADDRESS)
    sum = in[odd]; // <- uninitialized
#elif defined(ARRAY)
    sum = table[id % 7];
#elif defined(FLAG)
    if (flag) // <- uninitialized
        out[id] = 1;
#elif defined(UNIFORM)
    for (uint i = 0; i < some; i++) // <- uninitialized
        out[id] = i;
#endif
    out[id] = sum; // <- uninitialized
}
