#include "cli/test/result.h"

#include <string.h>

#include "base/clock.h"
#include "cli/report/findings.h"
#include "cli/report/verdict.h"
#include "launch/fixes/fixes.h"
#include "launch/sweep/sweep.h"
#include "sim/checks/coverage.h"

static const char DEFAULTS_NOTE[] =
    "  This rests on default inputs, and may not happen on real data. A launch file can give it.\n";

typedef struct Tester {
    Arena *arena;
    json_t *result;
    Diagnostics diagnostics;
    bool colour, has_defaults;
} Tester;

typedef struct CoveredFile {
    const char *path;
    LineStates lines;
} CoveredFile;

typedef VEC(CoveredFile) CoveredFiles;

static LineStates *lines_of(Arena *arena, CoveredFiles *files, const char *path)
{
    VEC_EACH (file, files)
        if (strcmp(file->path, path) == 0)
            return &file->lines;
    VEC_PUSH(arena, files, (CoveredFile){.path = path});
    return &VEC_LAST(files).lines;
}

static void add_lines(const Tester *tester, const Device *device)
{
    CoveredFiles files = {0};
    VEC_EACH (stats, &device->stats)
        for (uint32_t i = 0; stats->by_instruction && i < stats->program->source.files.count; i++)
            mark_lines(tester->arena, stats->program, stats, i,
                       lines_of(tester->arena, &files, stats->program->source.files.items[i].path));
    int ran = 0, total = 0;
    VEC_EACH (file, &files)
        VEC_EACH (state, &file->lines)
            ran += *state == LINE_RAN, total += *state != LINE_WITHOUT_CODE;
    if (total)
        json_object_set_new(tester->result, "lines",
                            json_pack("{s:i, s:i}", "ran", ran, "total", total));
}

// A baseline knows a line by this, so it may move or be indented anew.
static json_t *squeezed_line(Arena *arena, const SourceMap *source, Location location)
{
    const char *line = source_line(arena, source, location.file, location.line);
    Text text = {.arena = arena};
    for (char *rest = NULL, *word = strtok_r(arena_string(arena, line ? line : ""), " \t", &rest);
         word; word = strtok_r(NULL, " \t", &rest))
        text_printf(&text, "%s%s", text.length ? " " : "", word);
    return report_string(text_string(&text));
}

static json_t *finding_text(const Tester *tester, const Finding *finding, bool colour)
{
    Text text = {.arena = tester->arena};
    report_finding(&text, finding, colour);
    text_add(&text, tester->has_defaults ? DEFAULTS_NOTE : "");
    return report_string(text_string(&text));
}

static json_t *add_finding(const Tester *tester, const Finding *finding, bool expected)
{
    json_t *object = finding_to_json(finding);
    json_object_update_new(
        object, json_pack("{s:o, s:o, s:o*, s:b, s:b}", "source",
                          squeezed_line(tester->arena, finding->source, finding->location), "text",
                          finding_text(tester, finding, false), "coloured",
                          tester->colour ? finding_text(tester, finding, true) : NULL,
                          "default_inputs", tester->has_defaults, "expected", expected));
    json_array_append_new(json_object_get(tester->result, "findings"), object);
    return object;
}

static bool simulate(void *context, Run *run, Diagnostics *diagnostics)
{
    (void)context;
    return device_wait(run->device, diagnostics);
}

static void add_dependence(const Tester *tester, const Attempt *attempt)
{
    Finding finding = attempt_finding(tester->arena, attempt);
    json_t *object = add_finding(tester, &finding, false);
    json_object_set_new(object, "options", report_string(attempt->options));
}

static void add_sweep(Tester *tester, Workload *workload)
{
    Sweep sweep = {tester->arena, .simulate = simulate};
    if (sweep_workload(&sweep, workload, DEFAULT_ORDERS, &tester->diagnostics))
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            if (sweep_witness(&sweep, axis))
                add_dependence(tester, sweep_witness(&sweep, axis));
    json_object_set_new(tester->result, "untested_loops",
                        json_integer(sweep.search.untested.count));
    sweep_destroy(&sweep);
}

