// HLSL means what Direct3D says. The expected values are worked out from Microsoft's
// reference pages for each intrinsic, its packing rules, and the Shader Model 6 specifications.
#include <criterion/criterion.h>
#include <math.h>

#include "tests/frontend/compilers/hlsl/cases.h"

Test(hlsl_meanings, constants_keep_their_bits)
{
    CHECK_CASES({"", "asint(0xFFFFFFFEu)", -2}, {"", "asuint(-7) & 15", 9}, {"", "asfloat(4.0)", 4},
                {"", "asint(uint2(8, 9)).y", 9}, {"int i = 5", "asuint(i > 2 ? i : 0)", 5},
                {"half h = 2", "asfloat(h)", 2});
    CHECK_GLSLANG_CASES({"min16int i = 3", "asuint(i)", 3});
}

Test(hlsl_meanings, operators)
{
    CHECK_CASES(
        {"", "-7 * one % 3", -1}, {"", "7 % (-3 * one)", 1}, {"int i = -7; i %= 3", "i", -1},
        {"", "(zero - 5.5) % 4", -1.5}, {"", "-5.5 % 4.0", -1.5},
        {"const float a = 7.5, b = 2", "a % b", 1.5}, {"", "1u << 33 * one", 2},
        {"", "(int2(-8, 8) >> 33 * one).x", -4}, {"int i = 5; i *= 0.5", "i", 2},
        {"int i = 1; float f = -0.5; i += f", "i", 0}, {"uint2 u = 10; u.y /= 2.5", "u.y", 4},
        {"int a[2] = {5, 5}; a[one] *= 1.5", "a[1]", 7},
        {"int a[2] = {5, 5}, i = 0; a[i++] /= 2", "i * 10 + a[0]", 12},
        {"int n = 0; for (int i = 8; i > 1; i *= 0.5) n++", "n", 3},
        {"int i = 4; i *= one ? 1.5 : 2.5", "i", 6},
        {"bool b = false; b |= one > 0; b &= true; b ^= false", "b", 1}, {"", "never_set", 0});
}

Test(hlsl_meanings, literals_and_conversions)
{
    CHECK_CASES({"", "-2147483648 / (2 * one)", -1073741824},
                {"", "(float)one / 0xFFFFFFFF >= 0", 1}, {"", "(int)(zero - 2.75)", -2},
                {"", "(3.xxx + 0.5.xxx).z", 3.5}, {"", "(bool)nan", 1}, {"", "-one < 1u", 0},
                {"bool t = one", "t + t", 2}, {"float2x2 m = 3 * one", "m[0][1]", 3},
                {"int32_t a = -1; uint32_t2 b = 2; unsigned int c = 3; float32_t d = 0.5",
                 "a * d + b.y + c", 4.5});
}

