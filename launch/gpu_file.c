#include "launch/gpu_file.h"

#include <string.h>

#include "base/file.h"
#include "launch/file/document.h"

typedef struct Field {
    const char *key;
    size_t offset;
    uint32_t least, most;
    bool power_of_two;
} Field;

static const Field numbers[] = {
#define GPU_FIELD(name, ...) {#name, offsetof(Gpu, name), __VA_ARGS__},
#include "model/gpu_fields.def"
#undef GPU_FIELD
};

// Each of these is {issue: N, latency: N}.
#define TIMING_FIELD(name)                         \
    {                                              \
#name, offsetof(Gpu, name), 1, 1000, false \
    }
static const Field timings[] = {
    TIMING_FIELD(plain), TIMING_FIELD(multiply), TIMING_FIELD(transcendental),
    TIMING_FIELD(fp64),  TIMING_FIELD(scalar),   TIMING_FIELD(branch),
};

static const char *const *profile_names(Arena *arena)
{
    const char **names = ARENA_ARRAY(arena, const char *, gpu_count() + 1);
    for (uint32_t i = 0; i < gpu_count(); i++)
        names[i] = gpu_at(i)->name;
    return names;
}

static const char *const *profile_keys(Arena *arena)
{
    StringList keys = {0};
    for (const char *const *word = WORDS("base", "name", "cu_name"); *word; word++)
        VEC_PUSH(arena, &keys, *word);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        VEC_PUSH(arena, &keys, numbers[i].key);
    for (size_t i = 0; i < COUNT_OF(timings); i++)
        VEC_PUSH(arena, &keys, timings[i].key);
    VEC_PUSH(arena, &keys, NULL);
    return keys.items;
}

static bool read_number(const Node *node, const Field *field, uint32_t *value,
                        Diagnostics *diagnostics)
{
    if (!node_uint(node, field->least, field->most, value, diagnostics))
        return false;
    return !field->power_of_two || !(*value & (*value - 1)) ||
           node_fail(node, "a power of two", diagnostics);
}

static bool read_timing(const Node *node, const Field *field, InstTiming *timing,
                        Diagnostics *diagnostics)
{
    return node_map(node, WORDS("issue", "latency"), diagnostics) &&
           read_number(node_get(node, "issue"), field, &timing->issue, diagnostics) &&
           read_number(node_get(node, "latency"), field, &timing->latency, diagnostics);
}

static bool read_fields(const Node *root, Gpu *gpu, Diagnostics *diagnostics)
{
    for (const Field *field = numbers; field < numbers + COUNT_OF(numbers); field++)
        if (!read_number(node_get(root, field->key), field,
                         (uint32_t *)((char *)gpu + field->offset), diagnostics))
            return false;
    for (const Field *field = timings; field < timings + COUNT_OF(timings); field++)
        if (!read_timing(node_get(root, field->key), field,
                         (InstTiming *)((char *)gpu + field->offset), diagnostics))
            return false;
    return node_text(node_get(root, "name"), &gpu->name, diagnostics) &&
           node_text(node_get(root, "cu_name"), &gpu->cu_name, diagnostics);
}

static bool check_consistent(const Gpu *gpu, Place place, Diagnostics *diagnostics)
{
    if (gpu->ports_per_cu > gpu->simds_per_cu)
        return fail(diagnostics, place, "`ports_per_cu` (%u) is more than `simds_per_cu` (%u)",
                    gpu->ports_per_cu, gpu->simds_per_cu);
    if (gpu->vgpr_granule > gpu->vgprs_per_simd)
        return fail(diagnostics, place, "`vgpr_granule` (%u) is more than `vgprs_per_simd` (%u)",
                    gpu->vgpr_granule, gpu->vgprs_per_simd);
    return true;
}

static const Gpu *read_profile(Arena *arena, const char *path, Diagnostics *diagnostics)
{
    const Node *root = document_read(arena, path, diagnostics);
    uint32_t base = (uint32_t)(gpu_find(DEFAULT_GPU) - gpu_at(0));
    if (!root || !node_map(root, profile_keys(arena), diagnostics) ||
        !node_choice(node_get(root, "base"), profile_names(arena), &base, diagnostics))
        return NULL;
    Gpu *gpu = arena_copy(arena, gpu_at(base), sizeof(Gpu));
    gpu->name = arena_string(arena, path_name(path));
    bool valid = read_fields(root, gpu, diagnostics) &&
                 check_consistent(gpu, (Place){.file = path}, diagnostics);
    return valid ? gpu : NULL;
}

const Gpu *gpu_load(Arena *arena, const char *name_or_path, Diagnostics *diagnostics)
{
    const Gpu *gpu = gpu_find(name_or_path);
    if (gpu)
        return gpu;
    if (strpbrk(name_or_path, "./"))
        return read_profile(arena, name_or_path, diagnostics);
    fail_unknown(diagnostics, NOWHERE, "GPU", name_or_path, profile_names(arena));
    return NULL;
}
