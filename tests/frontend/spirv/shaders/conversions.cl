// convert_* between all types, with each rounding and with saturation, and the loads and stores
// that convert. 64 work-items; each leaves a hash for each pair of types.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

ulong hash4(ulong a, ulong b, ulong c, ulong d)
{
    return ((a * 1000003 + b) * 1000003 + c) * 1000003 + d;
}

#define ROUNDINGS(wrap, name, x) \
    hash4(wrap(name##_rte(x)), wrap(name##_rtz(x)), wrap(name##_rtp(x)), wrap(name##_rtn(x)))
#define EACH_INTEGER(DO, x) \
    DO(char, x) DO(uchar, x) DO(short, x) DO(ushort, x) DO(int, x) DO(uint, x) DO(long, x) DO(ulong, x)

#define INTEGER_TO_INTEGER(T, x) *out++ = hash4(convert_##T(x), convert_##T##_sat(x), 0, 0);
#define FLOAT_TO_INTEGER(T, x) \
    *out++ = ROUNDINGS((ulong), convert_##T##_sat, x) + convert_##T(fmin(fabs(x), 100));
#define TO_FLOATS(x)                                                             \
    *out++ = ROUNDINGS(as_uint, convert_float, x) + as_uint(convert_float(x));   \
    *out++ = ROUNDINGS(as_ulong, convert_double, x) + as_ulong(convert_double(x));
#define FROM_INTEGER(T, x) { T from = (T)(x); EACH_INTEGER(INTEGER_TO_INTEGER, from) TO_FLOATS(from) }

kernel void conversions(global ulong *result, global half *halves, global uchar *bytes)
{
    uint id = get_global_id(0);
    global ulong *out = result + id * 112;
    ulong integer = (0x9E3779B97F4A7C15UL * (id + 1)) >> id;
    integer = id % 2 ? -integer : integer;
    FROM_INTEGER(char, integer) FROM_INTEGER(uchar, integer)
    FROM_INTEGER(short, integer) FROM_INTEGER(ushort, integer)
    FROM_INTEGER(int, integer) FROM_INTEGER(uint, integer)
    FROM_INTEGER(long, integer) FROM_INTEGER(ulong, integer)

    double wide = id % 4 == 3 ? id - 32.5 : (double)(long)integer * 2.3;
    float narrow = (float)wide;
    EACH_INTEGER(FLOAT_TO_INTEGER, narrow) TO_FLOATS(narrow)
    EACH_INTEGER(FLOAT_TO_INTEGER, wide) TO_FLOATS(wide)

    float4 small = (float4)(narrow, 1 / narrow, narrow * 1e-3f, id * 0.1f);
    global half *mine = halves + id * 32;
    vstore_half(small.x, 0, mine), vstore_half_rtz(small.y, 1, mine);
    vstore_half2_rtp(small.xy, 1, mine), vstore_half4_rtn(small, 1, mine);
    vstore_half3_rte(small.yzw, 3, mine), vstorea_half3(small.xyz, 3, mine);
    vstorea_half4_rtz(small, 4, mine), vstore_half(wide, 20, mine);
    *out++ = hash4(as_uint(vload_half(1, mine)), as_uint(vload_half3(3, mine).z),
                   as_uint(vloada_half3(3, mine).y), as_uint(vload_half8(0, mine).s6));

    vstore3(as_uchar8(integer).s135, 1, bytes + id * 16), vstore8(as_uchar8(wide), 1, bytes + id * 16);
    *out++ = as_ulong(vload8(0, bytes + id * 16 + 3));
    *out++ = hash4(as_ushort4(wide).z, as_uint2(as_short4(integer).wzyx).y, as_ulong(small.xy), 0);
}
