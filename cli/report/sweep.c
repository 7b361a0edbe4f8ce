#include "cli/report/sweep.h"

#include <string.h>

#include "cli/command.h"
#include "cli/report/excerpt.h"
#include "cli/report/findings.h"
#include "cli/report/table.h"

static const char *list_errors(Arena *arena, const Findings *findings)
{
    Text text = {.arena = arena};
    VEC_EACH (finding, &findings->list)
        if ((*finding)->severity == SEVERITY_ERROR)
            text_printf(&text, "%s%s at line %u", text.length ? ", " : "",
                        finding_kind_name((*finding)->kind), (*finding)->location.line);
    return text.length ? text_string(&text) : "none";
}

static const char *describe_output(Arena *arena, const OutputPair *output)
{
    const Difference *difference = &output->difference;
    if (!difference->mismatch_count)
        return arena_printf(arena, "`%s` has another length", output->name);
    return arena_printf(arena, "%s is %s, not %s (%zu of %zu values differ)",
                        difference->first[0].where, difference->first[0].right,
                        difference->first[0].left, difference->mismatch_count,
                        difference->left_count);
}

static const char *describe_outputs(const Sweep *sweep, const Attempt *attempt)
{
    if (attempt->refusal)
        return arena_printf(sweep->arena, "did not run: %s", attempt->refusal);
    if (attempt->output.name)
        return describe_output(sweep->arena, &attempt->output);
    if (attempt->rounding > 0)
        return arena_printf(sweep->arena, "differ within the tolerance, by up to %.3g",
                            attempt->rounding);
    return attempt->compared ? "the same" : "";
}

// Its options are too long for a table or a heading.
static bool is_found_input(const Attempt *attempt)
{
    return strstr(attempt->options, "--set ") || strstr(attempt->options, "--triangles ");
}

static void write_table(Text *out, const Sweep *sweep)
{
    const Program *program = sweep->attempts.items[0].workload->dispatches.items[0].program;
    Table table = table_with(sweep->arena, WORDS("<run", "<errors", "<outputs"));
    VEC_EACH (attempt, &sweep->attempts) {
        table_row(&table,
                  WORDS(is_found_input(attempt) ? "the input above"
                        : *attempt->options     ? attempt->options
                                                : arena_printf(sweep->arena, "as given (wave %u)",
                                                               program->wave_size)));
        table_add(&table, attempt->refusal ? "" : list_errors(sweep->arena, &attempt->findings));
        table_add(&table, describe_outputs(sweep, attempt));
    }
    table_write(&table, out);
}

static void write_first_difference(Page page, const Attempt *attempt)
{
    const FirstDifference *first_difference = &attempt->first_difference;
    Label label = {first_difference->location, first_difference->what};
    Finding excerpt = {.severity = SEVERITY_ERROR,
                       .source = &first_difference->program->source,
                       .wave_size = first_difference->program->wave_size,
                       .location = first_difference->location,
                       .labels = {&label, 1, 1}};
    report_place(page, finding_place(&excerpt));
    page_write(page, INK_RED, " error: ");
    page_line(page, INK_BOLD, "the result depends on %s, and the runs part here",
              sweep_axes[attempt->axis].words);
    report_excerpt(page, &excerpt);
    page_paragraph(page, INK_GREEN, "fix:", sweep_axes[attempt->axis].hint);
    page_end_line(page);
}

static void write_conditions(Page page, const Attempt *attempt)
{
    page_line(page, INK_BOLD, "With %s:",
              is_found_input(attempt) ? "this launch file, which -o FILE saves" : attempt->options);
    if (!is_found_input(attempt))
        return;
    page_end_line(page);
    for (const char *line = attempt_launch_file(page.out->arena, attempt, "."); *line;
         line += strcspn(line, "\n") + 1) {
        page_line(page, INK_PLAIN, "    %.*s", (int)strcspn(line, "\n"), line);
    }
    page_end_line(page);
}

static void write_evidence(Page page, const Attempt *attempt)
{
    if (attempt->new_error) {
        write_conditions(page, attempt);
        report_finding(page.out, attempt->new_error, page.colour);
        page_end_line(page);
    }
    if (attempt->first_difference.program)
        write_first_difference(page, attempt);
}

static const char *list_axes(const Sweep *sweep, Axis from, Axis to, bool matter,
                             const char *conjunction)
{
    const char *words[AXIS_COUNT];
    uint32_t count = 0;
    for (Axis axis = from; axis < to; axis++) {
        bool tried = false;
        VEC_EACH (attempt, &sweep->attempts)
            tried |= attempt->axis == axis && *attempt->options && !attempt->refusal;
        if (tried && matter == (sweep_witness(sweep, axis) != NULL))
            words[count++] = sweep_axes[axis].words;
    }
    Text text = {.arena = sweep->arena};
    for (uint32_t i = 0; i < count; i++)
        text_printf(&text, "%s%s", !i ? "" : i + 1 < count ? ", " : conjunction, words[i]);
    return count ? text_string(&text) : NULL;
}

