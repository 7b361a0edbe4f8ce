#include "frontend/compilers/cuda_includes.h"
#include "base/text.h"

#include <string.h>

static const struct {
    const char *name, *header;
} PROVIDED[] = {
    {"cuda_fp16.h", "fp16.cuh"},
    {"hip/hip_fp16.h", "fp16.cuh"},
    {"cooperative_groups.h", "cooperative_groups.cuh"},
    {"cooperative_groups/reduce.h", "group_algorithms.cuh"},
    {"cooperative_groups/scan.h", "group_algorithms.cuh"},
    {"hip/hip_cooperative_groups.h", "cooperative_groups.cuh"},
    {"math_constants.h", "constants.cuh"},
};

// The prelude has all that these declare.
static const char *const IN_PRELUDE[] = {
    "cuda.h",
    "cuda_runtime.h",
    "cuda_runtime_api.h",
    "cuda_device_runtime_api.h",
    "cuda_profiler_api.h",
    "device_launch_parameters.h",
    "device_functions.h",
    "device_atomic_functions.h",
    "math_functions.h",
    "driver_types.h",
    "builtin_types.h",
    "host_defines.h",
    "vector_types.h",
    "vector_functions.h",
    "hip/hip_runtime.h",
    "hip/hip_runtime_api.h",
    "hip/hip_vector_types.h",
};

static const struct {
    const char *starts, *feature;
} REFUSED[] = {
    {"mma.h rocwmma/ cutlass/ cute/", "tensor cores"},
    {"cublas cufft curand cusparse cusolver cudnn cutensor nccl npp nvrtc nvToolsExt nvtx3/ nvml "
     "thrust/ cub/ cuda/",
     "NVIDIA's libraries"},
    {"hipblas hipfft hiprand hipsparse hipsolver hipcub/ rocblas rocfft rocrand rocprim/",
     "AMD's libraries"},
    {"cuda_gl_interop.h", "sharing memory with a graphics API"},
    {"cuda_bf16.h cuda_fp8.h hip/hip_bf16.h hip/hip_bfloat16.h", "floats of this kind"},
    {"cuda_pipeline cooperative_groups/memcpy_async.h", "asynchronous copies in a kernel"},
};

const char *include_of_other_header(Arena *arena, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(PROVIDED); i++)
        if (strcmp(name, PROVIDED[i].name) == 0)
            return arena_printf(arena, "#include <wavestep/%s>", PROVIDED[i].header);
    for (size_t i = 0; i < COUNT_OF(IN_PRELUDE); i++)
        if (strcmp(name, IN_PRELUDE[i]) == 0)
            return "";
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++)
        if (starts_with_any(name, REFUSED[i].starts))
            return arena_printf(arena, "#error wavestep does not support %s, such as <%s>",
                                REFUSED[i].feature, name);
    if (*name == '/' || strstr(name, "..") || strchr(name, '>'))
        return NULL;
    return arena_printf(arena, "#include <%s>", name);
}
