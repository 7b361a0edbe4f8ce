// HLSL takes its operators and conversions from C, and evaluates each operand once. The expected
// values are worked out from those rules, and from IEEE 754 for bit patterns.
#include <criterion/criterion.h>

#include "tests/frontend/compilers/hlsl/cases.h"
#include "tests/support/program.h"

Test(hlsl_expressions, compound_assignments_work_in_the_wider_type)
{
    CHECK_CASES_WITH(
        "typedef int Id; typedef float Real;",
        {"int a[2] = {5, 5}, i = 0; a[i++] *= 0.5", "a[0] * 10 + i", 21},
        {"int a[2] = {5, 5}; calls = 0; a[counted(0)] *= 0.5", "a[0] * 10 + calls", 21},
        {"int i = 5; (i) *= rcp(2 * one)", "i", 2}, {"Id i = 5; Real h = 0.5; i *= h", "i", 2},
        {"vector<int, 3> i = 5; i.zy *= float3(0.5, 1.5, 9)", "i.z * 10 + i.y", 27},
        {"int i = -10; i /= 2u", "i", 2147483643}, {"int i = -7; i %= 2.5", "i", -2},
        {"int i = 5, j = 3; i *= j *= 0.5", "i * 10 + j", 51},
        {"float2 f = 3; f *= 1.0L / 3 * one", "f.y", 1},
        {"double d = one; d *= 0.1", "d * 1e9", 1e8}, {"bool b = true; b &= 2 * one", "b", 0});
}

Test(hlsl_expressions, wide_intrinsics_are_exact_and_evaluate_once)
{
    CHECK_CASES_WITH(
        "typedef uint64_t Key;",
        {"double d = 2; calls = 0; d = max(d, counted(3))", "calls * 10 + d", 13},
        {"double d = 2, m = clamp(d++, 0, 5)", "d * 10 + m", 32},
        {"double2 d = double2(1, 7) * one", "clamp(4, 0, d).x * 10 + min(5, d).y", 15},
        {"double d = one", "min(0.1, d) * 1e9", 1e8}, {"double d = nan", "max(d, 2)", 2},
        {"Key u = (1ull << 60) + lane", "(uint)min(u, u + 1) + (uint)mad(u, 3, 1) * 10", 72},
        {"Key u = (1ull << 60) + lane", "(uint)QuadReadAcrossX(u) + (uint)abs(u) * 10", 23},
        {"uint low, high; asuint(2.5L * one, low, high)", "high + low", 0x40040000},
        {"uint2 low, high; asuint(double2(0, 2.5), low, high)", "high.y", 0x40040000},
        {"", "dot(uint2(1, 2) * one, uint2(0x80000001, 1))", 0x80000003});
}

Test(hlsl_expressions, literals_may_have_64_bits)
{
    CHECK_CASES_WITH("#define MASK 0x1234567800000001ull\n", {"", "(uint)(MASK >> 32)", 0x12345678},
                     {"uint64_t u = 5000000000", "(uint)u", 705032704});
    assert_contains(test_refusal(test_file("b.hlsl", "[numthreads(1, 1, 1)] void main()\n"
                                                     "{ float x = -5000000000ll; }"),
                                 GLSLANG),
                    "int64_t");
    CHECK_GLSLANG_CASES({"", "(uint)((0x100000000 + 1ul << 8) >> 32)", 256},
                        {"", "(uint)((1llu << 40 | 1ul << 41) >> 40)", 3});
}

#define MATRIX "float2x3 m = float2x3(1, -2, 3, 4, 5, 6) * (lane + 1)"

Test(hlsl_expressions, matrices_go_by_component)
{
    CHECK_CASES({MATRIX, "sign(m)[0][1]", -1}, {MATRIX, "WaveActiveSum(m)[1][2]", 60},
                {MATRIX, "WavePrefixSum(m)[1][0]", 12}, {MATRIX, "WaveActiveMin(m)[0][1]", -8},
                {MATRIX, "WaveReadLaneAt(m, 3)[0][2]", 12},
                {MATRIX, "WaveReadLaneFirst(m)[1][1]", 5}, {MATRIX, "QuadReadAcrossY(m)[1][1]", 5},
                {"const float2x2 c = float2x2(1, 2, 3, 4)", "(c * c)[0][1]", 4});
    CHECK_GLSLANG_CASES({"", "((float4x4)2)[1][2] + ((float2x2)one)[0][1]", 3});
}

