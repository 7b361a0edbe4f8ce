// The hottest lines and functions, the loops, what could be scalarized, and then line by line.
#include "cli/report/profile.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "cli/report/table.h"
#include "launch/file/document.h"
#include "sim/profile/profile.h"
#include "sim/timing/figures.h"

enum {
    HOTTEST = 8,
    MOST_LINES = 60, // in source order; of more, only the hottest so many are listed
    SOURCE_WIDTH = 60,
};

// One dispatch's profile, on its way to `out`.
typedef struct Sheet {
    Text *out;
    Arena *arena;
    const Stats *stats;
    const SourceMap *source;
    LineProfiles lines; // that ran, the hottest first
} Sheet;

static const char legend[] =
    "time: share of the cycles that all waves spent, issuing or waiting. A load's wait is on the\n"
    "line that first uses its value. runs: times a wave ran the line. lanes: share that was "
    "active.\n"
    "trans: cache lines touched. vgprs: live at most. stalls: cycles that waves waited.\n";

static void write_section(const Sheet *sheet, const char *title, const Table *table)
{
    if (table->rows.count == 1)
        return;
    text_add_printable(sheet->out, title);
    text_add(sheet->out, "\n");
    table_write(table, sheet->out);
    text_add(sheet->out, "\n");
}

static void add_count(Table *table, uint64_t count)
{
    table_add(table, count ? figure_text(table->arena, FIGURE_COUNT, (double)count) : "");
}

static void add_share(Table *table, bool known, double share)
{
    table_add(table, known ? arena_printf(table->arena, "%.0f%%", 100 * share) : "");
}

static void add_time(const Sheet *sheet, Table *table, uint64_t cycles)
{
    double share = mean_of((double)cycles, (double)counts_cycles(&sheet->stats->total));
    table_add(table, figure_text(table->arena, FIGURE_SHARE, share));
}

static void add_mean(Table *table, double sum, double count)
{
    table_add(table, sum > 0 ? arena_printf(table->arena, "%.1f", mean_of(sum, count)) : "");
}

static void add_cause(Table *table, const Counts *counts)
{
    table_add(table, counts_stalls(counts) ? stall_name(counts_worst_stall(counts)) : "");
}

static void add_source(const Sheet *sheet, Table *table, uint32_t file, uint32_t line)
{
    const char *text = source_line(sheet->arena, sheet->source, file, line);
    text = text ? text + strspn(text, " \t") : "";
    int length = SOURCE_WIDTH - 3;
    while (strlen(text) > SOURCE_WIDTH && (text[length] & 0xC0) == 0x80)
        length--;
    table_add(table, strlen(text) > SOURCE_WIDTH
                         ? arena_printf(sheet->arena, "%.*s...", length, text)
                         : text);
}

static void add_place(const Sheet *sheet, Table *table, uint32_t file, uint32_t line)
{
    table_add(table, arena_printf(sheet->arena, "%s:%u",
                                  path_name(sheet->source->files.items[file].path), line));
    add_source(sheet, table, file, line);
}

static void report_hottest_lines(const Sheet *sheet, const char *dispatch)
{
    Table table =
        table_with(sheet->arena, WORDS("time", "runs", "lanes", "<waits for", "<where", "<source"));
    for (uint32_t i = 0; i < MIN(sheet->lines.count, HOTTEST); i++) {
        const LineProfile *line = &sheet->lines.items[i];
        table_row(&table, NULL);
        add_time(sheet, &table, counts_cycles(&line->counts));
        add_count(&table, line->executions);
        add_share(&table, line->counts.lanes, counts_utilization(&line->counts));
        add_cause(&table, &line->counts);
        add_place(sheet, &table, line->file, line->line);
    }
    write_section(sheet, arena_printf(sheet->arena, "Hottest lines of %s", dispatch), &table);
}

static void report_functions(const Sheet *sheet)
{
    FunctionProfiles functions = stats_by_function(sheet->arena, sheet->stats);
    Table table = table_with(sheet->arena, WORDS("time", "with calls", "<function"));
    for (uint32_t i = 0; functions.count > 1 && i < MIN(functions.count, HOTTEST); i++) {
        table_row(&table, NULL);
        add_time(sheet, &table, functions.items[i].own_cycles);
        add_time(sheet, &table, functions.items[i].cycles);
        table_add(&table, functions.items[i].name);
    }
    write_section(sheet, "Hottest functions", &table);
}

static void report_loops(const Sheet *sheet)
{
    Table table = table_with(sheet->arena, WORDS("time", "rounds/wave", "most", "lanes/round",
                                                 "values/wave", "most", "<where", "<source"));
    VEC_EACH (loop, &sheet->stats->profile->loops) {
        if (loop->counts.entries == 0)
            continue;
        table_row(&table, NULL);
        add_time(sheet, &table, cycles_in_loop(sheet->stats, loop));
        add_mean(&table, loop->counts.rounds, loop->counts.entries);
        add_count(&table, loop->most_rounds);
        add_mean(&table, loop->counts.lanes, loop->counts.rounds);
        add_mean(&table, loop->counts.values, loop->counts.entries);
        add_count(&table, loop->most_values);
        add_place(sheet, &table, loop->location.file, loop->location.line);
    }
    UnrolledLoops unrolled = stats_by_unrolled_loop(sheet->arena, sheet->stats);
    VEC_EACH (loop, &unrolled) {
        table_row(&table, NULL);
        add_time(sheet, &table, counts_cycles(&loop->counts));
        table_add(&table, "unrolled");
        add_count(&table, loop->rounds);
        add_mean(&table, counts_utilization(&loop->counts) * sheet->stats->program->wave_size, 1);
        table_add(&table, "");
        table_add(&table, "");
        add_place(sheet, &table, loop->location.file, loop->location.line);
    }
    write_section(sheet, "Loops, each time a wave comes to them", &table);
}

