#include "launch/sweep/sweep.h"

#include <inttypes.h>

#include "launch/file/layers.h"
#include "launch/fixes/fixes.h"
#include "launch/sweep/search.h"
#include "launch/template.h"

enum { OTHER_INPUTS = 3 };

// As many groups as a small integrated GPU holds.
#define FEW_GROUPS 8

// Sixteen bits always round differently. This is two steps of an 8-bit colour, or 16 roundings.
static const Tolerance reduced_tolerance = {.absolute = 1.0 / 128, .relative = 1.0 / 64};

const AxisWords sweep_axes[AXIS_COUNT] = {
    [AXIS_WAVE_SIZE] =
        {"wave-size", "the wave size",
         "Use the wave's size instead of a constant, and all words of a ballot; or fix the size "
         "with `[WaveSize]` or a required subgroup size."},
    [AXIS_HELPER_RULE] =
        {"helper-rule", "the helper rule",
         "Keep helper lanes out of the wave operation yourself, or ask for them to take part."},
    [AXIS_ORDER] =
        {"scheduling-order", "the scheduling order",
         "That is as it should be for a list that is filled in any order. Otherwise combine values "
         "in a way that does not depend on who comes first."},
    [AXIS_SCHEDULING] =
        {"scheduling", "whether a wave's threads are independent",
         "Let no lane wait for another of its wave, and call a wave's functions from one place."},
    [AXIS_LANE_LAYOUT] =
        {"lane-layout", "how a 2-D group lies in lanes",
         "Work out positions from the wave's and the lane's own numbers, or use a 1-D group."},
    [AXIS_ATOMIC_ORDER] =
        {"atomic-order", "the order of lanes within an atomic",
         "That is as it should be for a list that is filled in any order. Otherwise "
         "take places from a prefix sum."},
    [AXIS_GROUP_ORDER] =
        {"group-order", "the order in which groups start",
         "Number the groups with an atomic counter as they start, or do not let one "
         "rely on another."},
    [AXIS_PRECISION] = {"precision", "the precision of `mediump` and `min16float`",
                        "Use `highp` or `float` where 16 bits are too few: they end at 65,504, and "
                        "keep three digits."},
    [AXIS_MULTIPLY_ADD] =
        {"multiply-add", "whether a multiply-add rounds once or twice",
         "Mark the value `precise`, or call OpenCL's `fma`; or do not rely on the last bit."},
    [AXIS_COVER] = {"cover", "the triangle's shape", NULL},
    [AXIS_INPUT] = {"input", "the input", NULL},
};

typedef struct Sweeper {
    Sweep *sweep;
    Run *first;
    uint32_t skipped; // a bit for each axis
    Sizes waves;
    uint32_t budget;
} Sweeper;

static bool is_stuck(const Findings *findings)
{
    return findings_find(findings, FINDING_HANG) || findings_find(findings, FINDING_STEP_LIMIT);
}

static bool has_error(const Findings *findings, FindingKind kind)
{
    VEC_EACH (finding, &findings->list)
        if ((*finding)->kind == kind && (*finding)->severity == SEVERITY_ERROR)
            return true;
    return false;
}

// A hang comes before any other.
static const Finding *error_missing_from(const Findings *findings, const Findings *others)
{
    const Finding *found = NULL;
    VEC_EACH (finding, &findings->list)
        if ((*finding)->severity == SEVERITY_ERROR && !has_error(others, (*finding)->kind) &&
            (!found || (*finding)->kind < found->kind))
            found = *finding;
    return found;
}

// What a run that hung has written so far means nothing.
static void compare_with_first(const Sweeper *sweeper, Attempt *attempt, Run *run)
{
    const Findings *first = &sweeper->first->device->findings;
    attempt->new_error = error_missing_from(&attempt->findings, first);
    if (attempt->axis >= AXIS_COVER)
        return;
    attempt->lost_error =
        error_missing_from(&sweeper->sweep->attempts.items[0].findings, &run->device->findings);
    if (is_stuck(first) || is_stuck(&run->device->findings))
        return;
    attempt->compared = true;
    ComparedRun other = {.run = run};
    Tolerance tolerance = comparison_tolerance(run->workload);
    if (attempt->axis == AXIS_PRECISION && !run->workload->has_tolerance)
        tolerance = reduced_tolerance;
    compare_outputs_within(sweeper->sweep->arena, &(ComparedRun){.run = sweeper->first}, &other,
                           tolerance);
    VEC_EACH (pair, &other.outputs) {
        attempt->rounding = MAX(attempt->rounding, pair->difference.max_absolute);
        if (!attempt->output.name && !data_agree(&pair->difference))
            attempt->output =
                (OutputPair){arena_string(sweeper->sweep->arena, pair->name), pair->difference};
    }
}