static void write_sentence(Page page, Ink ink, const char *start, const char *list, const char *end)
{
    if (!list)
        return;
    page_line(page, ink, "%s%s%s", start, list, end);
}

static bool rounds_differently(const Sweep *sweep)
{
    VEC_EACH (attempt, &sweep->attempts)
        if (attempt->rounding > 0 && !sweep_witness(sweep, attempt->axis))
            return true;
    return false;
}

static void write_search(Page page, const Sweep *sweep)
{
    const Search *search = &sweep->search;
    if (search->runs > 1 && !sweep_witness(sweep, AXIS_INPUT))
        page_line(page, INK_PLAIN, "A search through %u inputs found none that hangs a wave loop.",
                  search->runs);
    VEC_EACH (place, &search->untested)
        add_diagnostic(
            page.out,
            &(Diagnostic){
                SEVERITY_WARNING, *place,
                "this wave loop is untested: its lanes never parted, with any input that was tried",
                "give it real data in a launch file"},
            page.colour);
}

void report_sweep(Text *out, const Sweep *sweep, bool colour)
{
    Page page = {out, colour};
    VEC_EACH (finding, &sweep->attempts.items[0].findings.list) {
        if ((*finding)->severity != SEVERITY_NOTE) {
            report_finding(out, *finding, colour);
            page_end_line(page);
        }
    }
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (sweep_witness(sweep, axis))
            write_evidence(page, sweep_witness(sweep, axis));
    write_table(out, sweep);
    page_end_line(page);
    write_sentence(page, INK_RED, "The result depends on ",
                   list_axes(sweep, 0, AXIS_COVER, true, " and "), ".");
    write_sentence(page, INK_RED, "Whether it hangs depends on ",
                   list_axes(sweep, AXIS_COVER, AXIS_COUNT, true, " and "), ".");
    write_sentence(
        page, INK_PLAIN, "In these runs, ", list_axes(sweep, 0, AXIS_COVER, false, " and "),
        rounds_differently(sweep) ? " changed only the rounding." : " made no difference.");
    write_search(page, sweep);
}

static json_t *attempt_to_json(const Sweep *sweep, const Attempt *attempt)
{
    json_t *object = json_pack("{s:o, s:b}", "options", report_string(attempt->options), "differs",
                               attempt_matters(attempt));
    if (*attempt->options)
        json_object_set_new(object, "varies", json_string(sweep_axes[attempt->axis].key));
    if (attempt->refusal)
        json_object_set_new(object, "refused", report_string(attempt->refusal));
    if (attempt_matters(attempt))
        json_object_set_new(object, "launch",
                            report_string(attempt_launch_file(sweep->arena, attempt, ".")));
    if (attempt->output.name)
        json_object_set_new(object, "difference",
                            report_string(describe_output(sweep->arena, &attempt->output)));
    if (!attempt->output.name && attempt->rounding > 0)
        json_object_set_new(object, "rounding", json_real(attempt->rounding));
    report_findings_json(object, &attempt->findings);
    return object;
}

static json_t *first_difference_to_json(const Attempt *attempt)
{
    const Finding *error = attempt->new_error ? attempt->new_error : attempt->lost_error;
    const FirstDifference *first_difference = &attempt->first_difference;
    Place place = attempt_place(attempt);
    return json_pack("{s:s, s:o, s:o, s:I, s:o}", "on", sweep_axes[attempt->axis].key, "options",
                     report_string(attempt->options), "file", report_string(place.file), "line",
                     (json_int_t)place.line, "message",
                     report_string(first_difference->program ? first_difference->what
                                   : error                   ? error->message
                                                             : NULL));
}

void report_sweep_json(json_t *report, const Sweep *sweep)
{
    json_t *runs = json_array(), *depends = json_array();
    VEC_EACH (attempt, &sweep->attempts)
        json_array_append_new(runs, attempt_to_json(sweep, attempt));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (sweep_witness(sweep, axis))
            json_array_append_new(depends, first_difference_to_json(sweep_witness(sweep, axis)));
    json_object_set_new(report, "depends", depends);
    report_findings_json(report, &sweep->attempts.items[0].findings);
    json_object_set_new(report, "runs", runs);
    json_t *untested = json_array();
    VEC_EACH (place, &sweep->search.untested)
        json_array_append_new(untested, json_pack("{s:o, s:I}", "file", report_string(place->file),
                                                  "line", (json_int_t)place->line));
    json_object_set_new(
        report, "search",
        json_pack("{s:I, s:o}", "runs", (json_int_t)sweep->search.runs, "untested", untested));
}
