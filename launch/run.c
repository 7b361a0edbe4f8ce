#include "launch/run.h"

#include <string.h>

#include "launch/binding/bind.h"
#include "launch/programs.h"

Run *run_create(const Workload *workload, Diagnostics *diagnostics)
{
    Device *device = device_create(&workload->simulation);
    Arena *arena = device->arena;
    DataSet set = {0};
    if (!bind_plan(device, workload->plan, programs_of(arena, workload), &set, diagnostics)) {
        device_destroy(device);
        return NULL;
    }
    Run run = {arena,       workload,         device,       set.data,
               set.aliases, set.has_defaults, set.defaults, NULL};
    return arena_copy(arena, &run, sizeof run);
}

Run *run_adopt(Workload *workload, Diagnostics *diagnostics)
{
    Run *run = workload ? run_create(workload, diagnostics) : NULL;
    if (run)
        run->owned = workload;
    else
        workload_destroy(workload);
    return run;
}

void run_destroy(Run *run)
{
    if (!run)
        return;
    Workload *owned = run->owned;
    device_destroy(run->device);
    workload_destroy(owned);
}

const Data *run_data(const Run *run, const char *name, Diagnostics *diagnostics)
{
    const DataList *lists[] = {&run->data, &run->aliases};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (data, lists[i])
            if (strcmp(data->name, name) == 0)
                return data;
    if (!diagnostics)
        return NULL;
    StringList names = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (data, lists[i])
            VEC_PUSH(diagnostics->arena, &names, data->name);
    VEC_PUSH(diagnostics->arena, &names, NULL);
    fail_unknown(diagnostics, NOWHERE, "buffer or image", name, names.items);
    return NULL;
}
