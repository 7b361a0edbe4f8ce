#include "cli/report/verdict.h"

#include "cli/command.h"

void report_verdict(Text *out, const Verdict *verdict, bool colour)
{
    VEC_EACH (failure, &verdict->failures)
        add_diagnostic(out, &(Diagnostic){SEVERITY_ERROR, failure->place, failure->message, NULL},
                       colour);
    if (verdict->checked)
        text_printf(out, "%u of %u expectations met\n", verdict->checked - verdict->failures.count,
                    verdict->checked);
    if (verdict->skipped)
        text_printf(out, "%u %s not checked, because the options change the run\n",
                    verdict->skipped, verdict->skipped == 1 ? "expectation" : "expectations");
}

void report_verdict_json(json_t *report, const Verdict *verdict)
{
    if (!verdict->checked && !verdict->skipped)
        return;
    json_t *failures = json_array();
    VEC_EACH (failure, &verdict->failures)
        json_array_append_new(failures, json_pack("{s:o, s:i, s:o}", "file",
                                                  report_string(failure->place.file), "line",
                                                  (int)failure->place.line, "message",
                                                  report_string(failure->message)));
    json_object_set_new(report, "expect",
                        json_pack("{s:b, s:i, s:i, s:o}", "met", !verdict->failures.count,
                                  "checked", (int)verdict->checked, "skipped",
                                  (int)verdict->skipped, "failures", failures));
}
