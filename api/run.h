// A Run is one go at a Workload: fresh buffers and images, a Launch for each pass over them, and
// what simulating those passes found. A debugger or a device takes the Launches and runs them
// itself; everyone else calls run_all.
#pragma once

#include "api/workload.h"

typedef struct Run Run;

// Returns false to stop the run.
typedef bool RunProgress(void *context, uint32_t pass, double share_done);

struct Run {
    Arena *arena;
    const Workload *workload;
    Launch *launches; // one for each pass
    VEC(Data) data;
    uint32_t passes_done;
    RunProgress *progress; // optional; called a few times a second
    void *progress_context;
};

// Notes say which inputs got defaults. NULL after an error. The workload must outlive the run.
Run *run_create(const Workload *workload, Diagnostics *diagnostics);
void run_destroy(Run *run);

// These return false when a pass cannot run at all. What is wrong with a shader is a finding.
bool run_next_pass(Run *run, Diagnostics *diagnostics);
bool run_all(Run *run, Diagnostics *diagnostics);
// Whether any finding is an error.
bool run_found_error(const Run *run);

// NULL if there is none; `diagnostics`, unless NULL, then gets an error with a suggestion.
const Data *run_data(const Run *run, const char *name, Diagnostics *diagnostics);
