
#include "cli/command.h"
#include "cli/progress.h"
#include "cli/report/findings.h"
#include "cli/report/profile.h"
#include "cli/report/stats.h"
#include "cli/report/verdict.h"
#include "crosscheck/native/native.h"
#include "launch/data/printing.h"
#include "launch/extracts.h"
#include "launch/fixes/fixes.h"
#include "launch/scalarizing.h"
#include "launch/verdict.h"

typedef struct Job {
    Invocation *invocation;
    Run *run;
    Extracts extracts;
    Verdict verdict;
} Job;

static bool find_extracts(Job *job)
{
    const Workload *workload = job->run->workload;
    if (!is_timed(&workload->simulation) && workload->profile)
        return fail(job->invocation->diagnostics, NOWHERE,
                    "--profile needs timing, which %s leaves out",
                    workload->simulation.fast ? "--fast" : "--no-timing");
    return extracts_find(job->run, &job->extracts, job->invocation->diagnostics);
}

static void flush(Text *text)
{
    fwrite(text_string(text), 1, text->length, stdout);
    text->length = 0;
}

static void print_text(const Job *job)
{
    const Run *run = job->run;
    Text text = {.arena = run->arena};
    if (run->device->printed.length)
        text_add_lines(&text, text_string(&run->device->printed), "");
    flush(&text);
    extracts_print(&job->extracts, stdout);
    report_findings(&text, &run->device->findings, wants_colour(stdout));
    if (run->workload->profile)
        report_profile(&text, run);
    report_stats(&text, run);
    report_verdict(&text, &job->verdict, wants_colour(stdout));
    flush(&text);
}

static json_t *notes_to_json(const Diagnostics *diagnostics)
{
    json_t *notes = json_array();
    VEC_EACH (diagnostic, &diagnostics->list)
        json_array_append_new(notes, report_string(diagnostic->message));
    return notes;
}

static json_t *build_report(const Job *job, json_t *notes)
{
    const Run *run = job->run;
    json_t *report = report_create();
    json_object_set_new(
        report, "compiler",
        report_string(compiler_version(run->arena, VEC_LAST(&run->workload->dispatches).module)));
    json_object_set(report, "notes", notes);
    if (run->device->printed.length)
        json_object_set_new(report, "printed", report_string(text_string(&run->device->printed)));
    report_findings_json(report, &run->device->findings);
    report_stats_json(report, run);
    if (run->workload->profile)
        report_profile_json(report, run);
    report_verdict_json(report, &job->verdict);
    report_add_errors(job->invocation, report);
    return report;
}

// Buffers may hold millions of numbers, too many to build JSON values for.
static void print_json(const Job *job, json_t *notes)
{
    json_t *report = build_report(job, notes);
    putchar('{');
    json_dumpf(report, stdout, JSON_ENSURE_ASCII | JSON_EMBED);
    json_decref(report);
    fputs(", \"buffers\": {", stdout);
    VEC_EACH (extract, &job->extracts.prints) {
        json_t *name = report_string(extract->label);
        fputs(extract == job->extracts.prints.items ? "" : ", ", stdout);
        json_dumpf(name, stdout, JSON_ENSURE_ASCII | JSON_ENCODE_ANY);
        json_decref(name);
        fputs(": ", stdout);
        print_data_json(stdout, extract->data);
    }
    puts("}}");
}

static ExitStatus finish(Job *job, json_t *notes)
{
    Diagnostics *diagnostics = job->invocation->diagnostics;
    bool profile = job->run->device->options.profile = job->run->workload->profile;
    if (!run_with_progress(job->run, diagnostics) ||
        (profile && !estimate_scalarizing(job->run, diagnostics)) ||
        !run_verdict(job->run, &job->verdict, diagnostics))
        return EXIT_UNUSABLE;
    try_fixes(job->run->workload, &job->run->device->findings);
    bool saved = extracts_save(&job->extracts, diagnostics);
    if (job->invocation->json)
        print_json(job, notes);
    else
        print_text(job);
    if (!saved)
        return EXIT_UNUSABLE;
    return device_found_error(job->run->device) || job->verdict.failures.count ? EXIT_FOUND_ERROR
                                                                               : EXIT_CLEAN;
}

static bool choose_occupancy(Invocation *invocation, Run *run)
{
    if (!settings_find(&invocation->own, "native-occupancy"))
        return true;
    const NativeCode *codes = native_compile(invocation->arena, run, invocation->diagnostics);
    return codes && run_take_native_occupancy(run, codes, invocation->diagnostics);
}

static ExitStatus run_file(Invocation *invocation)
{
    Job job = {invocation,
               .run = run_adopt(invocation_load(invocation, 0), invocation->diagnostics)};
    ExitStatus status = EXIT_UNUSABLE;
    if (job.run && find_extracts(&job) && choose_occupancy(invocation, job.run)) {
        json_t *notes = notes_to_json(invocation->diagnostics);
        print_diagnostics(invocation->diagnostics);
        status = finish(&job, notes);
        json_decref(notes);
    }
    run_destroy(job.run);
    return status;
}

const Command run_command = {
    .name = "run",
    .operands = "FILE",
    .summary = "Simulate with timing and all checks; print findings and a summary",
    .examples =
        "wavestep run shader.hlsl\n"
        "wavestep run waterfall-hang --helpers include\n"
        "wavestep run sum.cl --global 256 --arg 'input={fill: iota}' --print result\n"
        "wavestep run lights.frag --target 640x360 --cover full --fast --save target=out.png\n",
    .min_files = 1,
    .max_files = 1,
    .takes_launch_options = true,
    .saves = true,
    .options = (const Option[]){{"native-occupancy", NULL,
                                 "take the register counts from a real AMD compiler: ACO or clang"},
                                {0}},
    .run = run_file,
};
