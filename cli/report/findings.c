#include "cli/report/findings.h"

#include <inttypes.h>
#include <string.h>

#include "cli/report/excerpt.h"
#include "cli/report/lane_picture.h"

static void write_heading(Page page, const Finding *finding)
{
    const char *cause = hang_cause_name(finding->cause);
    report_place(page, finding_place(finding));
    page_printf(page, ink_of_severity(finding->severity),
                " %s: ", severity_name(finding->severity));
    page_write(page, finding->severity == SEVERITY_NOTE ? INK_PLAIN : INK_BOLD, finding->message);
    page_line(page, INK_FAINT, " [%s%s%s]", finding_kind_name(finding->kind), cause ? ": " : "",
              cause ? cause : "");
}

static void write_call_stack(Page page, const Finding *finding)
{
    const SourceMap *source = finding->source;
    for (uint32_t scope = finding->location.scope; scope && scope < source->scopes.count;) {
        const Scope *function = &source->scopes.items[source_function_scope(source, scope)];
        if (!function->function || !function->call.line)
            return;
        Place call = source_place(source, function->call);
        page_line(page, INK_FAINT, "  in `%s`, called at %s:%u", function->function,
                  call.file ? call.file : "", call.line);
        scope = function->call.scope;
    }
}

static void write_occurrence(Page page, const Finding *finding)
{
    page_end_line(page);
    if (finding->count > 1)
        page_printf(page, INK_PLAIN, "  %s%" PRIu64 " times; first in %s",
                    finding->estimated ? "About " : "", finding->count, finding->who);
    else
        page_printf(page, INK_PLAIN, "  In %s", finding->who);
    if (finding->step)
        page_printf(page, INK_PLAIN, ", at step %" PRIu64, finding->step);
    text_add(page.out, finding->picture.rows.count ? ":\n\n" : ".\n");
}

static void write_diff(Page page, const Finding *finding)
{
    page_end_line(page);
    if (finding->fix.file != finding->location.file)
        page_line(page, INK_FAINT, "       in %s",
                  finding->source->files.items[finding->fix.file].path);
    for (const char *line = finding->fix.diff; *line; line += strcspn(line, "\n") + 1) {
        page_printf(page,
                    *line == '+'   ? INK_GREEN
                    : *line == '-' ? INK_RED
                                   : INK_FAINT,
                    "       %.*s", (int)strcspn(line, "\n"), line);
        page_end_line(page);
    }
}

static void write_advice(Page page, const Finding *finding)
{
    VEC_EACH (reason, &finding->reasons)
        page_paragraph(page, INK_BOLD, reason == finding->reasons.items ? "why:" : "    ", *reason);
    if (finding->hint)
        page_paragraph(page, INK_GREEN, "fix:", finding->hint);
    if (finding->fix.diff)
        write_diff(page, finding);
}

void report_finding(Text *out, const Finding *finding, bool colour)
{
    Page page = {out, colour};
    write_heading(page, finding);
    report_excerpt(page, finding);
    write_call_stack(page, finding);
    if (finding->who) {
        write_occurrence(page, finding);
        report_lane_picture(page, finding);
        page_end_line(page);
    }
    write_advice(page, finding);
}

void report_findings(Text *out, const Findings *findings, bool colour)
{
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
        VEC_EACH (finding, &findings->list) {
            if ((int)(*finding)->severity == severity) {
                report_finding(out, *finding, colour);
                text_add(out, "\n");
            }
        }
    }
    if (findings_count(findings, SEVERITY_ERROR))
        return;
    VEC_EACH (finding, &findings->coverage)
        write_heading((Page){out, colour}, *finding);
}