Test(hlsl_expressions, constants_fold_as_they_would_run)
{
    CHECK_CASES_WITH("const int2 size() { return int2(3, 4); } struct S { float3 a; uint b[2]; };",
                     {"", "(7.5 + 1) % (1 + 1)", 0.5}, {"const float x = size().y * 0.5", "x", 2},
                     {"", "sizeof(S) * 100 + sizeof(double2)", 2016});
}

Test(hlsl_expressions, initialisers_fill_in_order)
{
    CHECK_CASES_WITH(
        "static const int N = 2; struct S { float2 a; int b[N]; };"
        "static const float2 TAPS[] = {1, 2, -3, 0.5 * 8,};",
        {"", "TAPS[one].y", 4}, {"float2 a[] = {one, 2, cos(zero), 4}", "a[1].x + a[0].y", 3},
        {"float2 p = 3 * one, a[] = {dot(p, p), length(p.x), abs(p)}", "a[0].y + a[1].x", 6},
        {"int a[2][N] = {1, 2, 3, 4}", "a[1][0]", 3}, {"S s = {1, 2, 3, 4}", "s.b[0]", 3},
        {"S s[] = {float2(1, 2), 3, 4, {5, 6, 7, 8}}", "s[1].a.y * 10 + s[0].b[1]", 64},
        {"float2x2 m[2] = {1, 2, 3, 4, TAPS[0], TAPS[1]}", "m[1][1][0] * m[0][0][1]", -6});
}

Test(hlsl_expressions, byte_buffers_hold_any_type)
{
    CHECK_CASES_WITH(
        "struct S { float a; double b; bool c; int d[2]; };",
        {"S s = {1.5, 2.5, true, -1, -2}; bytes.Store<S>(8, s)", "bytes.Load(20)", 0x40040000},
        {"S s = bytes.Load<S>(8)", "s.a + s.b + (int)s.c + s.d[1] * 10", -15},
        {"bytes.Store<float2x3>(40, float2x3(1, 2, 3, 4, 5, 6))",
         "bytes.Load<float>(44) * 10 + bytes.Load<float2x3>(40)[0][2]", 43},
        {"bytes.Store(64, 3ull << 32)", "bytes.Load(68)", 3},
        {"bytes.Store(64, float2(0, 1))", "bytes.Load(68)", 0x3F800000},
        {"bytes.Store2(64, 7.5 * one)", "bytes.Load(68)", 7},
        {"calls = 0; bytes.Store4(80, counted(1).xxxx)", "calls", 1},
        {"uint at = 96 + lane * 8; bytes.Store2(at, uint2(1, 2)); bytes.Store2(at, "
         "bytes.Load2(at).yx)",
         "bytes.Load(at) * 10 + bytes.Load(at + 4)", 21});
}

Test(hlsl_expressions, a_scalar_that_fills_a_matrix_is_evaluated_once)
{
    CHECK_CASES_WITH(
        "float last(int k, float2x3 m) { return m[1][2] * k; } float2x2 all_of(float x) { return "
        "counted(x); }\n"
        "float either(float2x2 m) { return 5; } float either(float x) { return x; }\n"
        "struct S { float v; float next() { return counted(v); } float of(float2x2 m) { return "
        "m[1][1]; } };",
        {"calls = 0; float x = last(2, counted(3))", "calls * 10 + x", 16},
        {"calls = 0; float2x2 m = all_of(3)", "calls * 10 + m[1][0]", 13},
        {"calls = 0; float x = either(counted(3))", "calls * 10 + x", 13},
        {"int i = 2; float x = last(1, i++)", "i * 10 + x", 32},
        {"calls = 0; S s = {3}; float2x2 m = s.next()", "calls * 10 + m[0][1]", 13},
        {"calls = 0; S s = {3}; float x = s.of(s.next() + 1)", "calls * 10 + x", 14},
        {MATRIX "; calls = 0; m = max(m, counted(4))", "calls * 10 + m[0][1]", 14},
        {MATRIX "; calls = 0; m = clamp(-m, counted(1), counted(2))", "calls * 10 + m[0][1]", 22});
}

Test(hlsl_expressions, a_coordinate_is_evaluated_once)
{
    CHECK_CASES_WITH("Texture2D<float> map;",
                     {"int i = 0; float t = map.Load(int3(i++, 0, 0), int2(1, 0))", "i", 1});
}

