#include "launch/programs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "launch/binding/bind.h"

typedef struct Builder {
    Workload *workload;
    Arena *arena;
    Diagnostics *diagnostics;
    const Node *keys;
} Builder;

static bool read_defines(Builder *builder, StringList *defines)
{
    const Node *all = node_get(builder->keys, "define");
    EACH_CHILD (macro, all) {
        const char *value = NULL;
        if (macro->kind != NODE_EMPTY && !node_text(macro, &value, builder->diagnostics))
            return false;
        VEC_PUSH(builder->arena, defines,
                 value ? arena_printf(builder->arena, "%s=%s", macro->key, value) : macro->key);
    }
    return true;
}

static bool read_strings(Builder *builder, const char *key, bool are_paths, StringList *strings)
{
    const Node *list = node_get(builder->keys, key);
    for (uint32_t i = 0; i < node_count(list); i++) {
        const char *text = NULL;
        if (are_paths ? !node_path(builder->arena, node_at(list, i), &text, builder->diagnostics)
                      : !node_text(node_at(list, i), &text, builder->diagnostics))
            return false;
        VEC_PUSH(builder->arena, strings, text);
    }
    return true;
}

static bool read_request(Builder *builder, CompileRequest *request)
{
    Diagnostics *diagnostics = builder->diagnostics;
    const Node *keys = builder->keys, *stage = node_get(keys, "stage");
    const Node *program = node_get(keys, "program"), *compiler = node_get(keys, "compiler");
    uint32_t choice = 0;
    if (!node_path(builder->arena, program, &request->path, diagnostics) ||
        !node_text(node_get(keys, "entry"), &request->entry, diagnostics) ||
        !node_choice(stage, WORDS("compute", "pixel", "fragment"), &choice, diagnostics) ||
        !node_text(compiler, &request->compiler, diagnostics))
        return false;
    request->has_stage = stage != NULL;
    request->edited = builder->workload->edited;
    request->confinement = builder->workload->plan->confinement;
    request->stage = choice ? STAGE_PIXEL : STAGE_COMPUTE;
    if (compiler && strchr(compiler->text, '/') && compiler->place.line)
        request->compiler =
            arena_printf(builder->arena, "%s/%s", *compiler->text == '/' ? "" : compiler->folder,
                         compiler->text);
    if (program->place.line && !file_exists(request->path))
        return fail(diagnostics, program->place, "there is no file %s", request->path);
    return read_defines(builder, &request->defines) &&
           read_strings(builder, "include", true, &request->include_folders) &&
           read_strings(builder, "flags", false, &request->flags);
}

static bool read_specializations(Builder *builder, FrontendOptions *options)
{
    const Node *all = node_get(builder->keys, "constants");
    options->specialization_count = all ? all->children.count : 0;
    Specialization *list =
        ARENA_ARRAY(builder->arena, Specialization, options->specialization_count);
    options->specializations = list;
    for (uint32_t i = 0; i < options->specialization_count; i++) {
        list[i].name = all->children.items[i]->key;
        if (!node_text(all->children.items[i], &list[i].value, builder->diagnostics))
            return false;
    }
    return true;
}

static bool read_wave_options(Builder *builder, ShaderRequest *request)
{
    const Node *wave = node_get(builder->keys, "wave"), *rule = node_get(builder->keys, "helpers");
    if (wave && !is_one_of(wave->text, WORDS("4", "8", "16", "32", "64")))
        return node_fail(wave, "4, 8, 16, 32 or 64", builder->diagnostics);
    uint32_t helpers = 0;
    bool sound = node_choice(rule, WORDS("exclude", "include"), &helpers, builder->diagnostics);
    request->options.wave_size = wave ? (uint32_t)strtoul(wave->text, NULL, 10) : 0;
    request->options.helpers = helpers;
    request->has_helpers = rule != NULL;
    return sound && node_bool(node_get(builder->keys, "no-optimize"), &request->options.unoptimized,
                              builder->diagnostics);
}

static bool read_arithmetic(const Builder *builder, Arithmetic *arithmetic)
{
    uint32_t precision = 0, multiply_add = 0;
    bool sound =
        node_choice(node_get(builder->keys, "precision"), WORDS("full", "reduced"), &precision,
                    builder->diagnostics) &&
        node_choice(node_get(builder->keys, "multiply-add"), WORDS("usual", "fused", "separate"),
                    &multiply_add, builder->diagnostics);
    *arithmetic = (Arithmetic){precision, multiply_add};
    return sound;
}

// The size of a work-group may come from the Program, which is then fitted to it.
static const Shader *compile(Builder *builder, ShaderRequest *request)
{
    const Workload *workload = builder->workload;
    const Shader *shader =
        shader_compile(workload->shaders, workload->gpu, request, builder->diagnostics);
    if (!shader || shader->program->interface.stage != STAGE_COMPUTE)
        return shader;
    Grid grid = {0};
    if (!read_grid(builder->keys, &shader->program->interface, &grid, builder->diagnostics))
        return NULL;
    request->group_size =
        (uint32_t)fmin((double)grid.local[0] * grid.local[1] * grid.local[2], UINT32_MAX);
    return shader_compile(workload->shaders, workload->gpu, request, builder->diagnostics);
}

static bool build_shader(Builder *builder, Shader *shader)
{
    ShaderRequest request = {0};
    bool sound = read_request(builder, &request.source) && read_wave_options(builder, &request) &&
                 read_arithmetic(builder, &request.arithmetic) &&
                 read_specializations(builder, &request.options);
    const Shader *compiled = sound ? compile(builder, &request) : NULL;
    if (compiled)
        *shader = *compiled;
    return compiled &&
           node_text(node_get(builder->keys, "name"), &shader->name, builder->diagnostics);
}

bool build_shaders(Workload *workload, Diagnostics *diagnostics)
{
    Builder builder = {workload, workload->arena, diagnostics, NULL};
    Shader shader = {0};
    VEC_EACH (plan, &workload->plan->dispatches) {
        bool repeats = builder.keys == plan->keys;
        builder.keys = plan->keys;
        if (!repeats && !build_shader(&builder, &shader))
            return false;
        VEC_PUSH(workload->arena, &workload->dispatches, shader);
    }
    return true;
}

const Program *const *programs_of(Arena *arena, const Workload *workload)
{
    const Program **programs = ARENA_ARRAY(arena, const Program *, workload->dispatches.count);
    for (uint32_t i = 0; i < workload->dispatches.count; i++)
        programs[i] = workload->dispatches.items[i].program;
    return programs;
}

bool list_plan_entry_points(Arena *arena, const Plan *plan, EntryPoints *entry_points,
                            Diagnostics *diagnostics)
{
    Builder builder = {&(Workload){.plan = plan}, arena, diagnostics,
                       plan ? plan->dispatches.items[0].keys : NULL};
    CompileRequest request = {0};
    if (!plan || !read_request(&builder, &request))
        return false;
    const SpirvModule *module =
        find_source_entry_points(arena, &request, entry_points, diagnostics);
    return module ? list_entry_points(arena, module, entry_points, diagnostics)
                  : !first_error(diagnostics);
}