// Takes over the workload, which may be NULL.
static void run_workload(Tester *tester, Workload *workload, bool sweeps)
{
    Run *run = run_adopt(workload, &tester->diagnostics);
    Verdict verdict;
    if (run && device_wait(run->device, &tester->diagnostics) &&
        run_strict_verdict(run, false, &verdict, &tester->diagnostics)) {
        bool expected = node_get(node_get(workload->plan->keys, "expect"), "findings") &&
                        !verdict.failures.count;
        tester->has_defaults = run->has_defaults;
        json_object_set_new(tester->result, "default_inputs", json_boolean(run->has_defaults));
        if (!expected)
            try_fixes(workload, &run->device->findings);
        VEC_EACH (finding, &run->device->findings.list)
            add_finding(tester, *finding, expected);
        report_verdict_json(tester->result, &verdict);
        add_lines(tester, run->device);
        if (sweeps && !device_found_error(run->device))
            add_sweep(tester, workload);
    }
    run_destroy(run);
}

json_t *result_without_run(const TestCase *test, const char *failure)
{
    json_t *result = json_pack("{s:o, s:o, s:[], s:[]}", "name", report_string(test->name), "file",
                               report_string(test->path), "findings", "errors");
    if (test->skipped || failure)
        json_object_update_new(result, json_pack("{s:s, s:o}", "status",
                                                 failure ? "failed" : "skipped", "reason",
                                                 report_string(failure ? failure : test->skipped)));
    return result;
}

static json_t *list_parts(const TestCases *parts)
{
    json_t *list = json_array();
    VEC_EACH (part, parts)
        json_array_append_new(list, part->skipped
                                        ? result_without_run(part, NULL)
                                        : report_string(settings_find(&part->settings, "entry")));
    return list;
}

json_t *run_test_case(Arena *arena, const TestCase *test, bool sweeps, bool colour)
{
    double start = wall_seconds();
    Tester tester = {arena, .diagnostics = {.arena = arena}, .colour = colour};
    TestCases parts = {0};
    if (test->needs_entry && split_test_case(arena, test, &parts, &tester.diagnostics) &&
        (parts.count > 1 || parts.items[0].skipped))
        return list_parts(&parts);
    tester.result = result_without_run(test, NULL);
    if (!first_error(&tester.diagnostics))
        run_workload(&tester, workload_load(test->path, &test->settings, &tester.diagnostics),
                     sweeps);
    json_object_set_new(tester.result, "errors", errors_to_json(&tester.diagnostics));
    json_object_set_new(tester.result, "seconds", json_real(wall_seconds() - start));
    return tester.result;
}

bool is_new(const json_t *finding)
{
    return !json_is_true(json_object_get(finding, "expected")) &&
           !json_is_true(json_object_get(finding, "known"));
}

bool has_status(const json_t *result, const char *status)
{
    return strcmp(text_at(result, "status"), status) == 0;
}

size_t count_status(const json_t *results, const char *status)
{
    size_t count = 0;
    JSON_EACH (result, results)
        count += has_status(result, status);
    return count;
}

const char *describe_problem(Arena *arena, const json_t *problem)
{
    int line = (int)json_integer_value(json_object_get(problem, "line"));
    const char *file = text_at(problem, "file"), *message = text_at(problem, "message");
    return line    ? arena_printf(arena, "%s:%d: %s", file, line, message)
           : *file ? arena_printf(arena, "%s: %s", file, message)
                   : message;
}

static const json_t *first_problem(const json_t *result)
{
    JSON_EACH (error, json_object_get(result, "errors"))
        if (is_new(error))
            return error;
    JSON_EACH (finding, json_object_get(result, "findings"))
        if (is_new(finding) && strcmp(text_at(finding, "severity"), "error") == 0)
            return finding;
    return json_array_get(json_object_get(json_object_get(result, "expect"), "failures"), 0);
}

// One that cannot run, as the baseline knows, has still not passed.
void settle_result(Arena *arena, json_t *result)
{
    if (json_object_get(result, "status"))
        return;
    const json_t *problem = first_problem(result);
    const json_t *known = json_array_get(json_object_get(result, "errors"), 0);
    json_object_set_new(result, "status",
                        json_string(problem ? "failed"
                                    : known ? "skipped"
                                            : "passed"));
    if (problem || known)
        json_object_set_new(
            result, "reason",
            report_string(problem ? describe_problem(arena, problem)
                                  : arena_printf(arena, "cannot run, as the baseline knows: %s",
                                                 text_at(known, "message"))));
}
