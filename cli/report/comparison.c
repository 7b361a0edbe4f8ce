#include "cli/report/comparison.h"

#include "cli/command.h"
#include "cli/report/findings.h"
#include "cli/report/native.h"
#include "cli/report/stats.h"
#include "cli/report/table.h"

static const char *verdict(const ComparedRun *compared_run)
{
    if (!compared_run->outputs.count)
        return "none shared";
    if (!outputs_agree_with_first(compared_run))
        return "DIFFER";
    VEC_EACH (pair, &compared_run->outputs)
        if (pair->difference.max_absolute > 0)
            return "close";
    return "equal";
}

// Leaves out a figure that is 0 for all.
static void add_figure(Table *table, const Figures *columns, uint32_t count, uint32_t index)
{
    bool any = false;
    for (uint32_t i = 0; i < count; i++)
        any |= index < columns[i].count && columns[i].items[index].value != 0;
    if (!any)
        return;
    table_row(table, WORDS(columns[0].items[index].label));
    for (uint32_t i = 0; i < count; i++) {
        const Figure *figure = index < columns[i].count ? &columns[i].items[index] : NULL;
        table_add(table, figure ? figure_text(table->arena, figure->unit, figure->value) : "");
    }
}

static void add_costs(Table *table, const ComparedRuns *compared_runs)
{
    Arena *arena = table->arena;
    Stats *stats = ARENA_ARRAY(arena, Stats, compared_runs->count);
    Figures *columns = ARENA_ARRAY(arena, Figures, compared_runs->count);
    for (uint32_t i = 0; i < compared_runs->count; i++) {
        stats[i] = device_stats(compared_runs->items[i].run->device);
        columns[i] = stats_figures(arena, &stats[i]);
    }
    for (uint32_t index = 0; index < columns[0].count; index++)
        add_figure(table, columns, compared_runs->count, index);
    if (!stats[0].cycles)
        return;
    table_row(table, WORDS("relative to the first"));
    for (uint32_t i = 0; i < compared_runs->count; i++)
        table_add(table,
                  arena_printf(arena, "%.2fx", (double)stats[i].cycles / (double)stats[0].cycles));
}

static void report_trouble(Text *out, const ComparedRun *first, const ComparedRun *compared_run)
{
    VEC_EACH (pair, &compared_run->outputs)
        if (!data_agree(&pair->difference)) {
            text_add_printable(out, describe_difference(out->arena, first, compared_run, pair));
            text_add(out, "\n");
        }
    VEC_EACH (entry, &compared_run->run->device->findings.list) {
        const Finding *finding = *entry;
        if (finding->severity == SEVERITY_NOTE)
            continue;
        Place place = finding_place(finding);
        text_add_printable(out, arena_printf(out->arena, "%s:%u: %s: %s (in %s)",
                                             place.file ? place.file : compared_run->label,
                                             place.line, severity_name(finding->severity),
                                             finding->message, compared_run->label));
        text_add(out, "\n");
    }
}

void report_comparison(Text *out, const ComparedRuns *compared_runs,
                       const NativeCode *const *natives)
{
    Table table = table_with(out->arena, WORDS("<"));
    VEC_EACH (compared_run, compared_runs)
        table_add(&table, compared_run->label);
    add_costs(&table, compared_runs);
    table_row(&table, WORDS("outputs"));
    VEC_EACH (compared_run, compared_runs)
        table_add(&table, compared_run == compared_runs->items ? "" : verdict(compared_run));
    if (natives)
        add_native_rows(&table, natives, compared_runs->count);
    table_write(&table, out);

    Text trouble = {.arena = out->arena};
    VEC_EACH (compared_run, compared_runs)
        report_trouble(&trouble, compared_runs->items, compared_run);
    text_printf(out, "%s%s", trouble.length ? "\n" : "", text_string(&trouble));
}

static json_t *outputs_to_json(const ComparedRun *compared_run)
{
    json_t *outputs = json_array();
    VEC_EACH (pair, &compared_run->outputs)
        json_array_append_new(outputs,
                              json_pack("{s:o,s:b,s:I}", "name", report_string(pair->name), "agree",
                                        data_agree(&pair->difference), "mismatches",
                                        (json_int_t)pair->difference.mismatch_count));
    return outputs;
}

void report_comparison_json(json_t *report, const ComparedRuns *compared_runs,
                            const NativeCode *const *natives)
{
    json_t *runs = json_array();
    VEC_EACH (compared_run, compared_runs) {
        json_t *run = json_pack("{s:o,s:o}", "name", report_string(compared_run->label), "outputs",
                                outputs_to_json(compared_run));
        report_stats_json(run, compared_run->run);
        report_findings_json(run, &compared_run->run->device->findings);
        if (natives)
            report_native_json(run, *natives++);
        json_array_append_new(runs, run);
    }
    json_object_set_new(report, "agree", json_boolean(outputs_agree(compared_runs)));
    json_object_set_new(report, "runs", runs);
}
