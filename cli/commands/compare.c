// wavestep compare: runs several programs, or variants of one, and sets them side by side.
#include <string.h>

#include "base/file.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "cli/report/comparison.h"

enum { MAX_COMPARED_RUNS = 64 };

#define ARGUMENT_PREFIX "arg."

static const Option options[] = {
    {"vary", "NAME=A,B,C",
     "try each value of an option (local=64,8x8), a macro, or an argument (arg.NAME)"},
    {"native", NULL, "add the static counts of a real AMD compiler: ACO or clang"},
    {"native-occupancy", NULL, "the same, and run with as many waves as its registers allow"},
    {0},
};

// One column of the comparison, before it has run.
typedef struct Variant {
    const char *path, *label;
    Settings settings;
    StringList macros; // those that --vary sets
} Variant;

typedef VEC(Variant) Variants;

static bool is_size_option(const char *name)
{
    return !strcmp(name, "local") || !strcmp(name, "global") || !strcmp(name, "groups");
}

static Variant with_value(Arena *arena, const Variant *base, const char *name, char *value)
{
    Variant variant = {.path = base->path};
    const char *assignment = arena_printf(arena, "%s=%s", name, value);
    variant.label =
        *base->label ? arena_printf(arena, "%s %s", base->label, assignment) : assignment;
    VEC_EACH (macro, &base->macros)
        VEC_PUSH(arena, &variant.macros, *macro);
    // Commas already part the values, so sizes are written 8x8.
    for (char *x; is_size_option(name) && (x = strchr(value, 'x'));)
        *x = ',';
    Setting setting = {name, value};
    if (!strncmp(name, ARGUMENT_PREFIX, strlen(ARGUMENT_PREFIX))) {
        setting = (Setting){"arg", assignment + strlen(ARGUMENT_PREFIX)};
    } else if (!name[1] || !option_named(launch_options, name)) {
        setting = (Setting){"D", assignment};
        VEC_PUSH(arena, &variant.macros, name);
    }
    variant.settings = settings_with(arena, &base->settings, setting.name, setting.value);
    return variant;
}

// Replaces each variant by one for each value.
static bool multiply(Invocation *invocation, Variants *variants, const char *vary)
{
    Arena *arena = invocation->arena;
    size_t length = strcspn(vary, "=");
    if (!length || !vary[length] || !vary[length + 1]) {
        fail(invocation->diagnostics, NOWHERE, "--vary needs NAME=A,B,C, not `%s`", vary);
        return add_hint(invocation->diagnostics, "such as wave=32,64 or local=64,8x8 or TILE=8,16");
    }
    const char *name = arena_copy(arena, vary, length);
    Variants product = {0};
    VEC_EACH (base, variants)
        for (const char *at = vary + length; *at++; at += strcspn(at, ",")) {
            if (product.count == MAX_COMPARED_RUNS)
                return fail(invocation->diagnostics, NOWHERE,
                            "--vary makes more than %d runs to compare", MAX_COMPARED_RUNS);
            char *value = arena_copy(arena, at, strcspn(at, ","));
            VEC_PUSH(arena, &product, with_value(arena, base, name, value));
        }
    *variants = product;
    return true;
}

// The file's name alone, where that tells it from the others.
static const char *file_label(const Invocation *invocation, uint32_t file)
{
    const char *const *files = invocation->files.items;
    for (uint32_t i = 0; i < invocation->files.count; i++)
        if (i != file && !strcmp(path_name(files[i]), path_name(files[file])))
            return files[file];
    return invocation->files.count > 1 ? path_name(files[file]) : "";
}

static bool list_variants(Invocation *invocation, Variants *variants)
{
    for (uint32_t i = 0; i < invocation->files.count; i++)
        VEC_PUSH(invocation->arena, variants,
                 (Variant){.path = invocation_path(invocation, i),
                           .label = file_label(invocation, i),
                           .settings = invocation->launch});
    VEC_EACH (setting, &invocation->own)
        if (!strcmp(setting->name, "vary") && !multiply(invocation, variants, setting->value))
            return false;
    if (variants->count > 1)
        return true;
    fail(invocation->diagnostics, NOWHERE, "there is only one run, so nothing to compare");
    return add_hint(invocation->diagnostics, "name a second FILE, or add --vary wave=32,64");
}

static bool source_may_mention(const Workload *workload, const char *word)
{
    VEC_EACH (dispatch, &workload->dispatches)
        VEC_EACH (file, &dispatch->program->source.files)
            if (!file->text || strstr(file->text, word))
                return true;
    return false;
}

