// Runs dxc, Direct3D's own compiler, whose output needs no correction.
#pragma once

#include "frontend/compilers/job.h"

bool compile_with_dxc(Job *job, const char *program);
