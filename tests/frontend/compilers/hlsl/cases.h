// Runs HLSL expressions, each after its own statements, and compares their values: through glslang,
// and through dxc if there is one.
#pragma once

#include <criterion/criterion.h>
#include <math.h>

#include "base/process.h"
#include "tests/support/shaders.h"

typedef struct Case {
    const char *setup, *expression;
    double expected; // in lane 2 of 4
} Case;

// For `globals`: the cases are more than dxc takes, or dxc gets them wrong (docs/languages.md).
#define NOT_FOR_DXC "// glslang alone\n"

static const char HEAD[] =
    "RWStructuredBuffer<double> result; RWByteAddressBuffer bytes; StructuredBuffer<float3> "
    "points;\n"
    "groupshared int signed_word; static int never_set; static uint calls;\n"
    "groupshared uint64_t wide[4];\n"
    "float counted(float x) { calls++; return x; }\n"
    "uint2 pair(int a, int b) { return uint2(a, b); } int nine() { return 9; }\n"
    "static const int NINE = nine(); const static float REST = fmod(7.5, 2) + sign(-3.0);\n"
    "static const uint64_t HIGH = 5ull << 32;\n";
static const char ENTRY[] = "[numthreads(4, 1, 1)] void main(uint lane : SV_GroupIndex) {\n"
                            "float zero = points[0].x, nan = zero / zero; int one = 1 + zero;\n";

static inline void assert_valid(const Run *run)
{
    const SpirvModule *module = run->workload->dispatches.items[0].module;
    const char *validator = find_program(test_arena(), "spirv-val");
    cr_assert_not_null(validator, "install spirv-tools");
    const char *const *command = (const char *const[]){
        validator, "--scalar-block-layout", "--before-hlsl-legalization",
        test_binary_file("a.spv", module->words, module->word_count * sizeof(uint32_t)), NULL};
    ProcessResult result = process_run(test_arena(), &command, 1, 120);
    // dxc's debug information for a method fails dxc's own validation too. No device is sent it.
    bool is_dxcs_fault = !strcmp(module->compiler, "dxc") && strstr(result.errors, " DebugType");
    cr_assert(process_succeeded(&result) || is_dxcs_fault, "%s", result.errors);
}

// `globals` precedes the entry point.
static inline void check_cases_with(const char *compiler, const char *globals, const Case *cases,
                                    size_t count)
{
    Text source = {.arena = test_arena()};
    text_printf(&source, "%s%s\n%s", HEAD, globals, ENTRY);
    for (size_t i = 0; i < count; i++)
        text_printf(&source, "{ %s; double value = %s; if (lane == 2) result[%zu] = value; }\n",
                    cases[i].setup, cases[i].expression, i);
    text_add(&source, "}\n");
    Run *run = test_run(test_file("a.hlsl", text_string(&source)),
                        arena_printf(test_arena(),
                                     "--compiler %s --fast --arg 'points={count: 5, fill: zero}' "
                                     "--arg 'bytes={count: 32, fill: zero}'",
                                     compiler));
    const double *values = (const double *)test_buffer(run, "result")->bytes;
    for (size_t i = 0; i < count; i++)
        cr_expect(fabs(values[i] - cases[i].expected) <= fabs(cases[i].expected) * 1e-12 + 1e-5,
                  "%s: %s; %s is %.12g, not %.12g", compiler, cases[i].setup, cases[i].expression,
                  values[i], cases[i].expected);
    // Debian 12's validator is older than the instruction that dxc uses for it.
    if (strcmp(compiler, "dxc") != 0 || !strstr(text_string(&source), "QuadAny"))
        assert_valid(run);
}

static inline void check_cases(const char *globals, const Case *cases, size_t count)
{
    check_cases_with("glslangValidator", globals, cases, count);
    if (find_program(test_arena(), "dxc") && !strstr(globals, NOT_FOR_DXC))
        check_cases_with("dxc", globals, cases, count);
}

#define CHECK_CASES_WITH(globals, ...) \
    check_cases(globals, (const Case[]){__VA_ARGS__}, COUNT_OF(((const Case[]){__VA_ARGS__})))
#define CHECK_CASES(...) CHECK_CASES_WITH("", __VA_ARGS__)
#define CHECK_GLSLANG_CASES(...) CHECK_CASES_WITH(NOT_FOR_DXC, __VA_ARGS__)
#define GLSLANG "--compiler glslangValidator"
