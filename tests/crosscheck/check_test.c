// These need a device of each API: PoCL and lavapipe will do.
#include <criterion/criterion.h>
#include <stdlib.h>

#include "tests/support/program.h"

static Outcome check(const char *arguments, int status)
{
    Outcome outcome = test_wavestep("check %s", arguments);
    cr_assert_eq(outcome.status, status, "check %s ended with %d:\n%s%s", arguments, outcome.status,
                 outcome.out, outcome.err);
    return outcome;
}

static void assert_agrees(const char *arguments)
{
    assert_contains(check(arguments, 0).out, "agrees with the device");
}

Test(check, devices_lists_both_apis)
{
    Outcome outcome = test_wavestep("devices");
    assert_contains(outcome.out, "opencl:0");
    assert_contains(outcome.out, "vulkan:0");
}

Test(check, opencl_gets_every_kind_of_argument_over_several_passes)
{
    test_file("pair.h", "typedef struct { char a; long b; } Pair;\n");
    test_file(
        "a.cl",
        "#include \"Pair.h\"\n"
        "kernel void first(global long *sums, local int *tile, Pair pair, constant short *table) "
        "{\n"
        "    int i = get_local_id(0); tile[i] = table[i] * SCALE; barrier(CLK_LOCAL_MEM_FENCE);\n"
        "    sums[get_global_id(0)] += tile[7 - i] + pair.a + pair.b; }\n"
        "kernel void second(global long *sums, read_only image2d_t photo, sampler_t near,\n"
        "                   write_only image2d_t copy) {\n"
        "    int i = get_global_id(0); float2 at = (float2)(i % 4 + 0.5f, i / 4 + 0.5f) / 4;\n"
        "    write_imagef(copy, (int2)(i % 4, i / 4), read_imagef(photo, near, at) + sums[i] % 3 / "
        "8.f); }");
    test_file(
        "a.yaml",
        "program: a.cl\nglobal: 16\nlocal: 8\ndefine: {SCALE: 3}\n"
        "args: {sums: {count: 16, fill: iota}, tile: {local: 32}, pair: {a: -2, b: 5000000000},\n"
        "  table: {count: 8, fill: random}, near: {filter: nearest},\n"
        "  photo: {size: 4x4, pattern: noise, format: rgba8, mips: false}, copy: {size: 4x4, "
        "format: rgba16f}}\n"
        "passes: [{entry: first}, {entry: first}, {entry: second}]\n");
    assert_agrees("a.yaml");
}

Test(check, supplied_sub_groups_serve_a_kernel_that_works_at_any_size)
{
    test_file("a.cl", "kernel void k(global uint *sum) {\n"
                      "    uint id = get_global_id(0), part = sub_group_reduce_add(id);\n"
                      "    if (sub_group_elect()) atomic_add(sum, part);\n"
                      "    if (id & 1) sum[id] = sub_group_shuffle(id, get_sub_group_local_id());\n"
                      "#ifdef SIZED\n    sum[64 + id] = get_sub_group_size();\n#endif\n}");
    assert_contains(check("a.cl --global 64 --device pocl", 0).out, "agrees with the device");
    Outcome sized = test_wavestep("check a.cl --global 64 --device pocl -DSIZED");
    cr_expect_eq(sized.status, strstr(sized.out, "one lane") ? 2 : 0, "%s", sized.out);
}

Test(check, vulkan_compute_runs_at_the_devices_wave_size)
{
    test_file("a.comp",
              "#version 450\n#extension GL_KHR_shader_subgroup_arithmetic : require\n"
              "layout(local_size_x = 64) in; layout(constant_id = 3) const int BIAS = 1;\n"
              "layout(push_constant) uniform P { uint scale; }; uniform U { vec4 tint; };\n"
              "buffer B { uint sums[]; }; layout(rg16f) uniform image2D picture; uniform "
              "samplerBuffer ramp;\n"
              "void main() { uint i = gl_LocalInvocationIndex;\n"
              "    sums[i] = subgroupInclusiveAdd(i) * scale + BIAS + sums.length();\n"
              "    imageStore(picture, ivec2(i % 8, i / 8), tint * texelFetch(ramp, int(i))); }");
    assert_agrees("a.comp --constant BIAS=-7 --arg scale=3 --arg 'sums={count: 65}' --arg "
                  "'ramp={count: 64, fill: random}'");
}

Test(check, hlsl_keeps_its_layouts_and_may_pass_resources_around)
{
    test_file("a.hlsl", "struct S { float3 a; float b[2]; }; StructuredBuffer<S> input; "
                        "RWStructuredBuffer<float3> result;\n"
                        "cbuffer C { float d[2]; float e; float3x3 m; }; Texture2D map; "
                        "AppendStructuredBuffer<uint> list;\n"
                        "float3 fetch(Texture2D t, StructuredBuffer<S> s, uint i) { return "
                        "t[uint2(i, 1)].rgb + s[i].a * s[i].b[1]; }\n"
                        "[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) {\n"
                        "    result[i] = mul(m, fetch(map, input, i)) * d[1] + e + (-7 - (int)i) % "
                        "3; if (i == 3) list.Append(5); }");
    assert_agrees("a.hlsl --arg 'input={count: 8, fill: random}' --arg e=2 --arg 'm=[[1, 2, 3], "
                  "[4, 5, 6], [7, 8, 9]]'");
}

