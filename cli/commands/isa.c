#include "cli/command.h"
#include "cli/report/listing.h"
#include "cli/report/native.h"
#include "cli/report/stats.h"

static void list_as_text(Invocation *invocation, const Workload *workload, const Stats *stats,
                         const NativeCode *natives)
{
    Text text = {.arena = invocation->arena};
    Page page = {&text, wants_colour(stdout)};
    for (uint32_t dispatch = 0; dispatch < workload->dispatches.count; dispatch++) {
        if (workload->dispatches.count > 1) {
            text_add(&text, dispatch ? "\n" : "");
            page_line(page, INK_MAGENTA, "Pass %u: %s", dispatch + 1,
                      workload->dispatches.items[dispatch].name);
        }
        report_listing(page, &stats[dispatch]);
        if (natives)
            report_native(page, &stats[dispatch], &natives[dispatch]);
    }
    fputs(text_string(&text), stdout);
}

static json_t *describe_dispatch(json_t *object, Arena *arena, const Stats *stats,
                                 const NativeCode *native)
{
    json_object_set_new(object, "stats", stats_to_json(stats));
    report_listing_json(object, arena, stats->program);
    report_static_json(object, stats);
    if (native)
        report_native_json(object, native);
    return object;
}

// The top level describes the last dispatch, which is the one that a launch file is usually about.
static void list_as_json(Invocation *invocation, const Workload *workload, const Stats *stats,
                         const NativeCode *natives)
{
    uint32_t count = workload->dispatches.count;
    json_t *report = describe_dispatch(report_create(), invocation->arena, &stats[count - 1],
                                       natives ? &natives[count - 1] : NULL);
    if (count > 1) {
        json_t *dispatches = json_array();
        for (uint32_t dispatch = 0; dispatch < count; dispatch++) {
            json_t *named =
                json_pack("{so}", "name", report_string(workload->dispatches.items[dispatch].name));
            json_array_append_new(dispatches,
                                  describe_dispatch(named, invocation->arena, &stats[dispatch],
                                                    natives ? &natives[dispatch] : NULL));
        }
        json_object_set_new(report, "passes", dispatches);
    }
    report_print(invocation, report);
}

// Occupancy needs the launch's group size and LDS. Notes on default inputs are of no interest here.
static bool list_workload(Invocation *invocation, const Workload *workload)
{
    Diagnostics notes = {.arena = invocation->arena};
    Run *run = run_create(workload, &notes);
    bool fits = run != NULL;
    const NativeCode *natives = NULL;
    if (fits && settings_find(&invocation->own, "native"))
        fits = (natives = native_compile(invocation->arena, run, &notes)) != NULL;
    if (fits)
        (invocation->json ? list_as_json : list_as_text)(invocation, workload,
                                                         run->device->stats.items, natives);
    else
        VEC_PUSH(invocation->diagnostics->arena, &invocation->diagnostics->list,
                 *first_error(&notes));
    run_destroy(run);
    return fits;
}

static bool refuse_pass(Invocation *invocation, const IrDump *dump)
{
    Text names = {.arena = invocation->arena};
    VEC_EACH (pass, &dump->passes)
        text_printf(&names, "%s, ", *pass);
    fail(invocation->diagnostics, NOWHERE, "the compiler ran no pass `%s`", dump->after);
    return add_hint(invocation->diagnostics, "--ir takes %sor all", text_string(&names));
}

// Lowers each different shader once more, with the dump switched on.
static bool dump_workload(Invocation *invocation, const Workload *workload, const char *pass)
{
    IrDump dump = {.after = pass, .text = {.arena = invocation->arena}};
    VEC_EACH (shader, &workload->dispatches) {
        FrontendOptions options = shader->options;
        options.dump = &dump;
        bool repeats =
            shader != workload->dispatches.items && shader[-1].program == shader->program;
        if (!repeats && !build_program(invocation->arena, shader->module, &options,
                                       &(Diagnostics){.arena = invocation->arena}))
            return false;
    }
    if (!dump.text.length)
        return refuse_pass(invocation, &dump);
    if (invocation->json) {
        report_print_one(invocation, "ir", report_string(dump.text.chars));
    } else {
        fputs(dump.text.chars, stdout);
    }
    return true;
}

static ExitStatus list(Invocation *invocation)
{
    if (!invocation->files.count) {
        Text text = {.arena = invocation->arena};
        report_opcodes(&text);
        fputs(text_string(&text), stdout);
        return EXIT_CLEAN;
    }
    Workload *workload = invocation_load(invocation, 0);
    const char *pass = settings_find(&invocation->own, "ir");
    bool listed = workload && (pass ? dump_workload(invocation, workload, pass)
                                    : list_workload(invocation, workload));
    workload_destroy(workload);
    return listed ? EXIT_CLEAN : EXIT_UNUSABLE;
}

const Command isa_command = {
    .name = "isa",
    .operands = "[FILE]",
    .summary = "Show source and instructions, and why each value is scalar or vector",
    .examples = "wavestep isa lights.hlsl --native\nwavestep isa lights.hlsl --wave 64 "
                "--json\nwavestep isa "
                "  # the instruction set\n",
    .max_files = 1,
    .takes_launch_options = true,
    .options =
        (const Option[]){
            {"native", NULL, "add the code and counts of a real AMD compiler: ACO or clang"},
            {"ir", "PASS", "show the compiler's intermediate form after this pass, or after `all`"},
            {0}},
    .run = list,
};
