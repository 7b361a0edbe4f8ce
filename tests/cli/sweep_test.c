#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/program.h"

static const char *const COUNT_VOTES =
    "RWStructuredBuffer<uint> result;\n"
    "[numthreads(64, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
    "    result[id] = id;\n"
    "    uint votes = WaveActiveSum(id % 2);\n"
    "    result[64 + id] = votes SCALE;\n"
    "}\n";

static const char *const WATERFALL = "float4 main(float4 at : SV_Position) : SV_Target {\n"
                                     "    for (uint key = at.x + 1;;)\n"
                                     "        if (WaveReadLaneFirst(key) == key)\n"
                                     "            return key;\n"
                                     "}\n";

// Such as "wave-size:4 ".
static const char *dependences(Outcome outcome)
{
    const char *list = "";
    size_t index;
    json_t *entry;
    json_array_foreach(json_object_get(outcome.json, "depends"), index, entry) list = arena_printf(
        test_arena(), "%s%s:%d ", list, json_string_value(json_object_get(entry, "on")),
        (int)json_integer_value(json_object_get(entry, "line")));
    return list;
}

Test(sweep, names_the_line_where_wave_sizes_part)
{
    test_file("a.hlsl", COUNT_VOTES);
    Outcome outcome = test_wavestep("sweep a.hlsl -DSCALE= --json");
    cr_assert_eq(outcome.status, 1);
    cr_assert_str_eq(dependences(outcome), "wave-size:4 ");
    assert_contains(test_wavestep("sweep a.hlsl -DSCALE=").out,
                    "work-item 0 gets 16 here, but 32 with --wave 64");
}

Test(sweep, passes_a_shader_that_allows_for_the_wave_size)
{
    test_file("a.hlsl", COUNT_VOTES);
    Outcome outcome = test_wavestep("sweep a.hlsl '-DSCALE=*64/WaveGetLaneCount()' --json");
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    cr_assert_str_eq(dependences(outcome), "");
    cr_assert_geq(json_array_size(json_object_get(outcome.json, "runs")), 6);
}

Test(sweep, keeps_to_a_required_wave_size)
{
    test_file("a.hlsl",
              "RWStructuredBuffer<uint> result;\n"
              "[WaveSize(32)] [numthreads(64, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
              "    result[id] = WaveActiveSum(1);\n"
              "}\n");
    cr_assert_eq(test_wavestep("sweep a.hlsl").status, 0);
}

Test(sweep, finds_a_dependence_on_the_order_of_waves)
{
    test_file("a.cl", "kernel void append(global uint *count, global uint *list) {\n"
                      "    uint slot = atomic_inc(count);\n"
                      "    list[slot] = get_global_id(0);\n"
                      "}\n");
    Outcome outcome =
        test_wavestep("sweep a.cl --global 512 --local 64 --arg 'count={count: 1}' --json");
    cr_assert_eq(outcome.status, 1);
    assert_contains(dependences(outcome), "scheduling-order:2 ");
}

Test(sweep, finds_a_hang_that_only_another_triangle_has)
{
    test_file("a.hlsl", WATERFALL);
    cr_assert_eq(test_wavestep("run a.hlsl --cover full").status, 0);
    Outcome outcome = test_wavestep("sweep a.hlsl --cover full --json");
    cr_assert_eq(outcome.status, 1);
    cr_assert_str_eq(dependences(outcome), "cover:2 ");
}

Test(sweep, finds_a_hang_under_the_other_helper_rule)
{
    test_file("a.hlsl", WATERFALL);
    assert_contains(dependences(test_wavestep("sweep a.hlsl --helpers include --json")),
                    "helper-rule:2 ");
}

Test(sweep, refuses_to_run_without_timing)
{
    test_file("a.hlsl", WATERFALL);
    Outcome outcome = test_wavestep("sweep a.hlsl --fast");
    cr_assert_eq(outcome.status, 2);
    assert_contains(outcome.err, "timed scheduler");
}
