#include "api/run.h"
#include "cli/command.h"
#include "frontend/launch/plan.h"
#include "frontend/launch/template.h"

static void print_launch_file(Invocation *invocation, const Run *run)
{
    Text text = {.arena = invocation->arena};
    write_launch_file(&text, run->workload->plan->keys, run->launches);
    if (invocation->json) {
        json_t *report = report_create();
        json_object_set_new(report, "launch_file", report_string(text_string(&text)));
        report_print(report);
    } else {
        fputs(text_string(&text), stdout);
    }
}

static ExitStatus init(Invocation *invocation)
{
    Diagnostics *diagnostics = invocation->diagnostics;
    const char *path = invocation_path(invocation, 0);
    if (is_launch_path(path)) {
        fail(diagnostics, NOWHERE, "%s is a launch file already; `init` takes a shader", path);
        return EXIT_UNUSABLE;
    }
    Workload *workload = invocation_load(invocation, 0);
    uint32_t of_the_compiler = diagnostics->list.count;
    Run *run = workload ? run_create(workload, diagnostics) : NULL;
    ExitStatus status = run ? EXIT_CLEAN : EXIT_UNUSABLE;
    if (run) {
        diagnostics->list.count = of_the_compiler; // the file itself shows the defaults
        print_launch_file(invocation, run);
    }
    run_destroy(run);
    workload_destroy(workload);
    return status;
}

const Command init_command = {
    .name = "init",
    .operands = "FILE",
    .summary = "Print a launch file for a shader, to edit",
    .examples = "wavestep init blur.hlsl > blur.yaml\n"
                "wavestep init kernels.cl --entry scan --global 4096 > scan.yaml\n",
    .min_files = 1,
    .max_files = 1,
    .takes_launch_options = true,
    .run = init,
};
