#include "launch/workload.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "launch/binding/bind.h"
#include "launch/expect.h"
#include "launch/gpu_file.h"
#include "launch/programs.h"
#include "sim/machine/machine.h"

static void watch_file(Workload *workload, const char *path)
{
    if (!list_contains(&workload->files, path))
        VEC_PUSH(workload->arena, &workload->files, path);
}

static void watch_data_files(Workload *workload, const Node *node)
{
    if (!node)
        return;
    if (strchr(node->text, '.') && !strchr("0123456789", node->text[strlen(node->text) - 1])) {
        const char *path = path_join(workload->arena, node->folder, node->text);
        if (file_exists(path))
            watch_file(workload, path);
    }
    VEC_EACH (child, &node->children)
        watch_data_files(workload, *child);
}

static void list_files(Workload *workload)
{
    const Plan *plan = workload->plan;
    VEC_EACH (path, &plan->files)
        watch_file(workload, *path);
    watch_data_files(workload, node_get(plan->keys, "gpu"));
    watch_data_files(workload, node_get(plan->keys, "args"));
    watch_data_files(workload, node_get(plan->keys, "inputs"));
    watch_data_files(workload, node_get(plan->keys, "passes"));
    VEC_EACH (dispatch, &workload->dispatches)
        VEC_EACH (file, &dispatch->module->files)
            watch_file(workload, file->path);
}

static bool read_gpu(Arena *arena, const Node *node, const Gpu **gpu, Diagnostics *diagnostics)
{
    const char *name = *gpu ? (*gpu)->name : DEFAULT_GPU;
    return node_text(node, &name, diagnostics) &&
           (!is_launch_path(name) || node_path(arena, node, &name, diagnostics)) &&
           (*gpu = gpu_load(arena, name, diagnostics));
}

static bool read_scheduling(Arena *arena, const Node *node, const Gpu **gpu,
                            Diagnostics *diagnostics)
{
    Gpu *changed = node ? arena_copy(arena, *gpu, sizeof **gpu) : NULL;
    *gpu = changed ? changed : *gpu;
    return !node || node_choice(node, WORDS("lockstep", "independent"),
                                &changed->independent_threads, diagnostics);
}

static bool read_kinds(const Node *list, uint32_t *kinds, Diagnostics *diagnostics)
{
    for (uint32_t i = 0; i < node_count(list); i++) {
        FindingKind kind = 0;
        if (!finding_kind_parse(node_at(list, i)->text, &kind, node_at(list, i)->place,
                                diagnostics))
            return false;
        *kinds |= 1U << kind;
    }
    return true;
}

static bool read_variation(const Node *keys, Variation *variation, Diagnostics *diagnostics)
{
    const char *const *orders = WORDS("ascending", "descending");
    uint32_t layout = 0, atomics = 0, groups = 0;
    bool sound = node_choice(node_get(keys, "lane-layout"), WORDS("rows", "quads", "z-order"),
                             &layout, diagnostics) &&
                 node_choice(node_get(keys, "atomic-order"), orders, &atomics, diagnostics) &&
                 node_choice(node_get(keys, "group-order"), orders, &groups, diagnostics);
    *variation = (Variation){layout, atomics, groups, 0};
    return sound && node_uint(node_get(keys, "resident-groups"), 1, UINT32_MAX,
                              &variation->resident_groups, diagnostics);
}

bool read_simulation_options(Arena *arena, const Node *keys, SimulationOptions *options,
                             Diagnostics *diagnostics)
{
    options->max_steps = DEFAULT_MAX_STEPS;
    return read_gpu(arena, node_get(keys, "gpu"), &options->gpu, diagnostics) &&
           read_scheduling(arena, node_get(keys, "scheduling"), &options->gpu, diagnostics) &&
           node_bool(node_get(keys, "fast"), &options->fast, diagnostics) &&
           node_bool(node_get(keys, "no-timing"), &options->no_timing, diagnostics) &&
           node_uint64(node_get(keys, "max-steps"), 1, INT64_MAX, &options->max_steps,
                       diagnostics) &&
           node_uint64(node_get(keys, "seed"), 0, UINT64_MAX, &options->seed, diagnostics) &&
           read_variation(keys, &options->variation, diagnostics) &&
           read_kinds(node_get(keys, "allow"), &options->policy.allowed, diagnostics) &&
           read_kinds(node_get(keys, "deny"), &options->policy.denied, diagnostics);
}

