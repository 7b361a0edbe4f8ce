#include "cli/report/excerpt.h"

#include <string.h>

// A longer span shows only its ends and its labelled lines.
enum { LONGEST_SPAN = 16, TAB_WIDTH = 4, LONGEST_LINE = 160 };

typedef struct Excerpt {
    Page page;
    const Finding *finding;
    uint32_t file;
    int gutter; // the width of a line number
} Excerpt;

static bool is_at(Location location, uint32_t file, uint32_t line)
{
    return location.file == file && location.line == line;
}

static void consider(uint32_t *next, uint32_t after, uint32_t line)
{
    if (line > after && line < *next)
        *next = line;
}

// The first line to show below `after`, or NO_INDEX.
static uint32_t next_line(const Excerpt *excerpt, uint32_t after)
{
    const Finding *finding = excerpt->finding;
    uint32_t next = NO_INDEX;
    VEC_EACH (label, &finding->labels)
        if (label->location.file == excerpt->file)
            consider(&next, after, label->location.line);
    if (excerpt->file != finding->location.file)
        return next;
    consider(&next, after, finding->location.line);
    consider(&next, after, finding->first_line);
    consider(&next, after, finding->last_line);
    if (finding->last_line - finding->first_line < LONGEST_SPAN && after >= finding->first_line &&
        after < finding->last_line)
        consider(&next, after, after + 1);
    return next;
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

// The screen column, from 0, at which byte `offset` of the line appears.
static int screen_column(const char *line, size_t offset)
{
    int column = 0;
    for (size_t i = 0; i < offset && line[i]; i++)
        column += line[i] == '\t' ? TAB_WIDTH - column % TAB_WIDTH : !continues_character(line[i]);
    return column;
}

static void write_source(const Excerpt *excerpt, uint32_t number, const char *line)
{
    Text shown = {.arena = excerpt->page.out->arena};
    size_t i = 0;
    for (; line[i] && (i < LONGEST_LINE || continues_character(line[i])); i++) {
        if (line[i] == '\t')
            text_printf(&shown, "%*s", screen_column(line, i + 1) - screen_column(line, i), "");
        else
            text_append(&shown, line + i, 1);
    }
    page_printf(excerpt->page, INK_BLUE, "  %*u | ", excerpt->gutter, number);
    page_line(excerpt->page, INK_PLAIN, "%s%s", text_string(&shown), line[i] ? "..." : "");
}

// Underlines the word at `column`; without a column, the caret goes under the line's first word.
static void write_label(const Excerpt *excerpt, const char *line, uint32_t column, Ink ink,
                        const char *text)
{
    bool usable = column && column <= MIN(strlen(line), LONGEST_LINE);
    size_t start = usable ? column - 1 : strspn(line, " \t");
    page_printf(excerpt->page, INK_BLUE, "  %*s | ", excerpt->gutter, "");
    text_printf(excerpt->page.out, "%*s", screen_column(line, start), "");
    Text marks = {.arena = excerpt->page.out->arena};
    text_add(&marks, "^");
    for (size_t i = 1; usable && i < identifier_length(line + start); i++)
        text_add(&marks, "~");
    page_line(excerpt->page, ink, "%s%s%s", text_string(&marks), *text ? " " : "", text);
}

static void write_labels(const Excerpt *excerpt, uint32_t number, const char *line)
{
    const Finding *finding = excerpt->finding;
    bool is_main = is_at(finding->location, excerpt->file, number), labelled = false;
    Ink ink = is_main ? ink_of_severity(finding->severity) : INK_YELLOW;
    VEC_EACH (label, &finding->labels) {
        if (is_at(label->location, excerpt->file, number)) {
            write_label(excerpt, line, label->location.column, ink, label->text);
            labelled = true;
        }
    }
    if (is_main && !labelled && finding->location.column && !finding->first_line)
        write_label(excerpt, line, finding->location.column, ink, "");
}

// Where the source is not at hand, each label becomes a note of its own.
static void write_bare_labels(const Excerpt *excerpt, uint32_t number)
{
    VEC_EACH (label, &excerpt->finding->labels) {
        if (is_at(label->location, excerpt->file, number))
            page_line(excerpt->page, INK_PLAIN, "  line %u: %s", number, label->text);
    }
}

static void write_file(Excerpt *excerpt)
{
    const SourceMap *source = excerpt->finding->source;
    uint32_t previous = 0;
    for (uint32_t number; (number = next_line(excerpt, previous)) != NO_INDEX; previous = number) {
        const char *line = source_line(excerpt->page.out->arena, source, excerpt->file, number);
        if (!line) {
            write_bare_labels(excerpt, number);
            continue;
        }
        if (previous && number > previous + 1)
            page_line(excerpt->page, INK_BLUE, "  %*s :", excerpt->gutter, "");
        write_source(excerpt, number, line);
        write_labels(excerpt, number, line);
    }
}

static int gutter_width(const Finding *finding)
{
    uint32_t highest = MAX(finding->location.line, finding->last_line);
    VEC_EACH (label, &finding->labels)
        highest = MAX(highest, label->location.line);
    int digits = 1;
    for (; highest >= 10; highest /= 10)
        digits++;
    return digits;
}

void report_place(Page page, Place place)
{
    page_printf(page, INK_BOLD, "%s:", place.file ? place.file : "wavestep");
    // Editors want all three fields, and GLSL and HLSL compilers give no columns.
    if (place.line)
        page_printf(page, INK_BOLD, "%u:%u:", place.line, MAX(place.column, 1));
}

void report_excerpt(Page page, const Finding *finding)
{
    const SourceMap *source = finding->source;
    Excerpt excerpt = {page, finding, finding->location.file, gutter_width(finding)};
    write_file(&excerpt);
    for (excerpt.file = 0; excerpt.file < source->files.count; excerpt.file++) {
        uint32_t first = next_line(&excerpt, 0);
        if (excerpt.file == finding->location.file || first == NO_INDEX)
            continue;
        page_line(page, INK_BOLD, "  %s:%u:", source->files.items[excerpt.file].path, first);
        write_file(&excerpt);
    }
}
