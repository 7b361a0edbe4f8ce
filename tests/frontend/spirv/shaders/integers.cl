// Every integer operator and function at every width, on all triples of awkward values.
// 1728 work-items; each leaves one hash for each function, taken over the eight types.
#define VALUES 12
#define FUNCTIONS 32

#define AT_TYPE(T, U, S)                                                                     \
    T pick_##T(uint index)                                                                   \
    {                                                                                        \
        U top = (U)1 << (8 * sizeof(T) - 1);                                                 \
        U values[VALUES] = {0, 1, 2, 7, (U)-1, (U)-2, (U)-9, top, top - 1, top + 1,          \
                            (U)0x9E3779B97F4A7C15UL, (U)0x1234567890ABCDEFUL >> 3};          \
        return (T)values[index % VALUES];                                                    \
    }                                                                                        \
    void try_##T(global ulong *out, uint id)                                                 \
    {                                                                                        \
        T a = pick_##T(id), b = pick_##T(id / VALUES), c = pick_##T(id / VALUES / VALUES);   \
        T divisor = b == 0 || b == (T)-1 ? 3 : b;                                            \
        T##2 u = (T##2)(a, b), v = (T##2)(b, c), w = (T##2)(c, a);                           \
        U##2 x = as_##U##2(u), y = as_##U##2(v);                                             \
        ulong results[FUNCTIONS] = {                                                         \
            (x + y).x, (x - y).x, (x * y).x, (-x).x, (~u).x, ((u & v) | (v ^ w)).x,          \
            (u / (T##2)divisor).x, (u % (T##2)divisor).x, (x << y).x, (u >> v).x,            \
            (u < v).x + 2 * (u <= v).x + 4 * (u > v).x + 8 * (u >= v).x + 16 * (u == v).x,   \
            abs(a), abs_diff(a, b), add_sat(a, b), sub_sat(a, b), hadd(a, b), rhadd(a, b),   \
            clamp(a, min(b, c), max(b, c)), clz(a), popcount(a), mul_hi(a, b),               \
            (U)mad_hi(a, b, (T)0) + (U)mad_hi((T)0, b, c), mad_sat(a, b, c), rotate(a, b),   \
            bitselect(a, b, c), select(a, b, c), select(u, v, w).x,                          \
            any(as_##S##2(u)) + 2 * all(as_##S##2(u)), shuffle(u, y).x, shuffle2(u, w, y).y, \
            max(u, c).y, min(u, c).y};                                                       \
        for (int i = 0; i < FUNCTIONS; i++)                                                  \
            out[i] = out[i] * 1000003 + results[i];                                          \
    }

AT_TYPE(char, uchar, char)
AT_TYPE(uchar, uchar, char)
AT_TYPE(short, ushort, short)
AT_TYPE(ushort, ushort, short)
AT_TYPE(int, uint, int)
AT_TYPE(uint, uint, int)
AT_TYPE(long, ulong, long)
AT_TYPE(ulong, ulong, long)

kernel void integers(global ulong *result)
{
    uint id = get_global_id(0), other = id / VALUES;
    global ulong *out = result + id * (FUNCTIONS + 8);
    try_char(out, id), try_uchar(out, id), try_short(out, id), try_ushort(out, id);
    try_int(out, id), try_uint(out, id), try_long(out, id), try_ulong(out, id);
    out += FUNCTIONS;
    out[0] = upsample(pick_char(id), pick_uchar(other));
    out[1] = upsample(pick_uchar(id), pick_uchar(other));
    out[2] = upsample(pick_short(id), pick_ushort(other));
    out[3] = upsample(pick_ushort(id), pick_ushort(other));
    out[4] = upsample(pick_int(id), pick_uint(other));
    out[5] = upsample(pick_uint(id), pick_uint(other));
    out[6] = mad24((int)pick_short(id), (int)pick_char(other), 5) + mul24((int)pick_char(id), -3);
    out[7] = mad24((uint)pick_ushort(id), (uint)pick_uchar(other), 5U) + mul24(id, other);
}
