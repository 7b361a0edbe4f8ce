#include "api/lessons.h"
#include "cli/command.h"

const char *invocation_path(Invocation *invocation, uint32_t file)
{
    return resolve_lesson(invocation->arena, invocation->files.items[file]);
}

Workload *invocation_load(Invocation *invocation, uint32_t file)
{
    Workload *workload = workload_load(invocation_path(invocation, file), &invocation->launch,
                                       invocation->diagnostics);
    invocation->json |= workload && workload->json;
    return workload;
}
