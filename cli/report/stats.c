// The summary of a run's costs, as text.
#include "cli/report/stats.h"
#include "model/words.h"

// Phrases with commas between them, after a title.
typedef struct Line {
    Text *out;
    const char *title;
    bool begun;
} Line;

static Text *next_phrase(Line *line)
{
    text_printf(line->out, line->begun ? ", " : "  %-14s", line->title);
    line->begun = true;
    return line->out;
}

static void end_line(const Line *line)
{
    if (line->begun)
        text_add(line->out, "\n");
}

void add_amount(Text *out, uint64_t count, const char *noun, const char *plural)
{
    text_printf(out, "%s %s%s", figure_text(out->arena, FIGURE_COUNT, (double)count), noun,
                count == 1 ? "" : plural);
}

static void add_if_any(Line *line, uint64_t count, const char *noun)
{
    if (count)
        add_amount(next_phrase(line), count, noun, "s");
}

static double percent(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static void report_registers(Text *out, const Stats *stats)
{
    const Demand *demand = &stats->occupancy.demand;
    Line line = {.out = out, .title = "resources"};
    add_amount(next_phrase(&line), demand->vgprs, "VGPR", "s");
    if (demand->early_load_vgprs)
        text_printf(out, " and %u more for loads that start early", demand->early_load_vgprs);
    add_if_any(&line, demand->sgprs, "SGPR");
    add_if_any(&line, demand->lds_bytes, "LDS byte");
    end_line(&line);
    line = (Line){.out = out, .title = "spilled"};
    add_if_any(&line, stats->spilled_vgprs, "more VGPR");
    add_if_any(&line, stats->spilled_sgprs, "more SGPR");
    if (line.begun)
        text_add(out, ": beyond what a wave may have, so they cost loads and stores");
    end_line(&line);
}

static void report_next_step(Text *out, const Stats *stats)
{
    OccupancyStep step = stats_next_step(stats);
    Line line = {.out = out, .title = "next step"};
    add_if_any(&line, step.vgprs, "VGPR");
    add_if_any(&line, step.sgprs, "SGPR");
    add_if_any(&line, step.lds_bytes, "LDS byte");
    if (line.begun)
        text_printf(out, " fewer would give %u waves per SIMD", step.waves_per_simd);
    end_line(&line);
}

void report_occupancy(Text *out, const Stats *stats)
{
    const Occupancy *occupancy = &stats->occupancy;
    report_registers(out, stats);
    Line line = {.out = out, .title = "occupancy"};
    text_printf(next_phrase(&line), "%u of %u waves per SIMD", occupancy->waves_per_simd,
                stats->gpu->waves_per_simd);
    if (occupancy->limiter != LIMITED_BY_WAVE_SLOTS)
        text_printf(next_phrase(&line), "limited by %s", limiter_name(occupancy->limiter));
    end_line(&line);
    report_next_step(out, stats);
}

static void report_instructions(Text *out, const Counts *counts)
{
    Line line = {.out = out, .title = "instructions"};
    text_printf(next_phrase(&line), "%s vector, %s scalar; %.0f%% of lanes active",
                figure_text(out->arena, FIGURE_COUNT, counts->instructions[KIND_VALU]),
                figure_text(out->arena, FIGURE_COUNT, counts->instructions[KIND_SALU]),
                100 * counts_utilization(counts));
    if (counts->helper_lanes)
        text_printf(next_phrase(&line), "%.0f%% of those helpers",
                    100 * counts_helper_share(counts));
    end_line(&line);
}

static void report_memory(Text *out, const Counts *counts)
{
    Line line = {.out = out, .title = "memory"};
    add_if_any(&line, counts->instructions[KIND_VECTOR_LOAD], "vector load");
    add_if_any(&line, counts->instructions[KIND_SCALAR_LOAD], "scalar load");
    add_if_any(&line, counts->instructions[KIND_VECTOR_STORE], "store");
    add_if_any(&line, counts->instructions[KIND_ATOMIC], "atomic");
    add_if_any(&line, counts->transactions, "transaction");
    end_line(&line);
    line = (Line){.out = out, .title = "LDS"};
    add_if_any(&line, counts->instructions[KIND_LDS], "instruction");
    add_if_any(&line, counts->conflict_cycles, "conflict cycle");
    end_line(&line);
}

static void report_stalls(Text *out, const Counts *counts)
{
    enum { MOST_CAUSES = 3, LEAST_PERCENT = 5 };
    Line line = {.out = out, .title = "waiting for"};
    Counts left = *counts;
    for (int shown = 0; shown < MOST_CAUSES; shown++) {
        Stall worst = counts_worst_stall(&left);
        double share = percent(left.stalls[worst], counts_stalls(counts));
        if (share >= LEAST_PERCENT)
            text_printf(next_phrase(&line), "%s %.0f%%", stall_name(worst), share);
        left.stalls[worst] = 0;
    }
    end_line(&line);
}

static void report_copies(Text *out, Copies copies)
{
    Line line = {.out = out, .title = "host copies"};
    if (copies.bytes_in || copies.bytes_out)
        text_printf(next_phrase(&line), "%s bytes in, %s out; about %s microseconds",
                    figure_text(out->arena, FIGURE_COUNT, copies.bytes_in),
                    figure_text(out->arena, FIGURE_COUNT, copies.bytes_out),
                    figure_text(out->arena, FIGURE_MICROSECONDS, copies.microseconds));
    end_line(&line);
}

static void report_heading(Text *out, const char *dispatch, const Stats *stats)
{
    text_add_printable(out, dispatch ? arena_printf(out->arena, "%s, on ", dispatch) : "");
    text_add_printable(out, stats->gpu->name);
    text_printf(out, ", wave %u", stats->occupancy.demand.wave_size);
    if (stats->timed) {
        text_add(out, ": ");
        add_amount(out, stats->waves, "wave", "s");
        text_printf(out, " in an estimated %s cycles (%s microseconds)",
                    figure_text(out->arena, FIGURE_COUNT, stats->cycles),
                    figure_text(out->arena, FIGURE_MICROSECONDS,
                                gpu_microseconds(stats->gpu, stats->cycles)));
    }
    text_add(out, "\n");
}

static void report_dispatch(Text *out, const char *name, const Stats *stats)
{
    report_heading(out, name, stats);
    report_occupancy(out, stats);
    if (!stats->timed)
        return;
    report_instructions(out, &stats->total);
    report_memory(out, &stats->total);
    report_stalls(out, &stats->total);
}

static void add_stats(Text *out, const Run *run)
{
    bool several = run->workload->dispatches.count > 1;
    for (uint32_t dispatch = 0; dispatch < run->device->done; dispatch++)
        report_dispatch(out, several ? run->workload->dispatches.items[dispatch].name : NULL,
                        &run->device->stats.items[dispatch]);
    if (!run->device->done || !run->device->stats.items[0].timed)
        return;
    Stats sum = device_stats(run->device);
    if (several)
        report_heading(out, "all passes", &sum);
    report_copies(out, sum.copies);
}

void report_stats(Text *out, const Run *run)
{
    Text ours = {.arena = out->arena};
    add_stats(&ours, run);
    Language language = run->workload->dispatches.items[0].program->interface.language;
    text_add(out, in_words_of(out->arena, language, text_string(&ours)));
}