Test(check, pixels_agree_with_textures_depth_and_perspective)
{
    test_file("a.hlsl", "Texture2D map; SamplerState smooth; Texture2D<float> shadow; "
                        "SamplerComparisonState test;\n"
                        "struct Out { float4 colour : SV_Target0; uint2 ids : SV_Target1; };\n"
                        "Out main(float4 p : SV_Position, float2 uv : UV, nointerpolation uint id "
                        ": ID, bool front : SV_IsFrontFace) {\n"
                        "    if ((uint)p.x == 9) discard;\n"
                        "    Out o = {map.SampleLevel(smooth, uv, 1) + ddx_fine(uv.x) + p.w / 4, "
                        "uint2(id, front)};\n"
                        "    o.colour.a = shadow.SampleCmpLevelZero(test, uv, 0.5); return o; }");
    test_file("a.yaml", "program: a.hlsl\ntarget: 24x20\ndepth: less\nscissor: [1, 1, 21, 18]\n"
                        "args: {map: {size: 16x16, pattern: noise}, shadow: {size: 8x8, pattern: "
                        "noise}}\ntriangles:\n"
                        "  - [{position: [1, 1, 0.2, 1], uv: [0, 0], id: 4}, {position: [40, 3, "
                        "0.8, 2], uv: [1, 0], id: 5},\n"
                        "     {position: [4, 19, 0.5, 3], uv: [0, 1], id: 6}]\n"
                        "  - [{position: [20, 0, 0.4, 1], uv: [0, 0], id: 7}, {position: [0, 9, "
                        "0.4, 1], uv: [1, 0], id: 8},\n"
                        "     {position: [22, 20, 0.4, 1], uv: [0, 1], id: 9}]\n");
    Outcome outcome = check("a.yaml", 0);
    assert_contains(outcome.out, "target1: ");
    assert_contains(outcome.out, "depth: ");
}

static void write_program_and_reference(const char *reference_value)
{
    test_file("a.hlsl",
              "RWStructuredBuffer<float> result;\n[WaveSize(64)] [numthreads(64, 1, 1)]\n"
              "void main(uint i : SV_GroupIndex) {\n    result[63 - i] = WavePrefixSum(1.0);\n}");
    test_file(
        "r.cl",
        arena_printf(
            test_arena(),
            "kernel void k(global float *result) { int i = get_global_id(0); result[i] = %s; }",
            reference_value));
    test_file("a.yaml", "program: a.hlsl\nreference: r.cl\nargs: {result: {count: 64}}\n");
}

Test(check, what_the_device_lacks_is_named_and_the_reference_stands_in)
{
    write_program_and_reference("63 - i");
    assert_contains(check("a.hlsl --device lavapipe", 2).out, "[WaveSize]");
    assert_contains(check("a.yaml", 0).out, "agrees with the reference");
}

Test(check, inputs_that_a_triangle_cannot_carry_are_named)
{
    test_file("point.frag", "#version 450\nlayout(location = 0) out vec4 colour;\n"
                            "void main() { colour = gl_PointCoord.xyxy; }\n");
    assert_contains(check("point.frag --device lavapipe", 2).out, "gl_PointCoord");
    // dxc refuses this itself.
    test_file("both.hlsl", "float4 main([[vk::location(0)]] float a : A, float b : B) : SV_Target\n"
                           "{ return a + b; }\n");
    assert_contains(check("both.hlsl --device lavapipe --compiler glslangValidator", 2).out,
                    "at location 0");
}

Test(check, a_mismatch_names_its_work_item_and_the_way_to_debug_it)
{
    write_program_and_reference("63 - i + (i == 5 ? 0.25f : 0)");
    Outcome outcome = check("a.yaml -D 'NOTE=a b'", 1);
    assert_contains(outcome.out, "1 of 64 values differ");
    assert_contains(outcome.out, "result[5]");
    assert_contains(outcome.out, "work-item (58), at a.hlsl:4");
    assert_contains(outcome.out, "wavestep debug a.yaml -D 'NOTE=a b'");
    check("a.yaml --absolute 0.3", 0);
    check("a.yaml --relative 0.001", 1);
    cr_expect(json_is_false(json_object_get(check("a.yaml --ulps 4 --json", 1).json, "agrees")));
}

Test(check, a_program_that_hangs_or_strays_is_not_sent)
{
    test_file("hangs.cl",
              "kernel void k(volatile global int *flag) { while (flag[0] == 0) {} flag[1] = 1; }");
    test_file("strays.cl", "kernel void k(global int *a) { a[get_global_id(0) + 1] = 1; }");
    assert_contains(check("hangs.cl --arg 'flag={count: 2}'", 1).out, "hangs in the simulator");
    assert_contains(check("strays.cl --global 4 --arg 'a={count: 4}' --allow out-of-bounds", 1).out,
                    "out of bounds in the simulator");
    assert_contains(
        check("hangs.cl --arg 'flag={count: 2}' --device pocl --force --time-limit 1", 1).out,
        "its time limit");
}

Test(check, a_missing_driver_names_its_package_and_simulating_needs_none)
{
    setenv("OCL_ICD_VENDORS", test_path("nowhere"), 1);
    test_file("a.cl", "kernel void k(global int *a) { a[get_global_id(0)] = 1; }");
    assert_contains(check("a.cl", 2).out, "pocl-opencl-icd");
    cr_expect_eq(test_wavestep("run a.cl").status, 0);
}

Test(check, an_unknown_device_is_an_error)
{
    test_file("a.cl", "kernel void k(global int *a) { a[get_global_id(0)] = 1; }");
    assert_contains(check("a.cl --device abacus", 2).err, "'abacus'");
}