static void report_gain(const Sheet *sheet)
{
    const Profile *profile = sheet->stats->profile;
    double before = (double)sheet->stats->cycles, after = (double)profile->scalarized_cycles;
    if (!profile->scalarized_cycles)
        return;
    text_printf(sheet->out,
                "With scalar loads wherever a wave's lanes agree: %s cycles instead of %s, %s.\n",
                figure_text(sheet->arena, FIGURE_COUNT, after),
                figure_text(sheet->arena, FIGURE_COUNT, before),
                before > 1.02 * after
                    ? arena_printf(sheet->arena, "a gain of %.2fx", before / after)
                    : "so it would not pay");
    if (profile->freed_vgprs > 1)
        text_printf(sheet->out,
                    "A waterfall, which has no vector path, would also free %u VGPRs.\n",
                    profile->freed_vgprs);
    text_add(sheet->out, "\n");
}

static void report_uniform_loads(const Sheet *sheet)
{
    Table table = table_with(sheet->arena, WORDS("loads", "uniform", "<of", "<where", "<source"));
    VEC_EACH (load, &sheet->stats->profile->uniform_loads) {
        table_row(&table, NULL);
        add_count(&table, load->executions);
        add_share(&table, true, mean_of((double)load->uniform, (double)load->executions));
        table_add(&table, load->buffer);
        add_place(sheet, &table, load->location.file, load->location.line);
    }
    write_section(sheet, "Vector loads whose lanes nearly always had one address", &table);
    report_gain(sheet);
}

static void add_line(const Sheet *sheet, Table *table, const LineProfile *line)
{
    const Counts *counts = &line->counts;
    const uint64_t *kinds = counts->instructions;
    const uint64_t numbers[] = {
        kinds[KIND_SALU],
        kinds[KIND_VALU],
        kinds[KIND_SCALAR_LOAD],
        kinds[KIND_VECTOR_LOAD],
        kinds[KIND_VECTOR_STORE] + kinds[KIND_ATOMIC],
        kinds[KIND_LDS],
        counts->transactions,
        line->live_vgprs,
        counts_stalls(counts),
    };
    table_row(table, WORDS(arena_printf(table->arena, "%u", line->line)));
    add_time(sheet, table, counts_cycles(counts));
    add_count(table, line->executions);
    add_share(table, counts->lanes, counts_utilization(counts));
    add_share(table, counts->helper_lanes, counts_helper_share(counts));
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        add_count(table, numbers[i]);
    add_cause(table, counts);
    add_source(sheet, table, line->file, line->line);
}

static int in_source_order(const void *left, const void *right)
{
    const LineProfile *a = left, *b = right;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

static int hotter_first(const void *left, const void *right)
{
    uint64_t a = counts_cycles(&((const LineProfile *)left)->counts);
    uint64_t b = counts_cycles(&((const LineProfile *)right)->counts);
    return a != b ? (a < b) - (a > b) : in_source_order(left, right);
}

static void report_lines(const Sheet *sheet, const char *dispatch)
{
    uint32_t count = MIN(sheet->lines.count, MOST_LINES);
    LineProfile *lines = arena_copy(sheet->arena, sheet->lines.items, count * sizeof *lines);
    qsort(lines, count, sizeof *lines, in_source_order);
    for (const LineProfile *line = lines; line < lines + count;) {
        uint32_t file = line->file;
        Table table =
            table_with(sheet->arena, WORDS("line", "time", "runs", "lanes", "helpers", "salu",
                                           "valu", "s-load", "v-load", "store", "lds", "trans",
                                           "vgprs", "stalls", "<mostly for", "<source"));
        for (; line < lines + count && line->file == file; line++)
            add_line(sheet, &table, line);
        write_section(sheet,
                      arena_printf(sheet->arena, "Profile of %s in %s", dispatch,
                                   sheet->source->files.items[file].path),
                      &table);
    }
    if (count < sheet->lines.count)
        text_printf(sheet->out, "These are the hottest %u of %u lines; --json has them all.\n\n",
                    count, sheet->lines.count);
}

// False if it has no line information.
static bool report_dispatch(Text *out, const Stats *stats, const char *name)
{
    Sheet sheet = {out, out->arena, stats, &stats->program->source, {0}};
    LineProfiles all = stats_by_line(out->arena, stats);
    VEC_EACH (line, &all)
        if (line->executions)
            VEC_PUSH(out->arena, &sheet.lines, *line);
    if (!sheet.lines.count)
        return false;
    qsort(sheet.lines.items, sheet.lines.count, sizeof *sheet.lines.items, hotter_first);
    report_hottest_lines(&sheet, name);
    report_functions(&sheet);
    report_loops(&sheet);
    report_uniform_loads(&sheet);
    report_lines(&sheet, name);
    return true;
}

void report_profile(Text *out, const Run *run)
{
    bool has_lines = false, has_screen = false;
    for (uint32_t i = 0; i < run->device->done; i++) {
        const Stats *stats = &run->device->stats.items[i];
        has_lines |= report_dispatch(out, stats, run->workload->dispatches.items[i].name);
        has_screen |= stats->profile->screen.width > 0;
    }
    text_add(out, has_lines ? legend : "No profile: the program has no line information.\n");
    if (has_lines && has_screen)
        text_add(out,
                 "To see it over the screen: wavestep export FILE --pane cost-map -o map.png\n");
}
