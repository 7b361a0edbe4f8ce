// Columns of text, each as wide as its widest cell.
#pragma once

#include "base/text.h"
#include "base/vec.h"

typedef VEC(const char *) TableRow;

typedef struct Table {
    Arena *arena;
    uint64_t left_aligned; // a bit for each of the first columns; the others are right-aligned
    VEC(TableRow) rows;
} Table;

// A heading that begins with `<` is of a left-aligned column.
Table table_with(Arena *arena, const char *const *headings);
// Starts a row, with its first cells or with NULL.
void table_row(Table *table, const char *const *cells);
// Users' text is made printable.
void table_add(Table *table, const char *cell);
// Leaves out the columns that are empty below the first row.
void table_write(const Table *table, Text *out);
// A cell that a spreadsheet would take for a formula gets an apostrophe first.
void table_write_csv(const Table *table, Text *out);