Test(hlsl_expressions, part_of_a_texel_can_be_set)
{
    CHECK_CASES_WITH("RWTexture2D<int4> image;",
                     {"uint2 at = lane; image[at] = 5; image[at].y = 2; image[at].zw *= 1.5",
                      "dot(image[at], int4(1000, 100, 10, 1))", 5277});
}

Test(hlsl_expressions, arguments_and_results_are_converted)
{
    CHECK_CASES_WITH("void next(inout uint x) { x++; } void grow(inout float2 x) { x *= 1.5; }",
                     {"int a[2] = {-1, 5}, i = 0; next(a[i++])", "a[0] + i * 10", 10},
                     {"int2 v = int2(1, 3); grow(v)", "v.x * 10 + v.y", 14},
                     {"", "countbits(one) - 2", 4294967295.0},
                     {"float2x2 m = float2x2(1, 2, 3, 4) * one", "(m * m * 1)[0][1]", 4});
}

Test(hlsl_expressions, what_would_go_wrong_is_refused_at_its_line)
{
    static const char *const CASES[][2] = {
        {"void f(inout uint x) { InterlockedAdd(x, 1); }", "an inout parameter"},
        {"int f(int x) { static int first = x; return first; }", "a static variable"},
        {"int h(int x) { return x; } float h(float x) { return x; } float f() { return h(1) * "
         "0x80000000; }",
         "exceeds an int"},
        {"static float2 a[] = {1, float2(2, 3), 4};", "do not line up"},
        {"struct S { row_major float2x2 m; }; ByteAddressBuffer b; S f() { return b.Load<S>(0); }",
         "row_major"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        test_file("more.h", arena_printf(test_arena(), "\n\n%s\n", CASES[i][0]));
        const char *messages = test_refusal(
            test_file("a.hlsl", "#include \"more.h\"\n[numthreads(1, 1, 1)] void main() {}"),
            GLSLANG);
        assert_contains(messages, "more.h:3");
        assert_contains(messages, CASES[i][1]);
    }
}

Test(hlsl_expressions, a_texel_of_three_components_agrees_with_a_device)
{
    Outcome outcome = test_wavestep(
        "check '%s'",
        test_file("a.hlsl", "RWTexture2D<float3> image;\n[numthreads(1, 1, 1)] void main()"
                            "{ image[uint2(0, 0)] = float3(1, 2, 3); }"));
    cr_expect_eq(outcome.status, 0, "%s%s", outcome.out, outcome.err);
}

Test(hlsl_expressions, a_condition_evaluates_only_the_operands_it_needs)
{
    CHECK_CASES(
        {"", "lane < 3 ? WaveActiveSum(1u) : 0", 3}, {"", "lane < 1 ? 0 : WaveActiveSum(lane)", 6},
        {"", "lane > 1 && WaveActiveCountBits(true) == 2", 1},
        {"", "lane == 0 || WaveActiveSum(1) == 3", 1},
        {"calls = 0; bool b = lane == 2 || counted(1) || counted(1)", "calls + b * 10", 10},
        {"calls = 0; bool b = one && counted(0) && counted(1) || counted(1)", "calls + b * 10", 12},
        {"int x = 1, y = 1; int z = lane == 2 ? x++ : y++", "x * 100 + y * 10 + z", 211},
        {"int x = 1; int z = lane != 2 ? (x = 5) : 7", "x * 10 + z", 17},
        {"calls = 0; float2 v = lane < 1 ? counted(1) : lane < 3 ? float2(2, counted(4)) : "
         "counted(9)",
         "calls * 10 + v.y", 14},
        {"int i = 0; while (i < 5 && points[i].x == 0) i++", "i", 5},
        {"int i = 0; do i++; while (i < 5 && points[i].x == 0)", "i", 5},
        {"int i = 8; i *= lane ? counted(0.5) : (uint64_t)one > 0", "i", 4},
        {"calls = 0; float x = select(lane == 2, counted(1), counted(2))", "calls * 10 + x", 21});
    CHECK_CASES_WITH(
        NOT_FOR_DXC
        "struct S { float2 v; }; S make(float x) { calls++; S s = {x, x}; return s; }\n"
        "static const bool ON = true; static const int SIZES[] = {2, 3}; static const int N = ON "
        "&& true ? SIZES[1] : max(1, 2);",
        {"int a[N] = {1, 2, 3}", "a[N - 1]", 3},
        {"calls = 0; S s = lane == 2 ? make(3) : make(4)", "calls * 10 + s.v.y", 13});
}

Test(hlsl_expressions, a_shader_with_conditions_on_vectors_is_older_and_has_every_effect)
{
    CHECK_CASES({"int2 v = int2(lane, 0) > 1 ? 5 : 6", "v.x * 10 + v.y", 56},
                {"calls = 0; float x = lane == 2 ? counted(1) : counted(2)", "calls * 10 + x", 21});
}

Test(hlsl_expressions, arguments_are_read_in_order_and_places_are_written)
{
    CHECK_CASES_WITH(
        "uint bump(inout uint s) { return ++s; } uint two(uint a, uint b) { return a * 10 + b; }\n"
        "struct S { uint n; }; uint of(S s, uint b) { return s.n * 10 + b; } float two(float a, "
        "float b) { return a * 10 + b; }\n"
        "RWTexture2D<float> image : register(u0, space100); float add(inout float a) { a += 4; "
        "return 2; }\n"
        "static const float2x2 A = float2x2(1, 2, 3, 4), TWO = 2;",
        {"uint s = 1", "two(s, bump(s))", 12}, {"uint s = 1", "two(s, s++)", 11},
        {"int a[2], i = one; a[i] = (i + 2)", "a[1]", 3}, {"", "f16tof32(one) * 16777216", 1},
        {"float f = 1", "two(f, f += 2)", 13}, {"S s = {1}", "of(s, bump(s.n))", 12},
        {"calls = 3", "two(calls, (uint)counted(1))", 31},
        {"uint2 at = uint2(lane, 0); image[at] = 1; float r = add(image[at])", "image[at] * 10 + r",
         52},
        {"", "max(A, TWO)[1][1] * 10 + clamp(A, TWO, TWO + 1)[1][1]", 43},
        {"", "lerp(A, TWO, TWO / 4)[1][1]", 3},
        {"float2x2 m = A; m._m00_m10 += float2(7, 9)", "m[0][0] * 100 + m[1][0]", 812},
        {"calls = 0; float2x2 m = counted(3), n = (float2x2)counted(2)",
         "calls * 100 + m[1][0] * 10 + n[0][1]", 232},
        {"", "firstbithigh(one - 1) > 0", 1}, {"", "0b101 + 0B11u", 8},
        {"double d = 0.1f", "(d - 0.1L) * 1e9L", 1.490116},
        {"float2 a[] = {WaveActiveSum(1.0), 2, 3, 4}", "a[1].x", 3});
}

Test(hlsl_expressions, a_store_to_a_swizzle_of_an_integer_matrix_arrives)
{
    Run *run = test_run(
        test_file("a.hlsl", "RWStructuredBuffer<int> result; [numthreads(1, 1, 1)] void main() {\n"
                            "int2x2 m = int2x2(1, 2, 3, 4); m._m00_m10 = int2(7, 16777217); "
                            "result[0] = m[0][0]; result[1] = m._m10_m11.x; }"),
        NULL);
    cr_expect_arr_eq(test_uints(run, "result"), ((uint32_t[]){7, 16777217}), 2 * sizeof(uint32_t));
}

Test(hlsl_expressions, what_glslang_would_get_wrong_is_refused_with_where_to_get_dxc)
{
    static const char *const BODIES[] = {
        "i < 1 ? f() : f();",
        "a[i++] = i;",
        "float2x2 m = 1; m = i < 1 ? m : (float)next(i); a[0] = m[0][0];",
        "a[i] = next(i);",
        "float2 b[] = {QuadReadAcrossX(1.0), 2.0};",
        "int2x2 m = int2x2(1, 2, 3, 4) * i;",
        "image[uint2(0, 0)].x++;",
        "image[uint2(i++, 0)] += 1;"};
    for (size_t i = 0; i < COUNT_OF(BODIES); i++) {
        const char *source = arena_printf(
            test_arena(),
            "RWTexture2D<int2> image; void f() {} int next(inout int i) { return ++i; }\n"
            "[numthreads(4, 1, 1)] void main(int i : SV_GroupIndex) { int a[8];\n%s }",
            BODIES[i]);
        const char *messages = test_refusal(test_file("a.hlsl", source), GLSLANG);
        assert_contains(messages, "a.hlsl:3");
        assert_contains(messages, "DirectXShaderCompiler");
    }
}