static Run *run_attempt(const Sweep *sweep, Attempt *attempt, Diagnostics *diagnostics)
{
    Run *run = attempt->workload ? run_create(attempt->workload, diagnostics) : NULL;
    if (!run || !sweep->simulate(sweep->context, run, diagnostics)) {
        run_destroy(run);
        return NULL;
    }
    attempt->findings.arena = sweep->arena;
    findings_append(&attempt->findings, &run->device->findings, NO_INDEX);
    return run;
}

bool attempt_matters(const Attempt *attempt)
{
    if (attempt->axis >= AXIS_COVER)
        return attempt->new_error && attempt->new_error->kind == FINDING_HANG;
    return attempt->new_error || attempt->lost_error || attempt->output.name;
}

Place attempt_place(const Attempt *attempt)
{
    const Finding *error = attempt->new_error ? attempt->new_error : attempt->lost_error;
    const FirstDifference *first_difference = &attempt->first_difference;
    return first_difference->program
               ? source_place(&first_difference->program->source, first_difference->location)
           : error ? finding_place(error)
                   : NOWHERE;
}

Finding attempt_finding(Arena *arena, const Attempt *attempt)
{
    const FirstDifference *difference = &attempt->first_difference;
    const Program *program =
        difference->program ? difference->program : attempt->workload->dispatches.items[0].program;
    Finding finding = {
        .kind = FINDING_NOT_PORTABLE,
        .severity = SEVERITY_ERROR,
        .source = &program->source,
        .wave_size = program->wave_size,
        .location = difference->location,
        .wave = NO_WAVE,
        .count = 1,
        .message = arena_printf(arena, "the result depends on %s", sweep_axes[attempt->axis].words),
        .hint = sweep_axes[attempt->axis].hint};
    if (attempt->new_error)
        finding = *attempt->new_error;
    else if (difference->program)
        VEC_PUSH(arena, &finding.labels, (Label){difference->location, difference->what});
    finding.message = arena_printf(arena, "with %s, %s", attempt->options, finding.message);
    return finding;
}

bool sweep_fails(const Sweep *sweep)
{
    bool fails = findings_count(&sweep->attempts.items[0].findings, SEVERITY_ERROR);
    VEC_EACH (attempt, &sweep->attempts)
        fails |= attempt_matters(attempt);
    return fails;
}

const Attempt *sweep_witness(const Sweep *sweep, Axis axis)
{
    VEC_EACH (attempt, &sweep->attempts)
        if (attempt->axis == axis && attempt_matters(attempt))
            return attempt;
    return NULL;
}

const char *attempt_launch_file(Arena *arena, const Attempt *attempt, const char *folder)
{
    const Workload *workload = attempt->workload;
    const Node *keys =
        layer_of_settings(arena, &workload->settings, &(Diagnostics){.arena = arena});
    Text text = {.arena = arena};
    write_variant_file(&text, workload->path, keys, folder);
    return text_string(&text);
}

static const char *spell_options(Arena *arena, const Settings *settings)
{
    Text text = {.arena = arena};
    VEC_EACH (setting, settings) {
        text_printf(&text, "%s--%s ", text.length ? " " : "", setting->name);
        text_add_shell_word(&text, setting->value);
    }
    return text_string(&text);
}

static bool has_same_programs(const Workload *a, const Workload *b)
{
    for (uint32_t i = 0; i < a->dispatches.count; i++)
        if (a->dispatches.items[i].program != b->dispatches.items[i].program)
            return false;
    return true;
}

static void try_settings(const Sweeper *sweeper, Axis axis, Settings settings)
{
    if (sweeper->skipped >> axis & 1)
        return;
    Sweep *sweep = sweeper->sweep;
    Diagnostics said = {.arena = sweep->arena};
    Attempt attempt = {axis, spell_options(sweep->arena, &settings),
                       .workload = workload_vary(sweeper->first->workload, &settings, &said)};
    if ((axis == AXIS_PRECISION || axis == AXIS_MULTIPLY_ADD) && attempt.workload &&
        has_same_programs(attempt.workload, sweeper->first->workload)) {
        workload_destroy(attempt.workload);
        return;
    }
    Run *run = run_attempt(sweep, &attempt, &said);
    if (run)
        compare_with_first(sweeper, &attempt, run);
    else
        attempt.refusal = first_error(&said) ? first_error(&said)->message : "it was stopped";
    run_destroy(run);
    if (attempt.output.name && !sweep_witness(sweep, axis))
        attempt.first_difference = find_first_difference(sweep, &attempt);
    if (attempt.new_error && !sweep_witness(sweep, axis))
        try_fixes(attempt.workload, &attempt.findings);
    VEC_PUSH(sweep->arena, &sweep->attempts, attempt);
}

