#include "launch/file/plan.h"

#include <string.h>

#include "base/file.h"
#include "launch/file/layers.h"

enum { MAX_EXTENDS = 8 };

typedef struct Planner {
    Arena *arena;
    Diagnostics *diagnostics;
    Plan *plan;
    Node *file, *overrides;
    Confinement *confinement; // NULL for a trusted file
} Planner;

bool is_launch_path(const char *path)
{
    return path_has_extension(path, ".yaml") || path_has_extension(path, ".yml");
}

static bool check_version(const Node *version, Diagnostics *diagnostics)
{
    return !version || strcmp(version->text, "1") == 0 ||
           node_fail(version, "1, the only version that this wavestep reads", diagnostics);
}

static Node *read_layers(Planner *planner, const char *path, Place named_at)
{
    Arena *arena = planner->arena;
    Diagnostics *diagnostics = planner->diagnostics;
    if (planner->plan->files.count > MAX_EXTENDS) {
        fail(diagnostics, named_at, "`extends` goes round in a circle, or more than %d files deep",
             MAX_EXTENDS);
        return NULL;
    }
    VEC_PUSH(arena, &planner->plan->files, path);
    const Node *root = document_read_confined(arena, path, planner->confinement, diagnostics);
    if (!root || !check_version(node_get(root, "version"), diagnostics))
        return NULL;
    Node *layer = layer_of_map(arena, root, false, diagnostics);
    const Node *extends = node_get(layer, "extends");
    if (!extends)
        return layer;
    Node *base = node_path(arena, extends, &path, diagnostics)
                     ? read_layers(planner, path, extends->place)
                     : NULL;
    if (!base)
        return NULL;
    // What the other file teaches and expects is about its own program.
    node_remove(base, "lesson");
    node_remove(base, "expect");
    node_remove(base, "exercise");
    return layer_over(arena, base, layer);
}

static bool add_dispatch(Planner *planner, const Node *keys, const Node *args,
                         const Node *more_args)
{
    Arena *arena = planner->arena;
    if (planner->plan->dispatches.count == MAX_DISPATCHES)
        return fail(planner->diagnostics, keys->place, "there are more than %d passes",
                    MAX_DISPATCHES);
    if (!node_map(more_args, NULL, planner->diagnostics))
        return false;
    Node *own = node_copy(arena, args);
    EACH_CHILD (child, more_args)
        node_put(arena, own, child);
    // The command line wins, but a pass's wiring stays.
    const Node *given = node_get(planner->overrides, "args");
    EACH_CHILD (child, given)
        if (!node_get(node_get(own, child->key), "use"))
            node_remove(own, child->key);
    VEC_PUSH(arena, &planner->plan->dispatches, (DispatchKeys){keys, own});
    return true;
}

static bool add_dispatches(Planner *planner, const Node *dispatch, const Node *program)
{
    Arena *arena = planner->arena;
    Node *keys = layer_over(arena, layer_over(arena, planner->file, dispatch), planner->overrides);
    if (program)
        node_put(arena, keys, program);
    if (!node_get(keys, "program")) {
        fail(planner->diagnostics, dispatch->place, "`program` is missing");
        return add_hint(planner->diagnostics, "name the shader, as in `program: blur.hlsl`");
    }
    const Node *each = node_get(dispatch, "each");
    uint32_t repeat = 1, rounds = MAX(node_count(each), 1);
    if (!node_uint(node_get(dispatch, "repeat"), 1, MAX_DISPATCHES, &repeat, planner->diagnostics))
        return false;
    for (uint64_t i = 0; i < (uint64_t)repeat * rounds; i++)
        if (!add_dispatch(planner, keys, node_get(dispatch, "args"),
                          node_count(each) ? node_at(each, i % rounds) : NULL))
            return false;
    return true;
}

// --program stands in for the file's own `program`, or if there is none, for the last pass's.
static bool lay_out_dispatches(Planner *planner)
{
    Arena *arena = planner->arena;
    const Node *program = node_get(planner->overrides, "program");
    const Node *dispatches = node_get(planner->file, "passes");
    bool has_main_program = node_get(planner->file, "program");
    planner->plan->program_replaced = program != NULL;
    planner->plan->keys = layer_over(arena, planner->file, planner->overrides);
    node_remove(planner->overrides, "program");
    if (!dispatches) {
        Node *only = node_copy(arena, planner->file);
        only->children.count = 0;
        return add_dispatches(planner, only, program);
    }
    if (dispatches->kind != NODE_LIST || !dispatches->children.count)
        return node_fail(dispatches, "a list of passes", planner->diagnostics);
    for (uint32_t i = 0; i < node_count(dispatches); i++) {
        const Node *dispatch =
            layer_of_map(arena, node_at(dispatches, i), true, planner->diagnostics);
        bool is_main =
            has_main_program ? !node_get(dispatch, "program") : i + 1 == node_count(dispatches);
        if (!dispatch || !add_dispatches(planner, dispatch, is_main ? program : NULL))
            return false;
    }
    return true;
}

// The folders are those that the user named: FILE's, --program's and those of -I.
static Confinement *confine(const Planner *planner)
{
    Arena *arena = planner->arena;
    const Node *program = node_get(planner->overrides, "program");
    const Node *includes = node_get(planner->overrides, "include");
    Confinement *confinement = ARENA_NEW(arena, Confinement);
    confinement->is_limited = true;
    VEC_PUSH(arena, &confinement->folders, path_folder(arena, planner->plan->path));
    if (program)
        VEC_PUSH(arena, &confinement->folders, path_folder(arena, program->text));
    for (uint32_t i = 0; i < node_count(includes); i++)
        VEC_PUSH(arena, &confinement->folders, node_at(includes, i)->text);
    return confinement;
}