// By dxc's rules for HLSL 2021: CombineBasicTypes and CheckBinOpForHLSL in its SemaHLSL.cpp.
Test(hlsl_meanings, an_integer_literal_has_64_bits_until_it_meets_a_type)
{
    CHECK_CASES_WITH(
        "enum Flags { TOP = 1 << 31 }; static const uint ALL = (1 << 32) - 1;\n"
        "uint mix(uint x) { return x; } int mix(int x) { return x; } uint top() { return "
        "0x80000000; }",
        {"uint u = 1 << 33", "u", 0}, {"float f = 1 << 33", "f", 8589934592.0},
        {"uint64_t w = 1 << 33", "w", 8589934592.0}, {"", "(1 << 40) >> 38", 4},
        {"", "(1 << 31) * (zero + 1)", 2147483648.0}, {"", "65536 * 65536 / 1024", 4194304},
        {"", "(zero + 1) / (1 << 32) * 0x100000000", 1}, {"", "ALL", 4294967295.0},
        {"", "-(1 << 33) + zero", -8589934592.0}, {"", "0x80000000 > -1", 1},
        {"", "0x80000000 >> one", -1073741824}, {"", "0x80000000 >> (lane - 1)", 1073741824},
        {"", "1 << (lane + 29)", 2147483648.0}, {"", "1 << (one + 30)", -2147483648.0},
        {"", "-8 >> lane", 1073741822}, {"", "one * 4294967295", -1},
        {"", "lane * 4294967295", 4294967294.0}, {"", "(-one & 0xFF000000) >> 24", -1},
        {"", "(asuint(-one) & 0xFF000000) >> 24", 255}, {"", "-one == 0xFFFFFFFF", 1},
        {"", "one < 0x80000000", 0}, {"", "lane < 0x80000000", 1}, {"", "min(one, 0xFFFFFFFF)", -1},
        {"", "min(lane, 0xFFFFFFFF)", 2}, {"", "lane > 5 ? one : 0xFFFFFFFF", -1},
        {"", "mix(lane) * 0xFFFFFFFF", 4294967294.0}, {"", "float(top()) / 4294967296", 0.5},
        {"", "bytes.Load(one * 4) | 0x80000000", 2147483648.0}, {"", "lane + 0x100000001", 3},
        {"int i = -2147483648; i /= 0xFFFFFFFE", "i", 1073741824},
        {"", "~0x80000000 & -one", 2147483647}, {"", "(uint)TOP", 2147483648.0},
        {"", "(0xFFFFFFFF).xx.y + lane", 1});
}

Test(hlsl_meanings, arguments_that_need_converting)
{
    CHECK_CASES({"", "length(int2(3, 4 * one))", 5}, {"", "normalize(pair(3, 4)).y", 0.8},
                {"", "saturate(pair(0, 2)).y", 1}, {"", "sqrt(pair(4, 9)).y", 3},
                {"", "sqrt((int)(zero + 4.5))", 2},
                {"", "WaveActiveCountBits(WaveGetLaneCount())", 4},
                {"", "WaveActiveAnyTrue(nine())", 1}, {"", "ldexp(1, nine())", 512},
                {"", "abs(sqrt(abs(-nine())))", 3}, {"", "any(pair(0, 1)) + all(pair(0, 1))", 1});
    CHECK_GLSLANG_CASES({"", "WaveActiveSum(!zero) / 3", 1});
}

Test(hlsl_meanings, maths)
{
    CHECK_CASES({"", "fmod(zero - 5.5, 4)", -1.5}, {"", "fmod(-5.5, 4.0)", -1.5},
                {"", "fmod(float3(5, 6, -7) * one, 4).z", -3}, {"", "round(zero + 2.5)", 2},
                {"", "round(zero - 3.5)", -4}, {"", "round(2.5)", 2},
                {"", "frac(zero - 0.25)", 0.75}, {"", "sign(zero - 3) / 2", 0},
                {"", "sign(float2(-2, nan)).x", -1}, {"", "saturate(nan)", 0},
                {"", "min(nan, 2)", 2}, {"", "max(3, nan)", 3}, {"", "ldexp(3 + zero, 2)", 12},
                {"", "ldexp(1 + zero, 0.5)", M_SQRT2},
                {"float e; float m = frexp(zero + 12, e)", "m + e", 4.75},
                {"float w; float f = modf(zero - 2.25, w)", "w * 10 + f", -20.25},
                {"", "mad(3 * one, 4, 5)", 17}, {"", "abs(0xFFFFFFFEu * one)", 4294967294.0},
                {"", "dot(int2(2, 3) * one, int2(4, -5))", -7}, {"", "any(zero) + 2 * all(one)", 2},
                {"", "lit(1, zero + 0.5, 3).z", 0.125}, {"", "lit(-1, 1, 3).z", 0},
                {"", "dst(float4(1, 2, 3, 4), float4(5, 6, 7, 8) * one).y", 12},
                {"", "step(1, zero + 1) + smoothstep(0, 4, one)", 1.15625},
                {"", "atan2(one, zero)", M_PI_2},
                {"", "lerp(2, 4, zero + 0.25) + log10(100 * one) + rcp(4 + zero)", 4.75},
                {"", "select(bool2(true, false), 1, 2).y + and(one, false) + or(one, false)", 3});
    CHECK_GLSLANG_CASES({"float s, c; calls = 0; sincos(counted(0), s, c)", "calls * 10 + c", 11},
                        {"", "dot2add(half2(1, 2), half2(3, 4), zero + 1)", 12});
}

