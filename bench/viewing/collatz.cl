// One wave that diverges for more than a million instructions.
kernel void collatz(global uint *lengths)
{
    uint id = get_global_id(0);
    uint total = 0;
    for (uint start = 1; start < 420; start++) {
        uint n = start * 64 + id;
        while (n != 1) {
            if (n & 1)
                n = 3 * n + 1;
            else
                n /= 2;
            total++;
        }
    }
    lengths[id] = total;
}
