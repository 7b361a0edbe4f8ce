#version 450
// Every function of GLSL's library, as floats and, where it has them, as doubles and integers.
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Close { float close[]; };
layout(binding = 1) buffer Exact { uint exact[]; };

uint next_close, next_exact;
void put(float value) { close[next_close++] = value; }
void put(vec3 value) { put(value.x + 3 * value.y + 9 * value.z); }
void put(double value) { put(float(value)); }
void put(dvec3 value) { put(vec3(value)); }
void put(uint value) { exact[next_exact++] = value; }
void put(int value) { put(uint(value)); }
void put(bool value) { put(uint(value)); }
void put(uint64_t value) { put(uint(value) + 3 * uint(value >> 32)); }
void put(int64_t value) { put(uint64_t(value)); }

#define REALS(T, V, M3, M4, M23, M32) { \
    T a = T(x), b = T(y), p = abs(a) + T(0.5), whole; \
    V u = V(a, b, 1), v = V(b, 2, -a), n = normalize(V(1, a, 2)); \
    int exponent; \
    put(abs(a)); put(sign(a)); put(floor(a)); put(ceil(a)); put(trunc(a)); put(roundEven(a + T(0.01))); \
    put(round(a + T(0.01))); put(fract(a)); put(mod(a, p)); put(mod(b, -p)); put(modf(a, whole)); put(whole); \
    put(min(u, v)); put(max(u, b)); put(clamp(u, T(-1), p)); put(mix(u, v, b)); \
    put(mix(u, v, lessThan(u, v))); put(step(u, v)); put(smoothstep(-p, p, u)); put(fma(u, v, u)); \
    put(frexp(a, exponent)); put(exponent); put(ldexp(b, int(id % 5) - 2)); put(sqrt(p)); put(inversesqrt(p)); \
    put(length(u)); put(distance(u, v)); put(dot(u, v)); put(cross(u, v)); put(n); \
    put(faceforward(u, v, n)); put(reflect(u, n)); put(refract(normalize(u), n, T(1.2))); \
    put(isnan(a)); put(isinf(a)); put(any(greaterThan(u, v))); put(all(notEqual(u, v))); \
    M3 m = M3(u + V(9, 0, 0), v + V(0, 9, 0), n + V(0, 0, 9)); \
    M4 big = M4(m); big[3][0] = a; big[1][3] = b / 8; \
    M23 tall = M23(u, v); \
    M32 wide = transpose(tall); \
    put(m * u); put(u * m); put((m * tall)[1]); put((tall * wide)[2]); put((m * a)[1]); \
    put(outerProduct(u, v.xy)[1]); put(matrixCompMult(m, m)[0]); put(determinant(wide * tall + 1) / 64); \
    put(determinant(m)); put(determinant(big)); put(inverse(m)[1] * 10); put(inverse(big)[3].xyz * 10); }

#define INTEGERS(T, a, b) \
    put(min(a, b)); put(max(a, b)); put(clamp(a, T(3), T(900))); put(a >> (id % 31)); put(a * b); \
    put(a / T(7)); put(a < b); put((a & T(0xFFFF)) % T(9));

void main()
{
    uint id = gl_LocalInvocationIndex, h = (id + 1) * 2654435761u >> (id % 29), k = h * 40503u + id;
    int i = int(id) - 32, j = id % 2 == 0 ? -int(h >> 1) : int(h >> 1);
    float x = i * 0.125, y = float(id % 7) * 0.75 - 2.1, t = i / 40.0, positive = abs(x) + 1.5;
    next_close = id * 128, next_exact = id * 128;

    REALS(float, vec3, mat3, mat4, mat2x3, mat3x2)
    REALS(double, dvec3, dmat3, dmat4, dmat2x3, dmat3x2)
    put(radians(x)); put(degrees(x)); put(sin(x)); put(cos(x)); put(tan(t)); put(asin(t)); put(acos(t));
    put(atan(x)); put(atan(x, y)); put(sinh(x)); put(cosh(x)); put(tanh(x)); put(asinh(x));
    put(acosh(positive)); put(atanh(t)); put(pow(positive, y)); put(exp(x)); put(exp2(x));
    put(log(positive)); put(log2(positive));

    int64_t wide = int64_t(j) * int64_t(k);
    INTEGERS(int, j, i) INTEGERS(uint, h, k)
    INTEGERS(int64_t, wide, int64_t(j)) INTEGERS(uint64_t, uint64_t(wide), uint64_t(k))
    put(abs(j)); put(sign(i)); put(abs(wide)); put(sign(wide));
    put(findLSB(i)); put(findMSB(i)); put(findMSB(id)); put(bitCount(j)); put(bitfieldReverse(h));
    int offset = int(id % 16), count = int(id % 17);
    put(bitfieldExtract(k, offset, count)); put(bitfieldExtract(j, offset, count));
    put(bitfieldInsert(h, k, offset, count)); put(bitfieldExtract(k, 0, 32));
    uint high, low;
    int signed_high, signed_low;
    put(uaddCarry(k, k, high)); put(high); put(usubBorrow(h, k, high)); put(high);
    umulExtended(h, k, high, low); put(high); put(low);
    imulExtended(j, int(k), signed_high, signed_low); put(signed_high); put(signed_low);
    vec4 packed = vec4(t, x + 0.01, y, 0.3) * 0.997;
    put(packUnorm4x8(packed)); put(packSnorm4x8(packed)); put(packUnorm2x16(packed.xz));
    put(packSnorm2x16(packed.xz)); put(packHalf2x16(vec2(x, i)));
    put(unpackDouble2x32(packDouble2x32(uvec2(h, id + 0x40000000u)) * 2).y); put(floatBitsToUint(x));
    put(unpackUnorm4x8(k).yzw); put(unpackSnorm4x8(k).xyw); put(unpackUnorm2x16(k).y);
    put(unpackSnorm2x16(k).x); put(unpackHalf2x16(k & 0xBFFFBFFFu).y);
}