Test(hlsl_meanings, bits)
{
    CHECK_CASES(
        {"", "firstbithigh(8u * one)", 3}, {"", "firstbithigh(-8 * one)", 2},
        {"", "firstbitlow(0u * one)", 4294967295.0}, {"", "countbits(0xF0Fu * one)", 8},
        {"", "reversebits(1u * one)", 2147483648.0}, {"", "f32tof16(zero + 1.5)", 0x3E00},
        {"", "f16tof32(uint2(0, 0xABCDC000) * one).y", -2},
        {"calls = 0; uint2 h = f32tof16(counted(1).xx)", "calls", 1},
        {"", "asuint(zero + 1)", 0x3F800000}, {"", "asdouble(0u * one, 0x40040000u)", 2.5},
        {"", "D3DCOLORtoUBYTE4(float4(1, 0, 0.5, 0) * one).x", 127},
        {"", "dot4add_u8packed(0x010203FF * one, 0x01010102, 1)", 517},
        {"", "dot4add_i8packed(0x010203FF * one, 0x01010102, 1)", 5},
        {"", "pack_u8(uint4(0x101, 2, 0, 0) * one)", 0x201},
        {"", "pack_clamp_s8(int4(300, -300, 0, 0) * one)", 0x807F},
        {"", "unpack_s8s32(0xFF00 * one).y + unpack_u8u32(0xFF00).y", 254},
        {"", "msad4(0xA100B2C3, uint2(0xD7B0C372, 0x4F57C2A3) * one, uint4(1, 2, 3, 4)).x", 153});
    CHECK_GLSLANG_CASES(
        {"", "msad4(0xA100B2C3, uint2(0xD7B0C372, 0x4F57C2A3) * one, uint4(1, 2, 3, 4)).w", 113});
}

Test(hlsl_meanings, wide_types)
{
    CHECK_CASES({"double d = 16777217.0L * one", "max(d, 0)", 16777217},
                {"double d = 16777217.0L * one", "clamp(d, 1, d + 2)", 16777217},
                {"uint64_t u = (uint64_t)one << 40", "(uint)(max(u, 3) >> 32)", 256},
                {"uint64_t u = ((uint64_t)one << 60) + 1", "(uint)WaveActiveSum(u)", 4},
                {"uint64_t u = ((uint64_t)one << 60) + lane", "(uint)WaveReadLaneAt(u, 3)", 3},
                {"", "(uint)((1ull << 40) >> 38)", 4}, {"", "(uint)(0xFFFFFFFFULL + 1 >> 32)", 1});
    CHECK_GLSLANG_CASES(
        {"uint64_t u = (uint64_t)(5 * one) << 40", "countbits(u) + 100 * firstbitlow(u)", 4002},
        {"uint64_t u = (uint64_t)(5 * one) << 40", "firstbithigh(u)", 42});
}

// Each lane has a word of its own, which starts as 6 << 32.
#define WIDE_ATOMIC(call)                                               \
    "uint64_t old = 0, x = 3ull << 32; wide[lane] = 6ull << 32; " call, \
        "(uint)(old >> 32) * 100 + (uint)(wide[lane] >> 32)"

