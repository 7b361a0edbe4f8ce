// Two ways to add floats into one total.

// There is no float atomic in OpenCL 1.2, so
// swap in the new sum if nobody got there first.
kernel void by_swap(global const float *terms,
                    global uint *total)
{
    float term = terms[get_global_id(0)];
    uint seen = 0, hoped;
    do {
        hoped = seen;
        uint sum = as_uint(as_float(hoped) + term);
        seen = atomic_cmpxchg(total, hoped, sum);
    } while (seen != hoped);
}

// Integers add up the same in any order.
kernel void fixed_point(global const float *terms,
                        global int *total)
{
    float term = terms[get_global_id(0)];
    int units = convert_int_rte(term * 65536);
    atomic_add(total, units);
}
