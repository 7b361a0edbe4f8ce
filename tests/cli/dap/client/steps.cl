int square(int x)
{
    return x * x;
}

kernel void steps(global int *out, int rounds)
{
    int id = get_global_id(0);
    int sum = 0;
    for (int i = 0; i < rounds; i++)
        sum += square(id + i);
    out[id] = sum;
}