static bool read_file(Planner *planner, const Node *untrusted)
{
    const char *path = planner->plan->path;
    bool is_untrusted = false;
    if (!node_bool(untrusted, &is_untrusted, planner->diagnostics))
        return false;
    planner->plan->confinement = planner->confinement = is_untrusted ? confine(planner) : NULL;
    planner->plan->files.count = 0;
    if (!is_launch_path(path)) {
        node_put(planner->arena, planner->file,
                 node_scalar(planner->arena, planner->file, "program", path));
        return true;
    }
    if (!(planner->file = read_layers(planner, path, NOWHERE)))
        return false;
    const Node *own_key = node_get(planner->file, "untrusted");
    return untrusted || !own_key || read_file(planner, own_key);
}

// The combination lies above the file and its passes, and under the command line.
static bool apply_matrix(Planner *planner)
{
    Arena *arena = planner->arena;
    Combination *combination = &planner->plan->combination;
    const Node *all = layer_over(arena, planner->file, planner->overrides);
    if (!read_combination(arena, node_get(all, "matrix"), node_get(all, "combination"), combination,
                          planner->diagnostics))
        return false;
    const Node *layer = layer_of_map(arena, combination->keys, false, planner->diagnostics);
    if (layer)
        planner->overrides = layer_over(arena, layer, planner->overrides);
    return layer != NULL;
}

// An exercise's own args are those that students see. With a seed, it takes its fresh ones.
static void take_fresh_args(Planner *planner, const Node *args)
{
    if (!args || !node_get(planner->overrides, "data-seed"))
        return;
    Node *layer = node_copy(planner->arena, NULL);
    node_put(planner->arena, layer, args);
    planner->overrides = layer_over(planner->arena, layer, planner->overrides);
}

static bool read_exercise(Planner *planner)
{
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const Node *exercise = node_get(planner->file, "exercise");
    if (!node_map(exercise, WORDS("task", "solution", "args", "any-order", "cost"),
                  planner->diagnostics) ||
        !node_map(node_get(exercise, "args"), NULL, planner->diagnostics) ||
        !node_path(arena, node_get(exercise, "solution"), &plan->solution, planner->diagnostics))
        return false;
    if (!plan->solution)
        return !exercise || node_fail(exercise, "a `solution`", planner->diagnostics);
    Confinement *confinement = ARENA_NEW(arena, Confinement);
    if (planner->confinement)
        *confinement = *planner->confinement;
    VEC_PUSH(arena, &confinement->hidden, plan->solution);
    plan->confinement = confinement;
    take_fresh_args(planner, node_get(exercise, "args"));
    return true;
}

const Plan *plan_read(Arena *arena, const char *path, const Settings *settings,
                      Diagnostics *diagnostics)
{
    Planner planner = {arena, diagnostics, ARENA_NEW(arena, Plan), .file = node_copy(arena, NULL),
                       .overrides = layer_of_settings(arena, settings, diagnostics)};
    planner.plan->path = path;
    if (!planner.overrides)
        return NULL;
    planner.plan->deviation = layer_deviation(planner.overrides);
    return read_file(&planner, node_get(planner.overrides, "untrusted")) &&
                   apply_matrix(&planner) && read_exercise(&planner) && lay_out_dispatches(&planner)
               ? planner.plan
               : NULL;
}

static void announce(const Node *node, const char *deed, Diagnostics *diagnostics)
{
    if (node && node->place.line)
        diagnose(diagnostics, SEVERITY_NOTE, node->place, "this launch file %s %s", deed,
                 node->text);
}

void plan_announce(const Plan *plan, bool saves, Diagnostics *diagnostics)
{
    const Node *files = node_get(plan->keys, "save"), *last = NULL;
    VEC_EACH (dispatch, &plan->dispatches) {
        const Node *compiler = node_get(dispatch->keys, "compiler");
        if (compiler && compiler != last)
            announce(last = compiler, "starts the program", diagnostics);
    }
    announce(node_get(node_get(plan->keys, "reference"), "compiler"), "may start the program",
             diagnostics);
    for (uint32_t i = 0; saves && files && i < files->children.count; i++)
        announce(files->children.items[i], "will write the file", diagnostics);
}

const Plan *plan_reference(Arena *arena, const Plan *plan, const Node *grid,
                           Diagnostics *diagnostics)
{
    const Node *reference = node_get(plan->keys, "reference");
    if (!reference) {
        fail(diagnostics, (Place){.file = plan->path}, "there is no `reference:` to compare with");
        return NULL;
    }
    if (reference->kind == NODE_SCALAR) {
        Node *map = node_copy(arena, reference);
        node_put(arena, map, node_scalar(arena, reference, "program", reference->text));
        reference = map;
    }
    Node *own = layer_of_map(arena, reference, false, diagnostics),
         *shared = node_copy(arena, grid);
    static const char *const inherited[] = {"args", "define",    "include",
                                            "gpu",  "tolerance", "data-seed"};
    for (size_t i = 0; i < COUNT_OF(inherited); i++)
        if (node_get(plan->keys, inherited[i]))
            node_put(arena, shared, node_get(plan->keys, inherited[i]));
    if (!own)
        return NULL;
    Planner planner = {arena,
                       diagnostics,
                       ARENA_NEW(arena, Plan),
                       layer_over(arena, shared, own),
                       node_copy(arena, NULL),
                       NULL};
    *planner.plan =
        (Plan){.path = plan->path, .confinement = plan->confinement, .is_reference = true};
    return lay_out_dispatches(&planner) ? planner.plan : NULL;
}
