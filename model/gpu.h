// A GPU profile is plain numbers: how many CUs and SIMDs there are, what each can hold, and how
// long things take. One ISA serves every profile; only occupancy and cycles depend on it.
//
// "CU" means the block that a work-group must fit in: a GCN CU, an RDNA WGP or an NVIDIA SM.
#pragma once

#include "base/arena.h"

#define DEFAULT_GPU "rdna2"

enum { MAX_LDS_BYTES = 1 << 20 };

// In cycles. For vector instructions, `issue` is for as many lanes as the SIMD is wide.
typedef struct InstTiming {
    uint32_t issue;   // how long the unit is taken
    uint32_t latency; // until the result can be used
} InstTiming;

typedef struct Gpu {
    const char *name;
    const char *cu_name; // "CU", "WGP" or "SM"
#define GPU_FIELD(name, ...) uint32_t name;
#include "model/gpu_fields.def"
#undef GPU_FIELD
    InstTiming plain, multiply, transcendental, fp64, scalar, branch;
} Gpu;

// The built-in profiles.
uint32_t gpu_count(void);
const Gpu *gpu_at(uint32_t index);
// NULL if there is none of that name. dispatch/gpu_file.h also reads users' own.
const Gpu *gpu_find(const char *name);

// A wave wider than the profile's own takes this many times the registers and issue cycles. A
// narrower one just leaves lanes empty.
static inline uint32_t gpu_wave_scale(const Gpu *gpu, uint32_t wave_size)
{
    return (uint32_t)divide_up(wave_size, gpu->wave_size);
}

static inline uint32_t gpu_vgpr_file(const Gpu *gpu, uint32_t wave_size)
{
    return gpu->vgprs_per_simd / gpu_wave_scale(gpu, wave_size);
}

double gpu_microseconds(const Gpu *gpu, uint64_t cycles);
// The time of one copy between host and device.
double gpu_copy_microseconds(const Gpu *gpu, uint64_t bytes);
