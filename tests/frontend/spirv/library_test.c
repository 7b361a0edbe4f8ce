// Built-in functions against real implementations: PoCL for OpenCL C, and lavapipe for GLSL.
#include <criterion/criterion.h>

#include "tests/support/program.h"
#include "tests/support/shaders.h"

static void agrees(const char *shader, const char *options)
{
    Outcome outcome =
        test_wavestep("check '%s/tests/frontend/spirv/shaders/%s' %s", SOURCE_DIR, shader, options);
    cr_assert_eq(outcome.status, 0, "%s%s", outcome.out, outcome.err);
}

Test(spirv_library, opencl_integers)
{
    agrees("integers.cl", "--global 1728 --local 64 --arg 'result={count: 69120}'");
}

// 16 ULPs is the widest limit that OpenCL C sets for these functions.
#define FLOATS \
    "--global 576 --local 64 --ulps 16 --arg 'exact={count: 36864}' --arg 'close={count: 36864}'"

Test(spirv_library, opencl_floats)
{
    agrees("floats.cl", "-DT=float -DI=int -DU=uint " FLOATS);
}

Test(spirv_library, opencl_doubles)
{
    agrees("floats.cl", "-DT=double -DI=long -DU=ulong " FLOATS);
}

Test(spirv_library, opencl_fast_floats)
{
    agrees("fast_floats.cl", "--ulps 8192 --arg 'result={count: 2048}'");
}

Test(spirv_library, opencl_conversions)
{
    agrees("conversions.cl", "--ulps 0 --arg 'result={count: 7168}' --arg 'halves={count: 2048}' "
                             "--arg 'bytes={count: 1088}'");
}

Test(spirv_library, opencl_memory)
{
    agrees("memory.cl",
           "--global 128 --local 64 --arg 'result={count: 2048}' --arg 'particles={count: 128}' "
           "--arg 'counters={count: 9}' --arg 'total={count: 1}' --arg 'shared={local: 256}'");
}

Test(spirv_library, glsl_functions)
{
    agrees(
        "functions.comp",
        "--relative 1e-4 --absolute 5e-4 --arg 'close={count: 8192}' --arg 'exact={count: 8192}'");
}

Test(spirv_library, glsl_subgroups)
{
    agrees("subgroups.comp", "--arg 'result={count: 4096}'");
}

Test(spirv_library, glsl_layouts)
{
    agrees("layouts.comp",
           "--constant SCALE=3 --arg 'rows={fill: random}' --arg 'columns=[[1, 2, 3], [4, 5, 6], "
           "[7, 8, 9]]' "
           "--arg 'turned=[[1, 2], [3, 4], [5, 6]]' --arg 'items={count: 12, fill: random}' "
           "--arg 'result={count: 96}'");
}

Test(spirv_library, glsl_images)
{
    agrees("images.frag", "--target 8x8 --cover full --absolute 0.02 --arg 'result={count: 1536}' "
                          "--arg 'flat_image={size: 32x32, pattern: noise}'");
}

// Kept from the comparison above: on some processors lavapipe rounds a double's ties towards zero.
Test(spirv_library, glsl_rounds_ties_to_even)
{
    const char *source = "#version 450\n"
                         "layout(local_size_x = 8) in;\n"
                         "layout(binding = 0) buffer Result { float result[]; };\n"
                         "void main() {\n"
                         "    uint id = gl_LocalInvocationIndex;\n"
                         "    result[id] = roundEven(float(id) - 3.5);\n"
                         "    result[id + 8] = float(roundEven(double(id) - 3.5lf));\n"
                         "}\n";
    static const float even[] = {-4, -2, -2, 0, 0, 2, 2, 4};
    Run *run = test_run(test_file("ties.comp", source), "--global 8 --arg 'result={count: 16}'");
    for (uint32_t i = 0; i < 2 * COUNT_OF(even); i++)
        cr_assert_eq(test_floats(run, "result")[i], even[i % COUNT_OF(even)], "element %u", i);
}
