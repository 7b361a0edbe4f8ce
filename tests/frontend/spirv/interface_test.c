// What users see of a shader: its resources and variables, under their own names.
#include <criterion/criterion.h>

#include "tests/support/debugging.h"

static const Program *load(const char *name, const char *source)
{
    return test_prepare(test_file(name, source), "")->device->queue.items[0].program;
}

static const Resource *resource_named(const Program *program, const char *name)
{
    VEC_EACH (resource, &program->interface.resources)
        if (!strcmp(*resource->name ? resource->name : resource->block_name, name))
            return resource;
    cr_assert_fail("no resource %s", name);
    return NULL;
}

Test(spirv_interface, hlsl_resources_lose_their_wrappers)
{
    const Program *program =
        load("a.hlsl",
             "struct Light { float3 at; float radius; };\n"
             "StructuredBuffer<Light> lights; AppendStructuredBuffer<uint> seen;\n"
             "cbuffer Camera { float4x3 view; }; Texture2D<float4> maps[8]; SamplerState smooth;\n"
             "float4 main(float2 uv : TEXCOORD0, nointerpolation uint key : KEY) : SV_Target1 {\n"
             "    seen.Append(key);\n"
             "    return maps[1].Sample(smooth, uv) * lights[key].radius * view[3].x;\n"
             "}\n");
    cr_assert_str_eq(resource_named(program, "lights")->type->name, "Light[]");
    cr_assert(resource_named(program, "lights")->read_only);
    uint32_t counter = resource_named(program, "seen")->counter;
    const char *count = program->interface.resources.items[counter].type->name;
    cr_assert(!strcmp(count, "uint") || !strcmp(count, "int"), "%s", count); // glslang's or dxc's
    cr_assert_str_eq(resource_named(program, "Camera")->type->members[0].type->name, "float4x3");
    cr_assert_eq(resource_named(program, "maps")->array_count, 8);
    cr_assert_str_eq(program->interface.inputs.items[0].semantic, "TEXCOORD0");
    cr_assert_eq(program->interface.inputs.items[1].interpolation, INTERPOLATE_FLAT);
    cr_assert_eq(program->interface.outputs.items[0].location, 1);
}

Test(spirv_interface, kernel_arguments_have_their_source_types)
{
    const Program *program = load(
        "a.cl",
        "typedef struct { char tag; float3 at; } Ray;\n"
        "kernel void k(const global short *in, global Ray *rays, Ray first, local long *sums) {\n"
        "    rays[in[0]] = first; sums[0] = 1;\n"
        "}\n");
    cr_assert_str_eq(resource_named(program, "in")->type->name, "short[]");
    cr_assert(resource_named(program, "in")->read_only);
    const Type *ray = resource_named(program, "first")->type;
    cr_assert(ray->count == 2 && ray->size == 32 && ray->members[1].offset == 16);
    cr_assert_str_eq(ray->members[1].name, "at");
    cr_assert_eq(resource_named(program, "sums")->kind, RESOURCE_LDS);
    cr_assert_eq(resource_named(program, "sums")->argument, 3);
}

#define GLSL_HEAD "#version 450\nlayout(binding = 0) buffer Out { uint result[]; };\n"

Test(spirv_interface, a_constant_array_is_one_table)
{
    Run *run = test_run(test_file("a.comp",
                                  GLSL_HEAD "layout(local_size_x = 3) in;\n"
                                            "void main() {\n"
                                            "    uint id = gl_LocalInvocationIndex, fixed_ones[3] "
                                            "= {5, 6, 7}, changed[3] = {10, 20, 30};\n"
                                            "    changed[1] += 100;\n"
                                            "    result[id] = fixed_ones[id] + changed[id];\n"
                                            "}\n"),
                        "");
    cr_assert_eq(resource_named(run->device->queue.items[0].program, "fixed_ones")->kind,
                 RESOURCE_TABLE);
    cr_assert_arr_eq(test_uints(run, "result"), ((uint32_t[]){15, 126, 37}), 12);
}

Test(spirv_interface, specialisation_constants_go_by_name_or_id)
{
    const char *path =
        test_file("a.comp", GLSL_HEAD "layout(local_size_x_id = 0) in;\n"
                                      "layout(constant_id = 1) const bool DOUBLED = false;\n"
                                      "layout(constant_id = 2) const int BASE = 1;\n"
                                      "const int COUNT = DOUBLED && BASE > 0 ? 2 * BASE : BASE;\n"
                                      "shared uint cells[COUNT];\n"
                                      "void main() { result[gl_LocalInvocationIndex] = 100 * "
                                      "gl_WorkGroupSize.x + cells.length(); }\n");
    cr_assert_eq(test_uints(test_run(path, ""), "result")[0], 101);
    Run *run = test_run(path, "--constant 0=8 --constant DOUBLED=true --constant BASE=21");
    cr_assert_eq(test_uints(run, "result")[7], 842);
    assert_contains(test_refusal(path, "--constant BAS=1"), "did you mean `BASE`");
    assert_contains(test_refusal(path, "--constant BASE=1.5"), "`1.5` is not");
}

Test(spirv_interface, a_choice_between_structs_keeps_their_booleans)
{
    Run *run = test_run(test_file("a.comp", GLSL_HEAD
                                  "layout(local_size_x = 2) in;\n"
                                  "struct Flag { bool on; };\n"
                                  "layout(binding = 1) uniform Flags { Flag first, second; };\n"
                                  "void main() {\n"
                                  "    Flag flag = gl_LocalInvocationIndex == 0 ? first : second;\n"
                                  "    result[gl_LocalInvocationIndex] = flag.on ? 7 : 3;\n"
                                  "}\n"),
                        "--arg 'first={on: true}' --arg 'second={on: false}'");
    cr_assert_arr_eq(test_uints(run, "result"), ((uint32_t[]){7, 3}), 8);
}

// glslang describes `last` inside the loop, where it is first used.
Test(spirv_interface, a_variable_outlives_the_block_that_first_uses_it)
{
    Session *session =
        test_session("a.comp",
                     GLSL_HEAD "layout(local_size_x = 1) in; void main() {\n"
                               "    uint last;\n"
                               "    for (uint i = 0; i < 3; i++) {\n"
                               "        if (i > 0) { last += i; } else { last = 10; }\n"
                               "    }\n"
                               "    result[0] = last;\n"
                               "}\n",
                     "");
    test_run_to(session, 8);
    assert_contains(test_value(session, "last"), "13");
}

Test(spirv_interface, a_switch_has_a_line_to_stop_on)
{
    Session *session = test_session("a.comp",
                                    GLSL_HEAD "layout(local_size_x = 1) in; void main() {\n"
                                              "    uint id = gl_LocalInvocationIndex;\n"
                                              "    result[1] = 5;\n"
                                              "    switch (id) {\n"
                                              "    case 0: result[0] = 1;\n"
                                              "    }\n"
                                              "}\n",
                                    "");
    test_run_to(session, 5);
    cr_assert_eq(test_move(session, MOVE_OVER, FORWARD), 6);
}

Test(spirv_interface, an_if_on_a_plain_variable_has_a_line_to_stop_on)
{
    Session *session = test_session("a.hlsl",
                                    "RWStructuredBuffer<uint> result;\n"
                                    "[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
                                    "    bool first = id == 0;\n"
                                    "    result[id] = 5;\n"
                                    "    if (first)\n"
                                    "        result[2] = 1;\n"
                                    "}\n",
                                    "");
    test_run_to(session, 4);
    cr_assert_eq(test_move(session, MOVE_OVER, FORWARD), 5);
}
