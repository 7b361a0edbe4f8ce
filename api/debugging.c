#include "api/debugging.h"

Session *run_debug(const Run *run, Diagnostics *diagnostics)
{
    const Workload *workload = run->workload;
    SessionOptions options = {.passes = run->launches,
                              .pass_count = workload->passes.count,
                              .gpu = workload->gpu,
                              .max_steps = workload->max_steps,
                              .seed = workload->seed,
                              .policy = workload->policy};
    return session_create(&options, diagnostics);
}
