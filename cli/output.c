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
static void add_lines(Text *text, const char *lines)
{
    for (;;) {
        size_t length = strcspn(lines, "\n");
        text_add_printable(text, arena_copy(text->arena, lines, length));
        text_add(text, "\n");
        if (!lines[length] || !lines[length + 1])
            return;
        lines += length + 1;
        text_add(text, "    ");
    }
}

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
    add_lines(text, diagnostic->message);
    if (diagnostic->hint) {
        text_add(text, "  hint: ");
        add_lines(text, diagnostic->hint);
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

void report_print(json_t *report)
{
    // ASCII escapes keep control characters from a terminal that shows the report.
    json_dumpf(report, stdout, JSON_ENSURE_ASCII);
    putchar('\n');
    json_decref(report);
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
