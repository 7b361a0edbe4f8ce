// Every floating-point function, for -D T=float -D I=int -D U=uint or their 64-bit fellows, on all
// pairs of awkward values. 576 work-items. What must be exact is compared as bits.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define VALUES 24
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define T2 JOIN(T, 2)
#define T3 JOIN(T, 3)
#define T4 JOIN(T, 4)

T pick(uint index)
{
    T values[VALUES] = {0.0f, -0.0f, 1, -1, 0.5f, -0.5f, 2, -2, 2.5f, -3.5f, 0.1f, -0.7f,
                        0.999f, 1.25f, 3, -7, 10.3f, -20.75f, 1e-5f, 80, 12345.678f,
                        INFINITY, -INFINITY, NAN};
    return values[index % VALUES];
}

U bits(T value)
{
    return isnan(value) ? 1 : JOIN(as_, U)(value);
}

kernel void floats(global U *exact, global T *close)
{
    uint id = get_global_id(0);
    T a = pick(id), b = pick(id / VALUES), c = pick(id * 7 + 3);
    // Some functions are defined for ordinary numbers only.
    T x = isfinite(a) ? a : 4, y = isfinite(b) ? b : 5, unit = (T)(id % 9) / 8;
    T p = fabs(x) + 1, q = fabs(y) + 2, r = unit + 3, whole, rest, cosine;
    int n = (int)(id / VALUES) - 12, exponent, quotient, gamma_sign;
    T2 u = (T2)(a, b), v = (T2)(b, c);

    T fraction = fract(x, &whole), part = modf(a, &rest), significand = frexp(x, &exponent);
    T left_over = remquo(x, q, &quotient), sine = sincos(a, &cosine);
    T log_gamma = lgamma_r(-p - (T)0.0625f, &gamma_sign);
    U exact_results[] = {
        bits(a + b), bits(a - b), bits(a * b), bits(-a), bits(fma(a, b, c)), bits(fabs(a)),
        bits(ceil(a)), bits(floor(a)), bits(trunc(a)), bits(rint(a)), bits(round(a)),
        bits(copysign(a, y)), bits(fdim(a, b)), bits(fmax(a, b) + 0), bits(fmin(a, b) + 0),
        bits(maxmag(a, b) + 0), bits(minmag(a, b) + 0), bits(fmod(a, b)), bits(remainder(a, b)),
        bits(nextafter(a, b)), bits(ldexp(a, n)), bits(logb(a)), ilogb(p / q), bits(nan((U)id)),
        bits(fraction + 0), bits(whole), bits(part + 0), bits(rest), bits(significand), exponent,
        bits(left_over + 0), quotient % 8, gamma_sign, bits(sign(a)), bits(step(x, y)),
        bits(max(x, y) + 0), bits(min(x, y) + 0), bits(clamp(x, -p / 2, q) + 0),
        bits(bitselect(x, y, p)), bits(select(a, b, (I)n)), bits(select(u, v, (JOIN(I, 2))n).y),
        isequal(a, b), isnotequal(a, b), isgreater(a, b), isgreaterequal(a, b), isless(a, b),
        islessequal(a, b), islessgreater(a, b), isordered(a, b), isunordered(a, b), isfinite(a),
        isinf(a), isnan(a), isnormal(a), signbit(x), isless(u, v).y, isnan(u).y, (u != v).x};
    T close_results[] = {
        a / b, sqrt(a), rsqrt(a), cbrt(a), hypot(a, b), sin(a), cos(a), tan(a), sine, cosine,
        sinpi(a), cospi(a), tanpi(x + (T)0.0625f), asin(a), acos(a), atan(a), atan2(a, b),
        asinpi(a), acospi(a), atanpi(a), atan2pi(a, b), sinh(a), cosh(a), tanh(a), asinh(a),
        acosh(a), atanh(a), exp(a), exp2(a), exp10(a), expm1(a), log(a), log2(a), log10(a),
        log1p(a), pow(a, b), pown(a, n), powr(a, b), rootn(a, n), erf(a), erfc(a), tgamma(a),
        lgamma(p + 3), log_gamma + 100, mad(p, q, r), degrees(x), radians(x), mix(p, p + q, unit),
        smoothstep((T)0, p, unit), dot((T3)(p, q, r), (T3)(r, p, q)), length((T4)(x, y, p, q)),
        length((T2)(x, y) * (T)1e30f), distance((T2)(x, y), (T2)(q, r)), normalize((T3)(x, y, unit)).y,
        cross((T3)(p, q, r), (T3)(-q, p, 0)).z, cross((T4)(0, q, r, 1), (T4)(q, p, r, 1)).y};

    uint exact_count = sizeof exact_results / sizeof(U), close_count = sizeof close_results / sizeof(T);
    for (uint i = 0; i < exact_count; i++)
        exact[id * 64 + i] = exact_results[i];
    for (uint i = 0; i < close_count; i++)
        close[id * 64 + i] = close_results[i];
}