static void try_setting(const Sweeper *sweeper, Axis axis, const Settings *also, const char *name,
                        const char *value)
{
    try_settings(sweeper, axis, settings_with(sweeper->sweep->arena, also, name, value));
}

static const char *number_text(const Sweeper *sweeper, uint64_t number)
{
    return arena_printf(sweeper->sweep->arena, "%" PRIu64, number);
}

static void try_numbers(const Sweeper *sweeper, Axis axis, const char *name, uint64_t after,
                        uint32_t count)
{
    for (uint32_t i = 1; i <= count; i++)
        try_setting(sweeper, axis, NULL, name, number_text(sweeper, after + i));
}

static bool allows_wave_size(const Workload *workload, uint32_t size)
{
    bool is_new = false;
    VEC_EACH (dispatch, &workload->dispatches) {
        const SpirvModule *module = dispatch->module;
        if (size < module->min_wave_size || (module->max_wave_size && size > module->max_wave_size))
            return false;
        is_new |= dispatch->program->wave_size != size;
    }
    return is_new;
}

// What there is to vary, in any dispatch.
typedef struct Traits {
    const Program *pixel_shader;
    bool has_tiles, has_atomics;
    uint64_t most_groups;
} Traits;

static Traits traits_of(const Device *device)
{
    Traits traits = {0};
    VEC_EACH (dispatch, &device->queue) {
        const Program *program = dispatch->program;
        const Grid *grid = &dispatch->grid;
        VEC_EACH (inst, &program->code)
            traits.has_atomics |= inst->opcode == OP_ATOMIC || inst->opcode == OP_IMAGE_ATOMIC;
        if (program->interface.stage == STAGE_PIXEL) {
            traits.pixel_shader = traits.pixel_shader ? traits.pixel_shader : program;
            continue;
        }
        uint64_t groups = 1;
        for (int axis = 0; axis < 3; axis++)
            groups *= divide_up(grid->global[axis], grid->local[axis]);
        traits.most_groups = MAX(traits.most_groups, groups);
        traits.has_tiles |=
            (grid->local[0] | grid->local[1]) % 2 == 0 && !program->interface.has_quads;
    }
    return traits;
}

static const char *other_order(bool descends)
{
    return descends ? "ascending" : "descending";
}

static bool may_split_waves(const Workload *workload)
{
    VEC_EACH (dispatch, &workload->dispatches)
        if (dispatch->program->fragments.at_loops)
            return true;
    return false;
}

static void try_machines(const Sweeper *sweeper, const Traits *traits)
{
    static const char *const layouts[] = {"rows", "quads", "z-order"};
    const Variation *given = &sweeper->first->workload->simulation.variation;
    for (LaneLayout layout = 0; traits->has_tiles && layout < COUNT_OF(layouts); layout++)
        if (layout != given->layout)
            try_setting(sweeper, AXIS_LANE_LAYOUT, NULL, "lane-layout", layouts[layout]);
    const Workload *workload = sweeper->first->workload;
    if (may_split_waves(workload))
        try_setting(sweeper, AXIS_SCHEDULING, NULL, "scheduling",
                    workload->gpu->independent_threads ? "lockstep" : "independent");
    if (traits->has_atomics)
        try_setting(sweeper, AXIS_ATOMIC_ORDER, NULL, "atomic-order",
                    other_order(given->atomics_descend));
    Settings order = settings_with(sweeper->sweep->arena, NULL, "group-order",
                                   other_order(given->groups_descend));
    if (traits->most_groups > 1)
        try_settings(sweeper, AXIS_GROUP_ORDER, order);
    if (traits->most_groups > FEW_GROUPS && !given->resident_groups)
        try_setting(sweeper, AXIS_GROUP_ORDER, &order, "resident-groups",
                    number_text(sweeper, FEW_GROUPS));
    try_setting(sweeper, AXIS_PRECISION, NULL, "precision", "reduced");
    try_setting(sweeper, AXIS_MULTIPLY_ADD, NULL, "multiply-add", "fused");
    try_setting(sweeper, AXIS_MULTIPLY_ADD, NULL, "multiply-add", "separate");
}

