#include <criterion/criterion.h>
#include <stdlib.h>

#include "tests/support/program.h"

static const char blur[] = "Texture2D image; SamplerState s;\n"
                           "float4 main(float2 uv : TEXCOORD) : SV_Target { float4 sum = 0;\n"
                           "for (int i = 0; i < TAPS; i++) sum += image.Sample(s, uv + i * 0.1);\n"
                           "return sum; }\n";

static json_int_t count(const json_t *report, const char *side, const char *key)
{
    return json_integer_value(json_object_get(json_object_get(report, side), key));
}

Test(native, aco_compiles_for_each_amd_gpu)
{
    static const char *const gpus[] = {"gcn5", "rdna2", "rdna3"};
    test_file("a.hlsl", blur);
    for (size_t i = 0; i < COUNT_OF(gpus); i++) {
        Outcome outcome = test_wavestep("isa a.hlsl -DTAPS=5 --native --json --gpu %s", gpus[i]);
        cr_assert_eq(outcome.status, 0, "%s", outcome.out);
        assert_contains(outcome.out, "ACO, Mesa");
        cr_assert_eq(count(outcome.json, "native", "vector_loads"), 5);
        cr_assert_eq(count(outcome.json, "static", "vector_loads"), 5);
        cr_assert_eq(count(outcome.json, "native", "wave"), i ? 32 : 64);
        cr_assert_geq(count(outcome.json, "native", "vgprs"), 8);
    }
}

Test(native, clang_gives_lines_and_scratch)
{
    test_file("a.cl", "kernel void other(global int *p) { *p = 1; }\n"
                      "kernel void k(global int *p) { int big[256];\n"
                      "for (int i = 0; i < p[0]; i++) big[p[i]] = i;\n"
                      "p[get_global_id(0)] = big[p[1]]; }\n");
    Outcome text = test_wavestep("isa a.cl --entry k --native --gpu rdna3");
    cr_assert_eq(text.status, 0, "%s", text.err);
    assert_contains(strstr(text.out, "Native code: clang"), "4 | p[get_global_id(0)]");
    Outcome json = test_wavestep("isa a.cl --entry k --native --json");
    cr_assert_geq(count(json.json, "native", "scratch_bytes"), 1024);
}

Test(native, compare_sets_variants_side_by_side_and_can_take_their_occupancy)
{
    test_file("a.hlsl", blur);
    Outcome outcome =
        test_wavestep("compare a.hlsl --vary TAPS=1,24 --gpu gcn5 --native-occupancy --json");
    const json_t *runs = json_object_get(outcome.json, "runs");
    const json_t *one = json_array_get(runs, 0), *many = json_array_get(runs, 1);
    cr_assert_eq(count(one, "native", "vector_loads"), 1);
    cr_assert_eq(count(many, "native", "vector_loads"), 24);
    cr_assert_eq(count(many, "stats", "vgprs"), count(many, "native", "allocated_vgprs"));
    cr_assert_eq(count(many, "stats", "waves_per_simd"), count(many, "native", "waves_per_simd"));
}

Test(native, says_what_is_missing)
{
    test_file("a.hlsl", blur);
    assert_contains(test_wavestep("isa a.hlsl -DTAPS=1 --native --gpu hopper").err, "--gpu gcn5");
    assert_contains(test_wavestep("isa a.hlsl -DTAPS=1 --native --wave 8").err, "no waves of 8");
    assert_contains(test_wavestep("isa waterfall-opencl --native").err, "only cl_khr_subgroups");
    setenv("VK_ICD_FILENAMES", test_path("none.json"), true);
    Outcome outcome = test_wavestep("isa a.hlsl -DTAPS=1 --native");
    cr_assert_eq(outcome.status, 2);
    assert_contains(outcome.err, "mesa-vulkan-drivers");
}
