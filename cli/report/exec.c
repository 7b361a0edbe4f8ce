#include "cli/report/exec.h"

#include <inttypes.h>
#include <string.h>

#include "cli/command.h"
#include "cli/report/findings.h"
#include "cli/report/page.h"
#include "cli/report/stats.h"
#include "cli/report/table.h"
#include "model/words.h"

static Severity severity_of(const Record *record)
{
    return record->finding ? record->finding->severity : record->message.severity;
}

static KernelCosts *costs_of(ExecReport *report, const char *name)
{
    VEC_EACH (kernel, &report->kernels)
        if (strcmp(kernel->name, name) == 0)
            return kernel;
    VEC_PUSH(report->arena, &report->kernels,
             (KernelCosts){arena_string(report->arena, name), .stats.gpu = report->gpu});
    return &VEC_LAST(&report->kernels);
}

static void add_dispatch(ExecReport *report, const Record *record)
{
    KernelCosts *kernel = costs_of(report, record->kernel);
    const Stats *stats = &record->stats;
    if (stats->cycles >= kernel->longest) {
        kernel->longest = stats->cycles;
        kernel->stats.occupancy = stats->occupancy;
        kernel->stats.spilled_vgprs = stats->spilled_vgprs;
        kernel->stats.spilled_sgprs = stats->spilled_sgprs;
    }
    kernel->stats.timed = stats->timed;
    kernel->stats.cycles += stats->cycles;
    kernel->stats.waves += stats->waves;
    counts_add(&kernel->stats.total, &stats->total);
    kernel->dispatches++;
    report->dispatches++;
    report->captures += record->capture != NULL;
}

static Problem *problem_of(const ExecReport *report, const Record *record)
{
    VEC_EACH (problem, &report->problems)
        if (record->key && strcmp(problem->record.key, record->key) == 0)
            return problem;
    return NULL;
}

bool exec_report_is_new(const ExecReport *report, const Record *record)
{
    return record->key && !problem_of(report, record);
}

void exec_report_add(ExecReport *report, const Record *record)
{
    Problem *problem = problem_of(report, record);
    if (record->kind == RECORD_DISPATCH) {
        add_dispatch(report, record);
    } else if (problem) {
        problem->count += !record->dispatch || record->dispatch != problem->latest_dispatch;
        problem->latest_dispatch = record->dispatch;
    } else if (record->key) {
        VEC_PUSH(report->arena, &report->problems, (Problem){*record, 1, record->dispatch});
        report->unusable |= record->unusable;
        report->found_error |= severity_of(record) == SEVERITY_ERROR;
    }
}

void report_problem(Text *out, const Record *record, bool colour)
{
    if (!record->finding) {
        add_diagnostic(out, &record->message, colour);
        return;
    }
    Page page = {out, colour};
    page_line(page, INK_BOLD,
              "wavestep: in dispatch %" PRIu64 ", of kernel `%s`:", record->dispatch,
              record->kernel);
    report_finding(out, record->finding, colour);
    if (record->capture)
        page_printf(page, INK_PLAIN, "  captured as %s", record->capture);
    text_add(out, record->capture ? "\n\n" : "\n");
}

static void add_cell(Table *table, bool known, FigureUnit unit, double value)
{
    table_add(table, known ? figure_text(table->arena, unit, value) : "");
}

static void add_costs(Text *out, const ExecReport *report)
{
    static const char *const titles[] = {"kernel",       "dispatches",   "waves",
                                         "microseconds", "lanes active", "VGPRs",
                                         "LDS",          "waves/SIMD",   "waits for"};
    Table table = {.arena = out->arena, .left_aligned = 1 | 1 << (COUNT_OF(titles) - 1)};
    table_row(&table, NULL);
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        table_add(&table, in_words_of(out->arena, report->language, titles[i]));
    VEC_EACH (kernel, &report->kernels) {
        const Stats *stats = &kernel->stats;
        const Occupancy *occupancy = &stats->occupancy;
        table_row(&table, WORDS(kernel->name));
        add_cell(&table, true, FIGURE_COUNT, (double)kernel->dispatches);
        add_cell(&table, stats->timed, FIGURE_COUNT, (double)stats->waves);
        add_cell(&table, stats->timed, FIGURE_MICROSECONDS,
                 gpu_microseconds(report->gpu, stats->cycles));
        add_cell(&table, stats->timed, FIGURE_SHARE, counts_utilization(&stats->total));
        add_cell(&table, true, FIGURE_COUNT, occupancy->demand.vgprs);
        add_cell(&table, occupancy->lds_bytes, FIGURE_COUNT, (double)occupancy->demand.lds_bytes);
        add_cell(&table, true, FIGURE_COUNT, occupancy->waves_per_simd);
        table_add(&table, stats->timed ? stall_name(counts_worst_stall(&stats->total)) : "");
    }
    table_write(&table, out);
}

