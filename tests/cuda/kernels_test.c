// CUDA and HIP kernels in the commands: names, arguments, refusals and findings.
#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/program.h"
#include "tests/support/shaders.h"

static const char TEMPLATES[] =
    "__constant__ int factor = 2;\n"
    "struct Base { int offset; };\n"
    "struct Range : Base { __device__ int at(int i) const { return i + offset; } };\n"
    "namespace sums {\n"
    "template <typename T, unsigned N> __global__ void fill(T *out, Range range) {\n"
    "    extern __shared__ int cells[];\n"
    "    cells[threadIdx.x] = range.at(threadIdx.x) * factor;\n"
    "    __syncthreads();\n"
    "    T mirrored = cells[blockDim.x - 1 - threadIdx.x];\n"
    "    out[threadIdx.x] = mirrored + N;\n"
    "}\n"
    "}\n";

#define FILL                                                                                    \
    "--entry 'sums::fill<float,100>' --local 4 --arg 'range={offset: 5}' --arg 'cells={local: " \
    "16}' "

Test(cuda_kernels, entry_instantiates_a_template_whose_variables_take_arguments)
{
    const Run *run =
        test_run(test_file("a.cu", TEMPLATES), FILL "--arg factor=3 --arg 'out={count: 4}'");
    cr_expect_str_eq(test_alarms(run), "");
    cr_expect_str_eq(run->workload->gpu->name, "hopper");
    cr_expect_arr_eq(test_floats(run, "out"), ((float[]){124, 121, 118, 115}), 4 * sizeof(float));
}

Test(cuda_kernels, the_debugger_has_lines_names_and_variables)
{
    test_file("a.cu", TEMPLATES);
    Outcome outcome =
        test_wavestep_with_input("break 3\ncontinue\nbacktrace\ndelete\nbreak 10\ncontinue\nlane "
                                 "1\nprint mirrored\nprint range.offset + threadIdx.x\n",
                                 "debug a.cu " FILL "--groups 1 --arg 'out={count: 4}'");
    static const char *const shown[] = {"fill<float, 100U>", "a.cu:7", "warp 0",
                                        "lane 1: mirrored = 14", "threadIdx.x = 6"};
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        assert_contains(outcome.out, shown[i]);
    cr_expect_str_eq(outcome.err, "");
}

Test(cuda_kernels, what_is_unsupported_is_refused_by_name_and_line)
{
    static const char *const cases[][2] = {
        {"#include \"../common/book.h\"\n", "included file \"../common/book.h\""},
        {"\n#include <mma.h>\n", "a.cu:2:2: error: wavestep does not support tensor cores"},
        {"\n\n__global__ void k(cudaTextureObject_t t) {}",
         "a.cu:3:19: error: 'cudaTextureObject_t' is unavailable: wavestep does not support "
         "textures"},
        {"__global__ void a() {}\n__global__ void k() { a<<<1, 1>>>(); }",
         "a.cu:2:23: error: wavestep does not support dynamic parallelism"},
        {"__global__ void k(int *p) {\nasm(\"mov.u32 %0, %%laneid;\" : \"=r\"(*p));\n}",
         "a.cu:2:1: error: wavestep does not support inline PTX"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_file("a.cu", cases[i][0]);
        Outcome outcome = test_wavestep("run a.cu");
        cr_expect_eq(outcome.status, 2);
        assert_contains(outcome.err, cases[i][1]);
    }
}

static const char MISTAKES[] =
    "#define KERNEL(name) __global__ void name(int *out)\n"
    "#define ID threadIdx.x\n"
    "KERNEL(omits) { out[ID] = __ballot_sync(0xffff, 1); }\n"
    "KERNEL(skips) { if (ID < 16) __syncwarp(); out[ID] = 1; }\n"
    "KERNEL(returns) { if (ID >= 16) return; out[ID] = __ballot_sync(~0u, 1); }\n"
    "KERNEL(stuck) { if (ID < 16) __syncwarp(); __syncthreads(); }\n"
    "KERNEL(arms) { out[ID] = ID & 1 ? __shfl_sync(~0u, 1, 0) : __shfl_sync(~0u, 2, 1) * 2; }\n"
    "KERNEL(exits) { if (ID < 40) { out[ID] = 1; __syncthreads(); } out[ID + 64] = 2; }\n"
    "KERNEL(apart) { if (ID & 1) { __syncthreads(); out[ID] = 1; } else __syncthreads(); }\n"
    "KERNEL(lost) { while (atomicCAS(out, 0, 1)) {} __syncthreads(); }\n"
    "KERNEL(both) { if (ID & 1) while (!atomicAdd(out, 0)) {} else while (!atomicAdd(out + 1, 0)) "
    "{} }\n"
    "KERNEL(late) { if (ID & 1) while (!atomicAdd(out, 0)) {} else { for (int i = 0; i < 999; i++) "
    "atomicAdd(out + 1, 1); atomicExch(out, 1); } }\n"
    "KERNEL(fails) { assert(ID != 7); out[ID] = 1; }\n"
    "KERNEL(absent) { if (ID >= 20) return; out[ID] = __shfl_down_sync(~0u, ID, 1); }\n";

Test(cuda_kernels, mistakes_with_masks_barriers_and_waiting)
{
    static const struct {
        const char *entry, *alarms;
        bool is_error;
        Setting other;
    } cases[] = {
        {"omits", "barrier-divergence:3", true, {0}},
        {"skips", "barrier-divergence:4", false, {0}},
        {"returns", "", false, {0}},
        {"stuck", "barrier-divergence:6", true, {0}},
        {"arms", "", false, {0}},
        {"exits", "barrier-divergence:8", false, {0}},
        {"apart", "barrier-divergence:9", true, {0}},
        {"lost", "hang:10", true, {0}},
        {"both", "hang:11", true, {0}},
        {"both", "hang:11", true, {"fast", "true"}},
        {"late", "", false, {0}},
        {"late", "hang:12", true, {"scheduling", "lockstep"}},
        {"fails", "assertion:13", true, {0}},
        {"absent", "inactive-lane-read:14", true, {0}},
    };
    const Workload *base = test_load(test_file("a.cu", MISTAKES), "--entry omits");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Settings more = {(Setting[]){{"entry", cases[i].entry}, cases[i].other},
                         1 + !!cases[i].other.name, 2};
        Workload *workload = workload_vary(base, &more, test_diagnostics());
        Run *run = workload ? run_create(workload, test_diagnostics()) : NULL;
        cr_assert(run && device_wait(run->device, test_diagnostics()), "%s", test_messages());
        cr_expect_str_eq(test_alarms(run), cases[i].alarms, "%s: %s", cases[i].entry,
                         test_alarms(run));
        cr_expect_eq(device_found_error(run->device), cases[i].is_error, "%s", cases[i].entry);
        run_destroy(run);
        workload_destroy(workload);
    }
}

