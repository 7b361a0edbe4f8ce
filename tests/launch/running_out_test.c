#include <criterion/criterion.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/temporary.h"
#include "launch/file/document.h"
#include "tests/support/program.h"

static const char PIXELS[] =
    "#version 450\nlayout(binding = 0) buffer B { uint a[]; };\n"
    "layout(location = 0) out vec4 c;\n"
    "void main() { c = fract(sin(gl_FragCoord) * 999); a[0] = uint(c.x * 9); }\n";

static void use_own_temporary_folder(void)
{
    folder_create(test_path("tmp"), test_diagnostics());
    setenv("TMPDIR", test_path("tmp"), true);
    test_file("a.frag", PIXELS);
}

static void expect_no_leftovers(const char *command)
{
    for (const char *const *pattern = WORDS(".wavestep*", "tmp/*"); *pattern; pattern++) {
        glob_t found;
        cr_assert_eq(glob(test_path(*pattern), 0, NULL, &found), GLOB_NOMATCH, "%s leaves %s",
                     command, *pattern);
    }
}

#ifndef __SANITIZE_ADDRESS__ // whose shadow memory would not fit, and which has its own malloc
Test(running_out, a_run_without_memory_for_its_checks_is_never_clean)
{
    test_file("a.comp",
              "#version 450\nlayout(local_size_x = 64) in;\n"
              "layout(binding = 0) buffer B { uint a[]; };\n"
              "void main() { a[gl_LocalInvocationIndex / 2 * 4096] = gl_LocalInvocationIndex; }\n");
    int statuses[2] = {0};
    for (rlim_t megabytes = 1200; megabytes >= 150; megabytes -= 150) {
        cr_assert_eq(setrlimit(RLIMIT_DATA, &(struct rlimit){megabytes << 20, megabytes << 20}), 0);
        Outcome outcome = test_wavestep("run a.comp --arg 'a={count: 50000000}'");
        cr_assert(outcome.status == 1 || outcome.status == 2, "%s", outcome.out);
        if (outcome.status == 2)
            assert_contains(outcome.err, "memory");
        statuses[outcome.status - 1]++;
    }
    cr_expect(statuses[0] && statuses[1]);
}

// See tests/hosts/faults.c.
static void preload_faults(const char *program)
{
    setenv("LD_PRELOAD", BUILD_DIR "/libtest_faults.so", true);
    setenv("FAULT_PROGRAM", program, true);
}

static long count_allocations(const char *command, Outcome *outcome)
{
    setenv("FAULT_COUNT", test_path("count"), true);
    *outcome = test_wavestep("%s", command);
    unsetenv("FAULT_COUNT");
    return strtol(test_read(test_path("count")), NULL, 10);
}

// In turn, one allocation alone and all from it on.
static Outcome run_failing(const char *command, long allocation, int turn)
{
    setenv("FAULT_ALLOCATION", arena_printf(test_arena(), "%ld%s", allocation, turn % 2 ? "+" : ""),
           true);
    return test_wavestep("%s", command);
}

Test(running_out, a_report_is_whole_or_says_that_memory_ran_out, .init = use_own_temporary_folder)
{
    enum { ATTEMPTS = 60 }; // so close that both kinds of failure meet libpng's few allocations
    const char *command = "run a.frag --json --print a --arg 'a={count: 2}' --save target=a.png";
    preload_faults("wavestep");
    Outcome whole;
    long count = count_allocations(command, &whole), refusals = 0;
    for (int i = 0; i < ATTEMPTS; i++) {
        Outcome outcome = run_failing(command, 1 + count * i / ATTEMPTS, i);
        if (outcome.status == 2) {
            assert_contains(outcome.err, "memory");
            assert_contains(outcome.out, "\"errors\": [");
            refusals++;
        } else {
            cr_assert_str_eq(outcome.out, whole.out, "at %s", getenv("FAULT_ALLOCATION"));
        }
        cr_assert(outcome.status == 2 || outcome.status == whole.status);
        if (i % 2) // removing a folder takes memory too
            cr_assert_eq(rename(test_path("tmp"), test_path(getenv("FAULT_ALLOCATION"))), 0);
        expect_no_leftovers(getenv("FAULT_ALLOCATION"));
        use_own_temporary_folder();
    }
    cr_expect_gt(refusals, ATTEMPTS / 2);
}