Test(hlsl_meanings, wide_atomics)
{
    CHECK_CASES({WIDE_ATOMIC("InterlockedAdd(wide[lane], x, old)"), 609},
                {WIDE_ATOMIC("InterlockedMin(wide[lane], x)"), 3},
                {WIDE_ATOMIC("InterlockedMax(wide[lane], x << 30 | x << 2)"), 3221225484},
                {WIDE_ATOMIC("InterlockedAnd(wide[lane], x, old)"), 602},
                {WIDE_ATOMIC("InterlockedOr(wide[lane], x)"), 7},
                {WIDE_ATOMIC("InterlockedXor(wide[lane], x)"), 5},
                {WIDE_ATOMIC("InterlockedExchange(wide[lane], 1, old)"), 600},
                {WIDE_ATOMIC("InterlockedCompareExchange(wide[lane], x * 2, x, old)"), 603},
                {WIDE_ATOMIC("InterlockedCompareExchange(wide[lane], x, x, old)"), 606});
}

Test(hlsl_meanings, calls_in_initialisers)
{
    CHECK_CASES({"", "NINE", 9}, {"", "REST", 0.5}, {"", "(uint)(HIGH >> 32)", 5});
}

#define MATRIX "float2x2 m = float2x2(1, 2, 3, 4) * one"

Test(hlsl_meanings, matrices)
{
    CHECK_CASES(
        {MATRIX, "(m * m)[0][1]", 4}, {MATRIX "; m *= m", "m[1][0]", 9},
        {MATRIX, "mul(m, m)[0][1]", 10}, {MATRIX, "mul(m * m, m)[0][1]", 18},
        {MATRIX, "mul(m, float2(1, 0)).y", 3}, {MATRIX, "mul(float2(1, 0), m).y", 2},
        {MATRIX, "m._m10_m01.x * 10 + m._21_22.y", 34},
        {MATRIX "; m._m00_m11 = float2(7, 8)", "m._22", 8}, {MATRIX, "abs(-m)[0][1]", 2},
        {MATRIX, "(-m % 3)[1][1]", -1}, {MATRIX, "determinant(m) + transpose(m)[0][1]", 1},
        {"float3x3 m = float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9) * one", "((float2x2)m)[1][0]", 4});
}

Test(hlsl_meanings, waves)
{
    CHECK_CASES({"", "WavePrefixSum(lane + 1)", 3}, {"", "WavePrefixProduct(lane + 2.0)", 6},
                {"", "WavePrefixCountBits(true)", 2}, {"", "WaveActiveCountBits(lane)", 3},
                {"", "WaveReadLaneAt(lane * 5, 3)", 15}, {"", "WaveReadLaneFirst(lane == 0)", 1},
                {"", "WaveActiveMin(1 - (int)lane)", -2}, {"", "WaveActiveBitXor(lane | 4)", 0},
                {"bool2 same = WaveActiveAllEqual(uint2(lane, 7))", "same.x + 2 * same.y", 2},
                {"", "WaveActiveAllEqual(zero)", 1}, {"", "WaveMatch(lane & 1).x", 5},
                {"", "WaveMatch(float2(zero, lane > 0)).x", 14},
                {"", "WaveMultiPrefixSum(lane + 10, WaveMatch(lane & 1))", 10},
                {"", "WaveMultiPrefixProduct(lane + 1.5, WaveMatch(lane > 0))", 2.5},
                {"", "WaveMultiPrefixBitOr(1u << lane, WaveMatch(one))", 3},
                {"", "QuadAny(lane == 1) + 2 * QuadAll(lane != 1)", 1},
                {"", "QuadReadAcrossDiagonal(lane)", 1}, {"", "IsHelperLane()", 0});
    CHECK_GLSLANG_CASES({"", "WaveMultiPrefixCountBits(lane != 1, WaveMatch(one))", 1});
}

