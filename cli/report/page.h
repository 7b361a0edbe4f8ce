// Text on its way to a person, with colour where the terminal has it.
#pragma once

#include "base/diagnostic.h"
#include "base/text.h"

typedef struct Page {
    Text *out;
    bool colour;
} Page;

typedef enum Ink {
    INK_PLAIN,
    INK_BOLD,
    INK_FAINT,
    INK_RED,
    INK_GREEN,
    INK_YELLOW,
    INK_BLUE,
    INK_MAGENTA,
    INK_CYAN,
} Ink;

Ink ink_of_severity(Severity severity);
// Users' text is made printable, line ends included.
void page_write(Page page, Ink ink, const char *string);
#define page_printf(page, ink, ...) \
    page_write(page, ink, arena_printf((page).out->arena, __VA_ARGS__))
void page_end_line(Page page);
#define page_line(page, ink, ...) (page_printf(page, ink, __VA_ARGS__), page_end_line(page))
// "  title: words", wrapped, with later lines indented under the first word.
void page_paragraph(Page page, Ink ink, const char *title, const char *words);
