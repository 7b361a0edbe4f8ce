// wavestep sweep: does the result depend on anything that a GPU is free to choose?
#include "cli/sweep/sweep.h"

#include "cli/command.h"

enum { DEFAULT_ORDERS = 4, MOST_ORDERS = 10000 };

static const Option options[] = {
    {"orders", "N", "how many other scheduling orders to try; 4 by default"},
    {0},
};

static ExitStatus report(const Invocation *invocation, const Sweep *sweep)
{
    print_diagnostics(invocation->diagnostics);
    if (invocation->json) {
        json_t *object = report_create();
        report_sweep_json(object, sweep);
        report_print(object);
    } else {
        Text text = {.arena = invocation->arena};
        report_sweep(&text, sweep, wants_colour(stdout));
        fputs(text_string(&text), stdout);
    }
    bool fails = findings_count(&sweep->attempts.items[0].findings, SEVERITY_ERROR);
    VEC_EACH (attempt, &sweep->attempts)
        fails |= attempt_matters(attempt);
    return fails ? EXIT_FOUND_ERROR : EXIT_CLEAN;
}

static ExitStatus run_sweep(Invocation *invocation)
{
    uint64_t orders = DEFAULT_ORDERS;
    if (!invocation_number(invocation, "orders", MOST_ORDERS, &orders))
        return EXIT_UNUSABLE;
    Workload *workload = invocation_load(invocation, 0);
    if (!workload)
        return EXIT_UNUSABLE;
    Sweep sweep = {.arena = invocation->arena};
    bool ran = sweep_workload(&sweep, workload, (uint32_t)orders, invocation->diagnostics);
    ExitStatus status = ran ? report(invocation, &sweep) : EXIT_UNUSABLE;
    sweep_destroy(&sweep);
    return status;
}

const Command sweep_command = {
    .name = "sweep",
    .operands = "FILE",
    .summary = "Ask whether the result depends on wave size, helper rule or scheduling order",
    .examples = "wavestep sweep votes.hlsl\n"
                "wavestep sweep scan.cl --global 4096 --local 64 --orders 20\n",
    .min_files = 1,
    .max_files = 1,
    .takes_launch_options = true,
    .options = options,
    .run = run_sweep,
};
