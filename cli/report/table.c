#include "cli/report/table.h"

#include <string.h>

Table table_with(Arena *arena, const char *const *headings)
{
    Table table = {.arena = arena};
    table_row(&table, NULL);
    for (uint32_t i = 0; headings[i]; i++) {
        table.left_aligned |= (uint64_t)(*headings[i] == '<') << i;
        table_add(&table, headings[i] + (*headings[i] == '<'));
    }
    return table;
}

void table_row(Table *table, const char *const *cells)
{
    VEC_PUSH(table->arena, &table->rows, (TableRow){0});
    for (; cells && *cells; cells++)
        table_add(table, *cells);
}

void table_add(Table *table, const char *cell)
{
    Text text = {.arena = table->arena};
    text_add_printable(&text, cell);
    VEC_PUSH(table->arena, &VEC_LAST(&table->rows), text_string(&text));
}

static int characters_in(const char *utf8)
{
    int count = 0;
    for (; *utf8; utf8++)
        count += (*utf8 & 0xC0) != 0x80;
    return count;
}

static int *column_widths(const Table *table)
{
    uint32_t columns = 0;
    VEC_EACH (row, &table->rows)
        columns = MAX(columns, row->count);
    int *widths = ARENA_ARRAY(table->arena, int, columns);
    for (uint32_t r = table->rows.count; r--;)
        for (uint32_t i = 0; i < table->rows.items[r].count; i++)
            if (r || widths[i])
                widths[i] = MAX(widths[i], characters_in(table->rows.items[r].items[i]));
    return widths;
}

static void write_row(const Table *table, const TableRow *row, const int *widths, Text *out)
{
    int gap = 0; // written only before more text, so that no line ends in spaces
    for (uint32_t i = 0; i < row->count; i++) {
        if (!widths[i])
            continue;
        int padding = widths[i] - characters_in(row->items[i]);
        bool left = i < 64 && (table->left_aligned >> i & 1);
        gap += left ? 0 : padding;
        if (*row->items[i]) {
            text_printf(out, "%*s%s", gap, "", row->items[i]);
            gap = 0;
        }
        gap += 2 + (left ? padding : 0);
    }
    text_add(out, "\n");
}

void table_write(const Table *table, Text *out)
{
    const int *widths = column_widths(table);
    VEC_EACH (row, &table->rows)
        write_row(table, row, widths, out);
}

static void add_csv_cell(Text *out, const char *cell)
{
    text_add(out, *cell && strchr("=+-@\t", *cell) ? "\"'" : "\"");
    for (; *cell; cell++)
        text_append(out, *cell == '"' ? "\"\"" : cell, *cell == '"' ? 2 : 1);
    text_add(out, "\"");
}

void table_write_csv(const Table *table, Text *out)
{
    VEC_EACH (row, &table->rows) {
        VEC_EACH (cell, row) {
            text_add(out, cell == row->items ? "" : ",");
            add_csv_cell(out, *cell);
        }
        text_add(out, "\r\n");
    }
}