Test(running_out, an_opencl_program_gets_an_error_and_lives)
{
    enum { ATTEMPTS = 12 };
    const char *command = "exec " BUILD_DIR "/test_host_opencl scarce";
    preload_faults("test_host_opencl");
    Outcome whole;
    long count = count_allocations(command, &whole), errors = 0;
    cr_assert_str_eq(whole.out, "code 0, value 3\n");
    // The first are the loader's.
    for (int i = 0; i < ATTEMPTS; i++) {
        Outcome outcome = run_failing(command, count - 1 - count * i / ATTEMPTS / 2, i);
        assert_contains(outcome.out, "code ");
        if (outcome.status != 0)
            assert_contains(outcome.err, "memory");
        cr_assert_eq(outcome.status, strcmp(outcome.out, whole.out) ? 2 : outcome.status & 2);
        errors += strstr(outcome.out, "code -6,") != NULL; // CL_OUT_OF_HOST_MEMORY
    }
    cr_expect_gt(errors, ATTEMPTS / 2);
}

Test(running_out, a_cuda_program_gets_an_error_and_lives)
{
    test_file("a.cu", "#include <sys/resource.h>\n"
                      "__global__ void set(int *p) { *p = 1; }\n"
                      "int main() {\n"
                      "    int *p, *q;\n"
                      "    cudaMalloc(&p, 4);\n"
                      "    rlimit little = {4096, 4096};\n"
                      "    puts(\"start\"), setrlimit(RLIMIT_DATA, &little);\n"
                      "    puts(cudaGetErrorName(cudaMalloc(&q, 1 << 28)));\n"
                      "    set<<<1, 1>>>(p);\n"
                      "    puts(cudaGetErrorName(cudaDeviceSynchronize()));\n"
                      "}\n");
    Outcome outcome = test_wavestep("exec a.cu");
    cr_expect_eq(outcome.status, 2);
    cr_expect_str_eq(outcome.out, "start\ncudaErrorMemoryAllocation\ncudaErrorMemoryAllocation\n");
    assert_contains(outcome.err, "memory");
}

Test(running_out, an_interrupted_save_is_finished_first, .init = use_own_temporary_folder)
{
    test_wavestep("run a.frag --save target=whole.csv");
    const char *whole = test_read(test_path("whole.csv"));
    preload_faults("wavestep");
    for (const int *number = (int[]){SIGINT, SIGTERM, SIGHUP, 0}; *number; number++) {
        signal(*number, SIG_DFL); // a shell's background job ignores some
        setenv("FAULT_SIGNAL", arena_printf(test_arena(), "%d", *number), true);
        const char *const *command =
            WORDS((BUILD_DIR "/wavestep"), "run", test_path("a.frag"), "--save",
                  arena_printf(test_arena(), "target=%s", test_file("a.csv", "old")));
        ProcessResult result = process_run(test_arena(), &command, 1, 300);
        cr_assert(result.end == PROCESS_CRASHED && result.code == *number);
        cr_assert_str_eq(test_read(test_path("a.csv")), whole);
        expect_no_leftovers("an interrupt");
    }
}
#endif

Test(running_out, a_full_disk_is_an_error)
{
    test_file("a.frag", "void main() {}\n");
    Outcome outcome = test_wavestep("test a.frag --junit /dev/full");
    cr_expect_eq(outcome.status, 2);
    assert_contains(outcome.err, "No space left");
}

// A limit on the size of files stands for the disk. It lets the compiler's small files through.
Test(running_out, a_write_that_stops_halfway_leaves_the_old_file, .init = use_own_temporary_folder)
{
    static const char *const commands[][2] = {{"run a.frag --target 99x99 --save target=", "a.npy"},
                                              {"run a.frag --target 99x99 --save target=", "a.csv"},
                                              {"run a.frag --target 99x99 --save target=", "a.bin"},
                                              {"export a.frag -o ", "a.png"},
                                              {"export a.frag -o ", "a.svg"},
                                              {"export a.frag -o ", "a.html"},
                                              {"export a.frag --target 99x99 -o ", "a.json"}};
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){12000, 12000}), 0);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *path = test_file(commands[i][1], "old");
        Outcome outcome = test_wavestep("%s%s", commands[i][0], commands[i][1]);
        cr_assert_eq(outcome.status, 2, "%s", path);
        assert_contains(outcome.err, arena_printf(test_arena(), "cannot write %s", commands[i][1]));
        cr_assert_str_eq(test_read(path), "old");
        expect_no_leftovers(path);
    }
}