Test(cuda_kernels, reports_use_its_words)
{
    test_file("a.cu", "__global__ void k(int *wave) {\n__shared__ int cell;\ncell = "
                      "threadIdx.x;\nwave[0] = cell;\n}");
    Outcome outcome = test_wavestep("run a.cu --groups 2 --local 64");
    assert_contains(outcome.out, "block");
    assert_contains(outcome.out, "`wave[0]`");
    assert_contains(outcome.out, "warps per SIMD");
    cr_expect_null(strstr(outcome.out, "work-"), "%s", outcome.out);
    cr_expect_null(strstr(outcome.out, "waves"), "%s", outcome.out);
}

Test(cuda_kernels, on_hopper_a_spin_lock_works_in_opencl_and_hangs_in_a_shader)
{
    cr_expect_eq(test_wavestep("run spin-lock-deadlock --gpu hopper").status, 0);
    const char *path = test_file(
        "a.comp",
        "#version 450\nlayout(local_size_x = 32) in;\nlayout(binding = 0) buffer B { int lock; };\n"
        "void main() { while (atomicCompSwap(lock, 0, 1) != 0) {} atomicExchange(lock, 0); }\n");
    cr_expect_str_eq(test_alarms(test_run(path, "--gpu hopper")), "hang:4");
}

Test(cuda_kernels, a_sweep_tries_both_kinds_of_scheduling_and_hips_sizes)
{
    Outcome outcome = test_wavestep("sweep lock-independent");
    cr_expect_eq(outcome.status, 1);
    assert_contains(outcome.out, "--scheduling lockstep");
    outcome = test_wavestep("sweep assumes-32");
    cr_expect_eq(outcome.status, 1);
    assert_contains(outcome.out, "--wave 32");
    cr_expect_eq(test_wavestep("sweep any-warp-size").status, 0);
}

Test(cuda_kernels, a_kernel_may_have_a_reduce_of_its_own_beside_cooperative_groups)
{
    const char *file = test_file(
        "a.cu", "#include <cooperative_groups.h>\n"
                "using namespace cooperative_groups;\n"
                "__device__ int reduce(thread_group g, int a, int b) { return g.size() + a * b; }\n"
                "__global__ void k(int *out) { *out = reduce(coalesced_threads(), 2, 3); }\n");
    const Run *run = test_run(file, "--groups 1 --local 1 --arg 'out={count: 1}'");
    cr_expect_eq(test_uints(run, "out")[0], 7);
}

Test(cuda_kernels, the_debugger_tells_lanes_that_have_ended_from_those_that_wait)
{
    Outcome outcome = test_wavestep_with_input(
        "break 7\ncontinue\ncontinue\ncontinue\nlanes\nlane 0\n", "debug lock-independent");
    assert_contains(outcome.out, "rr#s ssss");
    assert_contains(outcome.out, "lane 0 is off: it has run to its end");
}
