// Optimisers bring phis, selects and loops of new shapes, and leave no names to go by.
#include <criterion/criterion.h>

#include "base/process.h"
#include "frontend/compilers/compile.h"
#include "tests/support/random_kernel.h"
#include "tests/support/shaders.h"

enum { ITEMS = 40, SEEDS = 6 };

static void computes(const RandomKernel *kernel, const char *path, uint32_t seed)
{
    uint32_t expected[ITEMS], ballots[ITEMS];
    random_kernel_evaluate(kernel, ITEMS, 32, expected, ballots);
    Run *run = test_run(path, "--wave 32");
    cr_assert_arr_eq(test_uints(run, "result"), expected, sizeof expected, "seed %u", seed);
}

Test(spirv_optimised, a_kernel_from_clang_computes_what_it_did_before)
{
    const char *path =
        test_file("a.cl", "kernel void k(global uint *result) {\n"
                          "    uint id = get_global_id(0), a = id, b = 1, total = 0;\n"
                          "    for (uint i = 0; i < id; i++) {\n"
                          "        uint old = a; a = b; b = old;\n"
                          "        for (uint n = a + i; n > 1; n = n & 1 ? 3 * n + 1 : n / 2)\n"
                          "            if (++total > 300 + id) goto done;\n"
                          "        if (total % 11 == 7) break;\n"
                          "    }\n"
                          "    total += 1000;\n"
                          "done:\n"
                          "    result[id] = total * 10000 + a * 100 + b;\n"
                          "}\n");
    const uint32_t *plain = test_uints(test_run(path, "--global 64"), "result");
    Run *run = test_run(path, "--global 64 --flag -O2");
    cr_assert_arr_eq(test_uints(run, "result"), plain, 64 * sizeof *plain);
    cr_assert_eq(plain[2], 10070201); // seven steps take 3 to 1
}

static const char *optimised(const char *path)
{
    const SpirvModule *module =
        compile_to_spirv(test_arena(), &(CompileRequest){.path = path}, test_diagnostics());
    cr_assert_not_null(module, "%s", test_messages());
    const char *plain = test_binary_file("plain.spv", module->words, 4 * module->word_count);
    const char *const command[] = {find_program(test_arena(), "spirv-opt"),
                                   "--skip-validation",
                                   "-O",
                                   plain,
                                   "-o",
                                   test_path("a.spv"),
                                   NULL};
    cr_assert_not_null(command[0], "spirv-opt is not installed");
    ProcessResult result = process_run(test_arena(), (const char *const *[]){command}, 1, 120);
    cr_assert(process_succeeded(&result), "spirv-opt %s: %s",
              process_describe_end(test_arena(), &result), result.errors);
    return test_path("a.spv");
}

Test(spirv_optimised, shaders_from_spirv_opt)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        RandomKernel kernel = random_kernel(test_arena(), seed, (KernelFeatures){0});
        const char *source = random_kernel_source(test_arena(), &kernel, LANGUAGE_GLSL, ITEMS);
        computes(&kernel, optimised(test_file("a.comp", source)), seed);
    }
}
