// Chooses the kernels for the processor that we run on.
#include <stdlib.h>
#include <string.h>

#include "sim/exec/op.h"

static HostPath best_path(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2"))
        return HOST_PORTABLE;
    bool avx512 = __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512vl");
    return avx512 ? HOST_AVX512 : HOST_AVX2;
#else
    return HOST_PORTABLE;
#endif
}

static HostPath allowed_path(void)
{
    const char *name = getenv("WAVESTEP_HOST");
    if (name && !strcmp(name, "portable"))
        return HOST_PORTABLE;
    return name && !strcmp(name, "avx2") ? HOST_AVX2 : HOST_AVX512;
}

const HostKernels *host_kernels(HostPath most)
{
    HostPath path = MIN(best_path(), allowed_path());
    if (most != HOST_BEST)
        path = MIN(path, most);
    const HostKernels *kernels = path == HOST_AVX512 ? avx512_kernels()
                                 : path == HOST_AVX2 ? avx2_kernels()
                                                     : NULL;
    return kernels ? kernels : portable_kernels();
}
