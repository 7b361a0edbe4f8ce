#include "isa/gpu.h"

// What hardware would expand a Cost into: this many instructions of each kind, `chain` of the
// plain ones each waiting for the one before.
typedef struct Recipe {
    uint8_t plain, chain, multiplies, transcendentals, doubles;
} Recipe;

static const Recipe recipes[COST_COUNT] = {
    [COST_PLAIN] = {.plain = 1, .chain = 1},
    [COST_PAIR] = {.plain = 2, .chain = 1},
    [COST_MULTIPLY] = {.multiplies = 1},
    [COST_TRANSCENDENTAL] = {.transcendentals = 1},
    [COST_DOUBLE] = {.doubles = 1},
    [COST_DIVIDE] = {.plain = 8, .chain = 5, .transcendentals = 1},
    [COST_LIBRARY] = {.plain = 32, .chain = 20, .transcendentals = 2},
    [COST_SHUFFLE] = {.plain = 1},
    [COST_REDUCE] = {.plain = 8, .chain = 7},
    [COST_MEMORY] = {.plain = 1},
    [COST_SPILL] = {.plain = 1, .chain = 1},
    [COST_RELOAD] = {.plain = 1, .chain = 1},
};

static Recipe recipe_of(const OpcodeInfo *info)
{
    Recipe recipe = recipes[info->cost];
    // Shaders divide floats by a reciprocal and a multiply, without IEEE's refinement.
    if (info->cost == COST_DIVIDE && info->result == ALU_F32 && info->sources[0] == ALU_F32)
        return (Recipe){.plain = 1, .chain = 1, .transcendentals = 1};
    // A sequence on doubles is made of double instructions.
    if (info->result == ALU_F64 && recipe.transcendentals)
        return (Recipe){.doubles = MAX(recipe.plain, 8), .transcendentals = recipe.transcendentals};
    return recipe;
}

static InstTiming vector_timing(const Gpu *gpu, Recipe recipe, uint32_t wave_size)
{
    uint32_t passes = (uint32_t)divide_up(MAX(wave_size, gpu->wave_size), gpu->simd_width);
    uint32_t issue = recipe.plain * gpu->plain.issue + recipe.multiplies * gpu->multiply.issue +
                     recipe.transcendentals * gpu->transcendental.issue +
                     recipe.doubles * gpu->fp64.issue;
    uint32_t latency =
        recipe.chain * gpu->plain.latency + recipe.multiplies * gpu->multiply.latency +
        recipe.transcendentals * gpu->transcendental.latency + recipe.doubles * gpu->fp64.latency;
    return (InstTiming){issue * passes, MAX(latency, issue * passes)};
}

InstTiming gpu_inst_timing(const Gpu *gpu, Opcode opcode, bool scalar, uint32_t wave_size)
{
    Cost cost = opcode_info(opcode)->cost;
    if (cost == COST_FREE)
        return (InstTiming){0, 0};
    if (cost == COST_BRANCH)
        return gpu->branch;
    Recipe recipe = recipe_of(opcode_info(opcode));
    if (scalar) {
        uint32_t count = MAX(recipe.plain, 1);
        return (InstTiming){count * gpu->scalar.issue, count * gpu->scalar.latency};
    }
    InstTiming timing = vector_timing(gpu, recipe, wave_size);
    if (cost == COST_SHUFFLE)
        timing.latency += gpu->lds_latency;
    if (cost == COST_RELOAD)
        timing.latency += gpu->l1_latency;
    return timing;
}

double gpu_microseconds(const Gpu *gpu, uint64_t cycles)
{
    return (double)cycles / gpu->clock_mhz;
}

double gpu_copy_microseconds(const Gpu *gpu, uint64_t bytes)
{
    return gpu->copy_latency_microseconds + (double)bytes / (gpu->copy_gigabytes_per_second * 1e3);
}