static bool read_options(Workload *workload, Diagnostics *diagnostics)
{
    const Node *keys = workload->plan->keys;
    const Node *program = node_get(workload->plan->dispatches.items[0].keys, "program");
    workload->simulation.gpu = gpu_find(default_gpu_for(program ? program->text : ""));
    if (!read_simulation_options(workload->arena, keys, &workload->simulation, diagnostics))
        return false;
    workload->gpu = workload->simulation.gpu;
    workload->simulation.policy.ignores_comments = workload->plan->solution != NULL;
    workload->has_reference = node_get(keys, "reference") != NULL;
    workload->has_tolerance = node_get(keys, "tolerance") != NULL;
    return node_bool(node_get(keys, "profile"), &workload->profile, diagnostics) &&
           node_bool(node_get(keys, "json"), &workload->json, diagnostics) &&
           read_tolerance(node_get(keys, "tolerance"), &workload->tolerance, diagnostics);
}

static Workload *workload_create(const char *path)
{
    Arena *arena = arena_create();
    Workload *workload = ARENA_NEW(arena, Workload);
    *workload = (Workload){.arena = arena, .path = arena_string(arena, path)};
    return workload;
}

static void add_settings(Workload *workload, const Settings *settings)
{
    for (uint32_t i = 0; settings && i < settings->count; i++)
        VEC_PUSH(workload->arena, &workload->settings,
                 (Setting){arena_string(workload->arena, settings->items[i].name),
                           arena_string(workload->arena, settings->items[i].value)});
}

static Workload *complete(Workload *workload, const Plan *plan, const Workload *base,
                          Diagnostics *diagnostics)
{
    Arena *arena = workload->arena;
    workload->plan = plan;
    workload->shaders = shader_cache_create(arena, base ? base->shaders : NULL);
    if (!plan || !read_options(workload, diagnostics) || !build_shaders(workload, diagnostics) ||
        !read_lesson(arena, plan, programs_of(arena, workload), &workload->lesson, diagnostics)) {
        workload_destroy(workload);
        return NULL;
    }
    list_files(workload);
    return workload;
}

static Workload *load(const char *path, const Workload *base, const Settings *settings,
                      const SourceFile *edited, Diagnostics *diagnostics)
{
    Workload *workload = workload_create(path);
    workload->edited = edited;
    add_settings(workload, base ? &base->settings : NULL);
    add_settings(workload, settings);
    const Plan *plan = plan_read(workload->arena, workload->path, &workload->settings, diagnostics);
    return complete(workload, plan, base, diagnostics);
}

Workload *workload_load(const char *path, const Settings *settings, Diagnostics *diagnostics)
{
    return load(path, NULL, settings, NULL, diagnostics);
}

Workload *workload_vary(const Workload *base, const Settings *more, Diagnostics *diagnostics)
{
    return load(base->path, base, more, base->edited, diagnostics);
}

Workload *workload_edit(const Workload *base, const SourceFile *edited, Diagnostics *diagnostics)
{
    return load(base->path, base, NULL, edited, diagnostics);
}

static void put_sizes(Arena *arena, Node *keys, const char *key, const uint32_t *sizes,
                      uint32_t count)
{
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < count; i++)
        text_printf(&text, "%s%u", i ? "," : "", sizes[i]);
    node_put(arena, keys, node_scalar(arena, keys, key, text_string(&text)));
}

// Unless it says otherwise, a reference has a work-item for each of the last dispatch's, or each
// pixel.
static const Node *grid_of_last_dispatch(Arena *arena, const Workload *base,
                                         Diagnostics *diagnostics)
{
    const Node *last = VEC_LAST(&base->plan->dispatches).keys,
               *own = node_get(base->plan->keys, "reference");
    const Interface *interface = &VEC_LAST(&base->dispatches).program->interface;
    Node *keys = node_copy(arena, NULL);
    Dispatch dispatch = {0};
    if (interface->stage == STAGE_PIXEL && read_target_size(last, &dispatch.draw, diagnostics))
        put_sizes(arena, keys, "global", (uint32_t[]){dispatch.draw.width, dispatch.draw.height},
                  2);
    if (interface->stage == STAGE_COMPUTE &&
        read_grid(last, interface, &dispatch.grid, diagnostics)) {
        put_sizes(arena, keys, "global", dispatch.grid.global, dispatch.grid.dimensions);
        if (!node_get(own, "global") && !node_get(own, "passes"))
            put_sizes(arena, keys, "local", dispatch.grid.local, dispatch.grid.dimensions);
    }
    return keys;
}

Workload *workload_reference(const Workload *base, Diagnostics *diagnostics)
{
    Workload *workload = workload_create(base->path);
    const Node *grid = grid_of_last_dispatch(workload->arena, base, diagnostics);
    return complete(workload, plan_reference(workload->arena, base->plan, grid, diagnostics), base,
                    diagnostics);
}

void workload_destroy(Workload *workload)
{
    if (workload)
        arena_destroy(workload->arena);
}