Test(hlsl_meanings, buffers_and_atomics)
{
    CHECK_CASES(
        {"uint size; bytes.GetDimensions(size)", "size", 128},
        {"uint count, stride; points.GetDimensions(count, stride)", "count * 100 + stride", 512},
        {"bytes.Store<float2>(8, float2(1.5, 2.5))",
         "bytes.Load<float2>(8).y + bytes.Load<float>(8)", 4},
        {"bytes.InterlockedMin(0, -5)", "asint(bytes.Load(0))", -5},
        {"bytes.InterlockedMax(4, 0xFFFFFFF0u)", "bytes.Load(4)", 0xFFFFFFF0},
        {"bytes.InterlockedCompareStore(16, 0, 9)", "bytes.Load(16)", 9},
        {"signed_word = 3; InterlockedCompareStore(signed_word, 3, -1)", "signed_word", -1},
        {"int old; InterlockedMax(signed_word, 2, old)", "signed_word", 2});
}

static const Type *type_of_resource(const Run *run, const char *name)
{
    VEC_EACH (resource, &run->device->queue.items[0].program->interface.resources)
        if (strcmp(resource->name, name) == 0 ||
            (resource->block_name && strcmp(resource->block_name, name) == 0))
            return resource->type;
    cr_assert_fail("there is no resource %s", name);
    return NULL;
}

static const char *offsets_of(const Type *type)
{
    Text text = {.arena = test_arena()};
    for (uint32_t i = 0; i < type->count; i++)
        text_printf(&text, "%s%u", i ? " " : "", type->members[i].offset);
    return text_string(&text);
}

Test(hlsl_meanings, layouts)
{
    Run *run = test_prepare(
        test_file(
            "a.hlsl",
            "struct Inner { float2 v; };\n"
            "cbuffer Packed { float a; float2 b; float2 c; float d[2]; float e; Inner f; float g;\n"
            "                 float3x3 h; float i; row_major float2x3 j; bool k; };\n"
            "cbuffer Placed { float q[2] : packoffset(c0); float p : packoffset(c2.y); };\n"
            "struct Item { float3 a; float2x3 b; bool c; float3 d[2]; double e; float f; };\n"
            "RWStructuredBuffer<Item> items;\n"
            "[numthreads(1, 1, 1)] void main() { items[0].f = a + p; }"),
        NULL);
    cr_expect_str_eq(offsets_of(type_of_resource(run, "Packed")),
                     "0 4 16 32 52 64 72 80 124 128 156");
    cr_expect_str_eq(offsets_of(type_of_resource(run, "Placed")), "0 36");
    const Type *items = type_of_resource(run, "items");
    cr_expect_str_eq(offsets_of(items->element), "0 12 36 40 64 72");
    cr_expect_eq(items->stride, 80);
    assert_valid(run);
}

Test(hlsl_meanings, matrices_in_buffers_are_column_major)
{
    Run *run = test_run(test_file("a.hlsl",
                                  "typedef row_major float2x3 Rows;\n"
                                  "struct S { float2x3 m; Rows r; bool b; };\n"
                                  "RWStructuredBuffer<S> s;\n"
                                  "[numthreads(1, 1, 1)] void main()\n"
                                  "{ s[0].m = s[0].r = float2x3(1, 2, 3, 4, 5, 6); s[0].b = 7; }"),
                        NULL);
    const float expected[] = {1, 4, 2, 5, 3, 6, 1, 2, 3, 4, 5, 6};
    cr_expect_arr_eq(test_floats(run, "s"), expected, sizeof expected);
    cr_expect_eq(test_uints(run, "s")[12], 1);
}

Test(hlsl_meanings, discarded_pixels_go_on_as_helpers)
{
    Run *run = test_run(
        test_file("a.hlsl",
                  "RWStructuredBuffer<uint> result;\n"
                  "float4 main(float4 p : SV_Position) : SV_Target {\n"
                  "    uint lane = WaveGetLaneIndex(), x = lane;\n"
                  "    if (lane == 1) { discard; x = 50; }\n"
                  "    clip(float2(1, lane == 2 ? -1 : 1));\n"
                  "    result[lane] = QuadReadAcrossX(x) + 100 * QuadReadAcrossX(IsHelperLane());\n"
                  "    return 0; }"),
        "--target 2x2 --cover full");
    cr_expect_arr_eq(test_uints(run, "result"), ((uint32_t[]){150, 0, 0, 102}),
                     4 * sizeof(uint32_t));
    assert_valid(run);
}