// Returns the settings under which helpers are most likely to hang a loop: where they are excluded.
static Settings try_helper_rule(const Sweeper *sweeper, const Program *program)
{
    VEC_EACH (dispatch, &sweeper->first->workload->dispatches)
        if (dispatch->program == program && dispatch->module->waves_include_helpers)
            return (Settings){0};
    bool excludes = program->helpers == HELPERS_EXCLUDE;
    Settings other =
        settings_with(sweeper->sweep->arena, NULL, "helpers", excludes ? "include" : "exclude");
    try_settings(sweeper, AXIS_HELPER_RULE, other);
    return excludes || sweeper->skipped >> AXIS_HELPER_RULE & 1 ? (Settings){0} : other;
}

static void try_inputs(const Sweeper *sweeper, const Traits *traits, const Settings *rule)
{
    Sweep *sweep = sweeper->sweep;
    for (const char *const *cover = WORDS("triangle", "full", "thin", "small");
         traits->pixel_shader && *cover; cover++)
        try_setting(sweeper, AXIS_COVER, rule, "cover", *cover);
    try_numbers(sweeper, AXIS_INPUT, "data-seed", 0, OTHER_INPUTS);
    VEC_EACH (attempt, &sweep->attempts)
        if (is_stuck(&attempt->findings))
            return;
    Settings found = {0}, all = *rule;
    if (sweeper->skipped >> AXIS_INPUT & 1 ||
        !search_for_hang(sweep, rule, sweeper->budget, &found))
        return;
    VEC_EACH (setting, &found)
        all = settings_with(sweep->arena, &all, setting->name, setting->value);
    try_settings(sweeper, AXIS_INPUT, all);
}

static bool read_limits(Sweeper *sweeper, const Node *keys, Diagnostics *diagnostics)
{
    const char *names[AXIS_COUNT + 1] = {0};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        names[axis] = sweep_axes[axis].key;
    const Node *skips = node_get(keys, "sweep-skip"), *waves = node_get(keys, "sweep-waves");
    for (uint32_t i = 0, axis = 0; i < node_count(skips); i++) {
        if (!node_choice(node_at(skips, i), names, &axis, diagnostics))
            return false;
        sweeper->skipped |= 1U << axis;
    }
    if (!node_sizes(waves, 1, 4, 1, &sweeper->waves, diagnostics))
        return false;
    for (uint32_t i = 0; i < sweeper->waves.count; i++)
        if (!is_one_of(number_text(sweeper, sweeper->waves.values[i]),
                       WORDS("4", "8", "16", "32", "64")))
            return node_fail(waves, "sizes among 4, 8, 16, 32 and 64", diagnostics);
    return node_uint(node_get(keys, "sweep-budget"), 0, UINT32_MAX, &sweeper->budget, diagnostics);
}

bool sweep_workload(Sweep *sweep, Workload *workload, uint32_t orders, Diagnostics *diagnostics)
{
    VEC_PUSH(sweep->arena, &sweep->attempts, (Attempt){.options = "", .workload = workload});
    if (workload->simulation.fast) {
        fail(diagnostics, NOWHERE, "a sweep needs the timed scheduler, which `fast` turns off");
        return add_hint(diagnostics, "leave it out; a smaller launch makes the sweep quicker");
    }
    Sweeper sweeper = {sweep, .waves = {4, {32, 64, 16, 8}}, .budget = SEARCH_RUNS};
    if (!read_limits(&sweeper, workload->plan->keys, diagnostics) ||
        !(sweeper.first = run_attempt(sweep, sweep->attempts.items, diagnostics)))
        return false;
    try_fixes(workload, &sweep->attempts.items[0].findings);
    Traits traits = traits_of(sweeper.first->device);
    for (uint32_t i = 0; i < sweeper.waves.count; i++)
        if (allows_wave_size(workload, sweeper.waves.values[i]))
            try_setting(&sweeper, AXIS_WAVE_SIZE, NULL, "wave",
                        number_text(&sweeper, sweeper.waves.values[i]));
    try_numbers(&sweeper, AXIS_ORDER, "seed", workload->simulation.seed, orders);
    try_machines(&sweeper, &traits);
    Settings rule =
        traits.pixel_shader ? try_helper_rule(&sweeper, traits.pixel_shader) : (Settings){0};
    try_inputs(&sweeper, &traits, &rule);
    run_destroy(sweeper.first);
    return true;
}

void sweep_destroy(Sweep *sweep)
{
    while (sweep->attempts.count > 1)
        workload_destroy(sweep->attempts.items[--sweep->attempts.count].workload);
}
