// Compilers give `for (;;)` and closing braces no instruction, and so no line. The text has them.
#include <string.h>

#include "base/text.h"
#include "sim/checks/naming.h"

enum { FURTHEST = 8 };

static size_t code_length(const char *line)
{
    const char *comment = strstr(line, "//");
    return comment ? (size_t)(comment - line) : strlen(line);
}

// From 1; 0 if no loop starts on the line.
static uint32_t keyword_column(const char *line)
{
    static const char *const keywords[] = {"for", "while", "do"};
    for (size_t at = 0; line && at < code_length(line); at++) {
        for (size_t i = 0; i < COUNT_OF(keywords) && !(at && is_identifier_character(line[at - 1]));
             i++)
            if (strncmp(line + at, keywords[i], strlen(keywords[i])) == 0 &&
                !is_identifier_character(line[at + strlen(keywords[i])]))
                return (uint32_t)at + 1;
    }
    return 0;
}

static const char *line_near(const Checks *checks, Location location, uint32_t line)
{
    return source_line(checks->arena, &checks->program->source, location.file, line);
}

Location loop_start(const Checks *checks, const Loop *loop)
{
    Location start = loop->location;
    for (uint32_t line = start.line; line && line + FURTHEST > start.line; line--) {
        uint32_t column = keyword_column(line_near(checks, start, line));
        if (column)
            return (Location){start.file, line, column, start.scope, 0};
    }
    return start;
}

uint32_t loop_last_line(const Checks *checks, const Loop *loop)
{
    Location start = loop_start(checks, loop);
    uint32_t known = MAX(loop->last_line, start.line);
    int depth = 0;
    for (uint32_t line = start.line; line && line < known + FURTHEST; line++) {
        const char *text = line_near(checks, start, line);
        for (size_t at = 0; text && at < code_length(text); at++)
            depth += (text[at] == '{') - (text[at] == '}');
        if (depth <= 0 && line >= known)
            return line;
    }
    return known;
}
