// Slow work, such as running a compiler, on a thread of its own so that the window stays alive.
#pragma once

#include <stdbool.h>

typedef struct Job Job;
typedef void *JobWork(void *context);

// Does the work at once if no thread can be had.
Job *job_start(JobWork *work, void *context);
bool job_is_done(const Job *job);
// Waits for the work, releases the job, and returns what the work returned.
void *job_finish(Job *job);
