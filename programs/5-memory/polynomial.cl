// Sums 1 + x + x^2 + ..., to `terms` terms.
kernel void series(global float *data, uint terms)
{
    uint id = get_global_id(0);
    float x = data[id];
    float sum = 0;
    for (uint i = 0; i < terms; i++)
        sum = sum * x + 1;
    data[id] = sum;
}