static void add_repeats(Page page, const Problem *problem)
{
    const Record *record = &problem->record;
    if (record->finding) {
        Place place = finding_place(record->finding);
        page_printf(page, INK_PLAIN, "  %s at %s:%u: in %" PRIu64 " dispatches of `%s`",
                    finding_kind_name(record->finding->kind), place.file ? place.file : "?",
                    place.line, problem->count, record->kernel);
    } else {
        const char *message = record->message.message;
        page_printf(page, INK_PLAIN, "  %" PRIu64 " times: %.*s", problem->count,
                    (int)strcspn(message, "\n"), message);
    }
    page_end_line(page);
}

void report_exec_summary(Text *out, const ExecReport *report)
{
    uint64_t counts[SEVERITY_ERROR + 1] = {0};
    VEC_EACH (problem, &report->problems)
        counts[severity_of(&problem->record)]++;
    text_add(out, "wavestep: ");
    add_amount(out, report->dispatches, in_words_of(out->arena, report->language, "dispatch"),
               "es");
    text_add(out, " on ");
    text_add_printable(out, report->gpu->name);
    for (int severity = SEVERITY_ERROR; severity > SEVERITY_NOTE; severity--) {
        text_add(out, ", ");
        add_amount(out, counts[severity], severity_name(severity), "s");
    }
    if (report->captures)
        text_printf(out, "; %" PRIu64 " captured", report->captures);
    text_add(out, "\n");
    VEC_EACH (problem, &report->problems)
        if (problem->count > 1 && severity_of(&problem->record) != SEVERITY_NOTE)
            add_repeats((Page){out, false}, problem);
    if (report->kernels.count)
        add_costs(out, report);
}

static json_t *problem_to_json(const Problem *problem)
{
    const Record *record = &problem->record;
    const Diagnostic *message = &record->message;
    if (!record->finding)
        return json_pack("{s:s, s:o, s:i, s:o, s:o, s:I}", "severity",
                         severity_name(message->severity), "file",
                         report_string(message->place.file), "line", (int)message->place.line,
                         "message", report_string(message->message), "hint",
                         report_string(message->hint), "count", (json_int_t)problem->count);
    json_t *finding = finding_to_json(record->finding);
    json_object_update_new(
        finding, json_pack("{s:o, s:I, s:I, s:o}", "kernel", report_string(record->kernel),
                           "dispatch", (json_int_t)record->dispatch, "dispatches",
                           (json_int_t)problem->count, "capture", report_string(record->capture)));
    return finding;
}

json_t *exec_report_to_json(const ExecReport *report)
{
    json_t *findings = json_array(), *messages = json_array(), *kernels = json_array();
    VEC_EACH (problem, &report->problems)
        json_array_append_new(problem->record.finding ? findings : messages,
                              problem_to_json(problem));
    VEC_EACH (kernel, &report->kernels)
        json_array_append_new(kernels,
                              json_pack("{s:o, s:I, s:o}", "name", report_string(kernel->name),
                                        "dispatches", (json_int_t)kernel->dispatches, "stats",
                                        stats_to_json(&kernel->stats)));
    json_t *json = report_create();
    json_object_update_new(json, json_pack("{s:I, s:o, s:o, s:o}", "dispatches",
                                           (json_int_t)report->dispatches, "findings", findings,
                                           "messages", messages, "kernels", kernels));
    return json;
}