Test(hlsl_meanings, position_holds_clip_w)
{
    static const char *const SIGNATURES[] = {"float4 p : SV_Position) : SV_Target { return p.w; }",
                                             "In i) : SV_Target { return i.p.w; }"};
    test_file("a.yaml", "program: a.hlsl\ntarget: 2x2\ncoordinates: clip\ntriangles:\n"
                        "  - [[-4, -4, 0, 4], [12, -4, 0, 4], [-4, 12, 0, 4]]\n");
    for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++) {
        test_file("a.hlsl", arena_printf(test_arena(),
                                         "struct In { float4 p : SV_Position; };\nfloat4 main(%s",
                                         SIGNATURES[i]));
        float w;
        memcpy(&w, test_image(test_run(test_path("a.yaml"), NULL), "target")->levels[0], sizeof w);
        cr_expect_float_eq(w, 4, 1e-5);
    }
}

Test(hlsl_meanings, marked_indices_reach_unsized_arrays_through_locals_and_calls)
{
    Run *run = test_run(
        test_file("a.hlsl", "Texture2D<uint> maps[]; RWStructuredBuffer<uint> result;\n"
                            "uint fetch(uint i) { return maps[i][uint2(0, 0)]; }\n"
                            "[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex)\n"
                            "{ uint i = NonUniformResourceIndex(id * 9); result[id] = fetch(i); }"),
        "--arg 'maps={slots: {0: {size: 1, fill: 5}, 9: {size: 1, fill: 6}}}'");
    cr_expect_str_eq(test_alarms(run), "");
    cr_expect_arr_eq(test_uints(run, "result"), ((uint32_t[]){5, 6}), 2 * sizeof(uint32_t));
    assert_valid(run);
}

Test(hlsl_meanings, a_shader_may_define_an_intrinsic_itself)
{
    Run *run =
        test_run(test_file("a.hlsl", "RWStructuredBuffer<uint> result;\n"
                                     "uint select(uint a, uint b, uint c) { return a + b + c; }\n"
                                     "[numthreads(1, 1, 1)] void main()\n"
                                     "{ uint sign = 4; result[0] = select(1, 2, sign); }"),
                 GLSLANG);
    cr_expect_eq(test_uints(run, "result")[0], 7);
}

Test(hlsl_meanings, buffers_come_in_arrays)
{
    Run *run =
        test_run(test_file("a.hlsl", "static const uint N = 2; struct S { uint a; uint2 b; };\n"
                                     "RWStructuredBuffer<S> rows[N * 1]; RWByteAddressBuffer "
                                     "raw[]; RWStructuredBuffer<uint> result;\n"
                                     "[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
                                     "    uint slot = NonUniformResourceIndex(id);\n"
                                     "    rows[slot][1].b.y = rows[slot][rows[0][0].a].a;\n"
                                     "    raw[slot].Store<uint2>(8, raw[slot].Load2(0).yx);\n"
                                     "    raw[slot].InterlockedAdd(8, rows[slot][1].b.y);\n"
                                     "    result[id] = raw[slot].Load<uint>(8); }"),
                 "--arg 'rows=[[{a: 1}, {a: 10}], [{a: 0}, {a: 20}]]' --arg 'raw=[[1, 2, 0, 0], "
                 "[3, 4, 0, 0]]'");
    cr_expect_str_eq(test_alarms(run), "");
    cr_expect_arr_eq(test_uints(run, "result"), ((uint32_t[]){12, 24}), 2 * sizeof(uint32_t));
    assert_valid(run);
    assert_contains(
        test_refusal(test_file("b.hlsl",
                               "ByteAddressBuffer raw[2];\n[numthreads(1, 1, 1)] void main()\n"
                               "{ uint n; raw[1].GetDimensions(n); }"),
                     GLSLANG),
        "arrays of buffers");
}
