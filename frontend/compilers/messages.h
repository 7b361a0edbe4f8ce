// What compilers print, as Diagnostics that name the user's own files.
#pragma once

#include "frontend/compilers/job.h"

// Reads glslang's "ERROR: file:1: text" and clang's and dxc's "file:1:2: error: text". Returns the
// number of errors.
uint32_t record_messages(Job *job, const char *messages);
// The first lines of output that has no such form, on one line.
const char *message_excerpt(const Job *job, const char *messages);