// A mistyped name would otherwise pass for a macro, and give a row of equal runs.
static bool check_macros(const Variant *variant, const Workload *workload, Diagnostics *diagnostics)
{
    VEC_EACH (macro, &variant->macros) {
        if (source_may_mention(workload, *macro))
            continue;
        StringList names = {0};
        for (const Option *option = launch_options; option->name; option++)
            VEC_PUSH(diagnostics->arena, &names, option->name);
        const char *closest = closest_word(*macro, names.items, names.count);
        fail(diagnostics, (Place){.file = variant->path},
             "--vary: `%s` is neither an option nor a word in the source", *macro);
        return closest && add_hint(diagnostics, "did you mean `%s`?", closest);
    }
    return true;
}

// Of several dispatches, the last one's code is shown.
static bool compile_natively(Invocation *invocation, Run *run, const NativeCode **shown)
{
    bool takes_occupancy = settings_find(&invocation->own, "native-occupancy");
    if (!takes_occupancy && !settings_find(&invocation->own, "native"))
        return true;
    const NativeCode *codes = native_compile(invocation->arena, run, invocation->diagnostics);
    *shown = codes ? &codes[run->workload->dispatches.count - 1] : NULL;
    return codes &&
           (!takes_occupancy || run_take_native_occupancy(run, codes, invocation->diagnostics));
}

static Run *run_variant(Invocation *invocation, const Variant *variant, const NativeCode **native)
{
    Diagnostics *diagnostics = invocation->diagnostics;
    Run *run =
        run_adopt(workload_load(variant->path, &variant->settings, diagnostics), diagnostics);
    if (run && check_macros(variant, run->workload, diagnostics) &&
        compile_natively(invocation, run, native) && run_with_progress(run, diagnostics))
        return run;
    run_destroy(run);
    return NULL;
}

// The notes about defaults are much the same for every run.
static void drop_repeats(Diagnostics *diagnostics)
{
    Diagnostic *list = diagnostics->list.items;
    uint32_t kept = 0;
    VEC_EACH (diagnostic, &diagnostics->list) {
        uint32_t i = 0;
        while (i < kept && strcmp(list[i].message, diagnostic->message) != 0)
            i++;
        if (i == kept)
            list[kept++] = *diagnostic;
    }
    diagnostics->list.count = kept;
}

static ExitStatus report(Invocation *invocation, const ComparedRuns *compared_runs,
                         const NativeCode *const *natives)
{
    bool failed = false;
    VEC_EACH (compared_run, compared_runs) {
        failed |= device_found_error(compared_run->run->device);
        if (compared_run != compared_runs->items)
            compare_outputs(invocation->arena, compared_runs->items, compared_run);
    }
    print_diagnostics(invocation->diagnostics);
    if (invocation->json) {
        json_t *json = report_create();
        report_comparison_json(json, compared_runs, natives);
        report_print(invocation, json);
    } else {
        Text text = {.arena = invocation->arena};
        report_comparison(&text, compared_runs, natives);
        fputs(text_string(&text), stdout);
    }
    return failed || !outputs_agree(compared_runs) ? EXIT_FOUND_ERROR : EXIT_CLEAN;
}

static ExitStatus run_compare(Invocation *invocation)
{
    Variants variants = {0};
    if (!list_variants(invocation, &variants))
        return EXIT_UNUSABLE;
    ComparedRuns compared_runs = {0};
    const NativeCode **natives = ARENA_ARRAY(invocation->arena, const NativeCode *, variants.count);
    VEC_EACH (variant, &variants) {
        Run *run = run_variant(invocation, variant, &natives[compared_runs.count]);
        if (!run) {
            diagnose(invocation->diagnostics, SEVERITY_NOTE, NOWHERE, "while running %s",
                     variant->label);
            break;
        }
        VEC_PUSH(invocation->arena, &compared_runs,
                 (ComparedRun){.label = variant->label, .run = run});
    }
    drop_repeats(invocation->diagnostics);
    ExitStatus status = compared_runs.count == variants.count
                            ? report(invocation, &compared_runs, *natives ? natives : NULL)
                            : EXIT_UNUSABLE;
    VEC_EACH (compared_run, &compared_runs)
        run_destroy(compared_run->run);
    return status;
}

const Command compare_command = {
    .name = "compare",
    .operands = "FILE [FILE...]",
    .summary = "Set outputs and costs side by side",
    .examples = "wavestep compare plain.yaml scalarized.yaml\n"
                "wavestep compare reduce.cl --global 4096 --vary local=64,128,256\n"
                "wavestep compare blur.hlsl --vary wave=32,64 --vary TILE=8,16\n",
    .min_files = 1,
    .max_files = MAX_COMPARED_RUNS,
    .takes_launch_options = true,
    .options = options,
    .run = run_compare,
};
