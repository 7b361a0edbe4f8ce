// What every command prints in the same way: diagnostics, and the frame of a JSON report.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/command.h"

bool wants_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

// Later lines are indented, so that a line end in a user's text cannot pose as a message of ours.
void add_diagnostic(Text *text, const Diagnostic *diagnostic, bool colour)
{
    static const char *const colours[] = {[SEVERITY_NOTE] = "\033[1;36m",
                                          [SEVERITY_WARNING] = "\033[1;35m",
                                          [SEVERITY_ERROR] = "\033[1;31m"};
    Place place = diagnostic->place;
    text_add_printable(text, place.file ? place.file : "wavestep");
    if (place.file && place.line)
        text_printf(text, ":%u", place.line);
    if (place.file && place.line && place.column)
        text_printf(text, ":%u", place.column);
    text_printf(text, ": %s%s:%s ", colour ? colours[diagnostic->severity] : "",
                severity_name(diagnostic->severity), colour ? "\033[0m" : "");
    text_add_lines(text, diagnostic->message, "    ");
    if (diagnostic->hint) {
        text_add(text, "  hint: ");
        text_add_lines(text, diagnostic->hint, "    ");
    }
}

void print_diagnostics(Diagnostics *diagnostics)
{
    Text text = {.arena = diagnostics->arena};
    VEC_EACH (diagnostic, &diagnostics->list)
        add_diagnostic(&text, diagnostic, wants_colour(stderr));
    fflush(stdout);
    fputs(text_string(&text), stderr);
    diagnostics->list.count = 0;
}

json_t *report_create(void)
{
    return json_pack("{s:i}", "version", 1);
}

static json_t *diagnostic_to_json(const Diagnostic *diagnostic)
{
    Place place = diagnostic->place;
    return json_pack("{s:o, s:I, s:I, s:o, s:o*}", "file", report_string(place.file), "line",
                     (json_int_t)place.line, "column", (json_int_t)place.column, "message",
                     report_string(diagnostic->message), "hint",
                     diagnostic->hint ? report_string(diagnostic->hint) : NULL);
}

bool write_json_file(const char *path, json_t *value, Diagnostics *diagnostics)
{
    FileWriter writer;
    bool begun = file_begin(&writer, diagnostics->arena, path, diagnostics);
    if (begun) {
        json_dumpf(value, writer.stream, JSON_INDENT(2));
        fputc('\n', writer.stream);
    }
    json_decref(value);
    return begun && file_commit(&writer, diagnostics);
}

json_t *errors_to_json(const Diagnostics *diagnostics)
{
    json_t *errors = json_array();
    VEC_EACH (diagnostic, &diagnostics->list)
        if (diagnostic->severity == SEVERITY_ERROR)
            json_array_append_new(errors, diagnostic_to_json(diagnostic));
    return errors;
}

const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

void report_add_errors(Invocation *invocation, json_t *report)
{
    invocation->has_reported = true;
    if (first_error(invocation->diagnostics))
        json_object_set_new(report, "errors", errors_to_json(invocation->diagnostics));
}

void report_print(Invocation *invocation, json_t *report)
{
    report_add_errors(invocation, report);
    // ASCII escapes keep control characters from a terminal that shows the report.
    json_dumpf(report, stdout, JSON_ENSURE_ASCII);
    putchar('\n');
    json_decref(report);
}

void report_print_one(Invocation *invocation, const char *key, json_t *value)
{
    json_t *report = report_create();
    json_object_set_new(report, key, value);
    report_print(invocation, report);
}

json_t *report_string(const char *text)
{
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    if (string)
        return string;
    Diagnostics unused = {.arena = arena_create()};
    Bytes bytes = {(uint8_t *)arena_printf(unused.arena, "\xEF\xBB\xBF%s", text), strlen(text) + 3};
    string = json_string(decode_text(unused.arena, bytes, NULL, &unused));
    arena_destroy(unused.arena);
    return string;
}

void set_text_at(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, report_string(text));
}
