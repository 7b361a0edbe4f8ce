// Runs glslang, which reads both GLSL and HLSL.
#pragma once

#include "frontend/compilers/job.h"

// The start of a command line; empty, with an error, if glslang is missing.
StringList glslang_command(Job *job);
// Compiles the main file's copy, without recording anything. All that glslang said, on either
// stream, is in the result's `errors`.
ProcessResult glslang_run(Job *job, StringList command, Stage stage);
// Records what it said, and takes its SPIR-V.
bool glslang_finish(Job *job, const ProcessResult *result);
