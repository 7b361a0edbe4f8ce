// OpenCL C's printf and the shading languages' debug printf, reduced to one plain Format.
#pragma once

#include "frontend/spirv/instructions/rules.h"

Handler read_kernel_printf;
