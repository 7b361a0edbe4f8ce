// A Run is one go at a Workload: a Device with fresh buffers and images, known by name, and with
// every dispatch in its queue. Wait for the device, or hand it to a debugger or a real GPU.
#pragma once

#include "base/file.h"
#include "launch/workload.h"

typedef struct Run {
    Arena *arena; // the device's
    const Workload *workload;
    Device *device;
    DataList data;
    DataList aliases;    // other names of the data, and of its parts
    bool has_defaults;   // some input was not given
    ByteRanges defaults; // the parts of buffers that were not
    Workload *owned;     // destroyed with the run; or NULL
} Run;

// Notes say which inputs got defaults. NULL after an error. The workload must outlive the run.
Run *run_create(const Workload *workload, Diagnostics *diagnostics);
// The same, but it takes over the workload, even on failure. A NULL workload gives NULL.
Run *run_adopt(Workload *workload, Diagnostics *diagnostics);
void run_destroy(Run *run);

// NULL if there is none; `diagnostics`, unless NULL, then gets an error with a suggestion.
const Data *run_data(const Run *run, const char *name, Diagnostics *diagnostics);
