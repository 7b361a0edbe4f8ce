// The functions that trade accuracy for speed.
#define BOTH(name, ...) half_##name(__VA_ARGS__), native_##name(__VA_ARGS__)

kernel void fast_floats(global float *result)
{
    uint id = get_global_id(0);
    float a = 0.1f + id / 50.0f, b = 3 - id / 32.0f;
    float results[32] = {
        BOTH(cos, a), BOTH(sin, a), BOTH(tan, a), BOTH(exp, a), BOTH(exp2, a), BOTH(exp10, a),
        BOTH(log, a), BOTH(log2, a), BOTH(log10, a), BOTH(sqrt, a), BOTH(rsqrt, a), BOTH(recip, a),
        BOTH(divide, a, b), BOTH(powr, a, b), fast_length((float2)(a, b)),
        fast_distance((float3)(a, b, 1), (float3)(b, 2, a)), fast_normalize((float2)(a, b)).x};
    for (int i = 0; i < 32; i++)
        result[id * 32 + i] = results[i];
}
