// Each new problem once, a row for each test, and the totals.
#include <stdlib.h>
#include <string.h>

#include "cli/report/page.h"
#include "cli/test/reports.h"

static int number_at(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

// Below zero if that is not known.
static int percent_of_lines(const json_t *result)
{
    const json_t *lines = json_object_get(result, "lines");
    return lines ? 100 * number_at(lines, "ran") / number_at(lines, "total") : -1;
}

// A fault in a header shows in every shader that includes it.
static bool is_first_mention(Arena *arena, json_t *seen, const json_t *problem)
{
    const char *key = describe_problem(arena, problem);
    return !seen || (!json_object_get(seen, key) && json_object_set(seen, key, json_null()) == 0);
}

static void add_errors(Text *out, const json_t *errors, json_t *seen, bool colour)
{
    JSON_EACH (error, errors) {
        Place place = {json_string_value(json_object_get(error, "file")),
                       (uint32_t)number_at(error, "line"), (uint32_t)number_at(error, "column")};
        if (is_new(error) && is_first_mention(out->arena, seen, error))
            add_diagnostic(out,
                           &(Diagnostic){SEVERITY_ERROR, place, text_at(error, "message"),
                                         json_string_value(json_object_get(error, "hint"))},
                           colour);
    }
}

static void add_problems(Text *out, const json_t *result, json_t *seen, bool colour)
{
    add_errors(out, json_object_get(result, "errors"), seen, colour);
    JSON_EACH (finding, json_object_get(result, "findings"))
        if (is_new(finding) && strcmp(text_at(finding, "severity"), "note") != 0 &&
            is_first_mention(out->arena, seen, finding))
            text_printf(out, "%s\n", text_at(finding, colour ? "coloured" : "text"));
    add_errors(out, json_object_get(json_object_get(result, "expect"), "failures"), seen, colour);
}

const char *describe_result(Arena *arena, const json_t *result)
{
    Text text = {.arena = arena};
    add_problems(&text, result, NULL, false);
    return text_string(&text);
}

static void add_row(Page page, const json_t *result)
{
    bool failed = has_status(result, "failed"), passed = has_status(result, "passed");
    int percent = percent_of_lines(result);
    page_write(page,
               failed   ? INK_RED
               : passed ? INK_GREEN
                        : INK_FAINT,
               failed   ? "FAIL"
               : passed ? "pass"
                        : "skip");
    page_printf(page, percent < 50 ? INK_YELLOW : INK_PLAIN, "%7s  ",
                percent < 0 ? "" : arena_printf(page.out->arena, "%d%%", percent));
    page_write(page, INK_PLAIN, text_at(result, "name"));
    const char *reason = text_at(result, "reason");
    if (*reason)
        page_printf(page, INK_FAINT, "  (%.*s)", (int)strcspn(reason, "\n"), reason);
    if (number_at(result, "untested_loops"))
        page_write(page, INK_YELLOW, "  (a wave loop is untested: its lanes never parted)");
    page_end_line(page);
}

static int compare_numbers(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void add_line_totals(Text *out, const json_t *results)
{
    VEC(int) percents = {0};
    uint32_t low = 0;
    JSON_EACH (result, results)
        if (percent_of_lines(result) >= 0) {
            VEC_PUSH(out->arena, &percents, percent_of_lines(result));
            low += percent_of_lines(result) < 50;
        }
    if (!percents.count)
        return;
    qsort(percents.items, percents.count, sizeof(int), compare_numbers);
    text_printf(out, "In the median, %d%% of a test's lines ran",
                percents.items[(percents.count - 1) / 2]);
    if (low)
        text_printf(out, "; in %u under half did, which needs data from a launch file", low);
    text_add(out, ".\n");
}

static void add_finding_totals(Text *out, const json_t *results)
{
    uint32_t warnings = 0, known = 0;
    JSON_EACH (result, results) {
        JSON_EACH (finding, json_object_get(result, "findings")) {
            warnings += is_new(finding) && strcmp(text_at(finding, "severity"), "warning") == 0;
            known += json_is_true(json_object_get(finding, "known"));
        }
    }
    if (warnings)
        text_printf(out, "; %u warning%s", warnings, warnings == 1 ? "" : "s");
    if (known)
        text_printf(out, "; %u finding%s in the baseline", known, known == 1 ? "" : "s");
}

void report_tests(Text *out, const json_t *results, bool colour)
{
    Page page = {out, colour};
    json_t *seen = json_object();
    JSON_EACH (result, results)
        add_problems(out, result, seen, colour);
    json_decref(seen);
    page_line(page, INK_FAINT, "      lines  test");
    for (const char *const *status = WORDS("skipped", "passed", "failed"); *status; status++)
        JSON_EACH (result, results)
            if (has_status(result, *status))
                add_row(page, result);
    page_end_line(page);
    add_line_totals(out, results);
    page_printf(page, INK_BOLD, "%zu passed, %zu failed, %zu skipped",
                count_status(results, "passed"), count_status(results, "failed"),
                count_status(results, "skipped"));
    add_finding_totals(out, results);
    page_end_line(page);
}
