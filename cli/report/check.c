#include "cli/report/check.h"

#include <inttypes.h>
#include <string.h>

#include "cli/report/findings.h"
#include "cli/report/page.h"
#include "cli/report/table.h"

#define TELLING_RELATIVE_ERROR 1e-3

const char *describe_sub_groups(Arena *arena, const RealDevice *device)
{
    if (device->sub_groups == SUB_GROUPS_ONE_LANE)
        return "none; supplied with one lane";
    if (device->sub_groups == SUB_GROUPS_PTX)
        return "32 lanes, supplied with inline PTX";
    return device->wave_size ? arena_printf(arena, "%u lanes", device->wave_size)
                             : "of unknown size";
}

static void add_shell_word(Text *text, const char *word)
{
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=,:+";
    bool quoted = !*word || word[strspn(word, PLAIN)];
    text_add(text, quoted ? " '" : " ");
    for (; *word; word++)
        text_append(text, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    text_add(text, quoted ? "'" : "");
}

const char *debug_command_line(Arena *arena, const Trial *trial)
{
    const Workload *workload = trial->simulated->workload;
    Text text = {.arena = arena};
    text_add(&text, "wavestep debug");
    add_shell_word(&text, *workload->path == '-' ? arena_printf(arena, "./%s", workload->path)
                                                 : workload->path);
    VEC_EACH (setting, &workload->settings) {
        const Option *option = option_named(launch_options, setting->name);
        if (!option || !option->value)
            continue;
        text_printf(&text, " %s%s", setting->name[1] ? "--" : "-", setting->name);
        add_shell_word(&text, setting->value);
    }
    return text_string(&text);
}

static const char *describe_tolerance(Arena *arena, Tolerance tolerance)
{
    Text text = {.arena = arena};
    if (tolerance.ulps > 0)
        text_printf(&text, " or %g ulps", tolerance.ulps);
    if (tolerance.absolute > 0)
        text_printf(&text, " or %.2g absolute", tolerance.absolute);
    if (tolerance.relative > 0)
        text_printf(&text, " or %.2g relative", tolerance.relative);
    return text.length ? text_string(&text) + strlen(" or ") : "none";
}

static void write_mismatches(Page page, const Trial *trial, const Difference *difference)
{
    Table table = table_with(page.out->arena, WORDS("<    where", "simulator",
                                                    trial->is_reference ? "reference" : "device"));
    for (size_t i = 0; i < MIN(difference->mismatch_count, MAX_MISMATCHES); i++) {
        table_row(&table, WORDS(arena_printf(table.arena, "    %s", difference->first[i].where)));
        table_add(&table, difference->first[i].left);
        table_add(&table, difference->first[i].right);
    }
    table_write(&table, page.out);
}

static void write_errors(Page page, const ComparedOutput *output)
{
    const Difference *difference = &output->difference;
    page_printf(page, INK_PLAIN, "    largest error %.2g", difference->max_absolute);
    // Beside a value near zero, a harmless error is huge by these measures.
    bool telling = difference->mismatch_count || difference->max_relative < TELLING_RELATIVE_ERROR;
    if (difference->max_absolute > 0 && telling)
        page_printf(page, INK_PLAIN, " absolute, %.2g relative, %.3g ulps",
                    difference->max_relative, difference->max_ulps);
    page_line(page, INK_PLAIN, "; tolerance %s",
              describe_tolerance(page.out->arena, output->tolerance));
}

static void write_output(Page page, const Trial *trial, const ComparedOutput *output)
{
    const Difference *difference = &output->difference;
    page_printf(page, INK_BOLD, "  %s: ", output->name);
    if (difference->left_count != difference->right_count)
        page_printf(page, INK_RED, "has %zu values, and the reference's has %zu",
                    difference->left_count, difference->right_count);
    else if (difference->mismatch_count)
        page_printf(page, INK_RED, "%zu of %zu values differ", difference->mismatch_count,
                    difference->left_count);
    else
        page_printf(page, INK_GREEN, "%zu value%s %s", difference->left_count,
                    difference->left_count == 1 ? "" : "s",
                    difference->max_absolute > 0 ? "within tolerance" : "equal");
    page_end_line(page);
    if (output->has_floats)
        write_errors(page, output);
    if (difference->mismatch_count)
        write_mismatches(page, trial, difference);
}

static void write_writer(Page page, const Trial *trial)
{
    const Writer *writer = &trial->writer;
    const Workload *workload = trial->simulated->workload;
    Text who = {.arena = page.out->arena};
    for (uint32_t i = 0; i < writer->dimensions; i++)
        text_printf(&who, "%s%u", i ? ", " : "", writer->position[i]);
    page_printf(page, INK_PLAIN, "  The first comes from %s (%s)",
                writer->is_pixel ? "pixel" : "work-item", text_string(&who));
    if (workload->dispatches.count > 1)
        page_printf(page, INK_PLAIN, " of pass %u (%s)", writer->dispatch + 1,
                    workload->dispatches.items[writer->dispatch].name);
    if (writer->place.line)
        page_printf(page, INK_PLAIN, ", at %s:%u", writer->place.file, writer->place.line);
    page_line(page, INK_PLAIN, ". To step through it:");
    page_line(page, INK_CYAN, "    %s", debug_command_line(page.out->arena, trial));
    if (writer->is_pixel)
        page_printf(page, INK_PLAIN, "    and there: pixel %u %u", writer->position[0],
                    writer->position[1]);
    else
        page_printf(page, INK_PLAIN, "    and there: wave %" PRIu64 ", lane %u", writer->wave,
                    writer->lane);
    page_end_line(page);
}

// Reasons for a difference that lie with neither side.
static const char *caveat_of(const Trial *trial)
{
    if (!trial->uses_waves)
        return NULL;
    if (trial->device->sub_groups == SUB_GROUPS_ONE_LANE)
        return "With sub-groups of one lane, a kernel that counts on having more gives another "
               "result.";
    if (trial->writer.is_pixel)
        return "Devices differ in which pixels share a wave, so a result that depends on that will "
               "differ.";
    return "A device need not reconverge its lanes as early as the simulator does, so a wave "
           "operation in "
           "divergent code may see other lanes there.";
}

static void write_heading(Page page, const Trial *trial)
{
    Arena *arena = page.out->arena;
    const RealDevice *device = trial->device;
    page_write(page, INK_BOLD, trial->is_reference ? "The reference" : "The program");
    if (device)
        page_printf(page, INK_BOLD, " on %s", device->name);
    if (device)
        page_printf(page, INK_PLAIN, " (%s, %s)", real_device_id(arena, device), device->platform);
    page_end_line(page);
    if (device && trial->uses_waves && trial->simulated)
        page_line(page, INK_PLAIN, "  sub-groups on the device: %s; in the simulator: %u lanes",
                  describe_sub_groups(arena, device),
                  trial->simulated->workload->dispatches.items[0].program->wave_size);
}

static void write_trial(Page page, const Trial *trial)
{
    write_heading(page, trial);
    VEC_EACH (output, &trial->outputs)
        write_output(page, trial, output);
    if (trial->reason)
        page_paragraph(page, INK_YELLOW, "not compared:", trial->reason);
    if (trial->outcome == TRIAL_WITHHELD && !trial->is_reference)
        page_paragraph(page, INK_CYAN,
                       "hint:", "--force sends it all the same, which may freeze a GPU");
    if (trial->simulated && trial->writer.found && trial->outcome == TRIAL_DIFFERS)
        write_writer(page, trial);
    if (trial->outcome == TRIAL_DIFFERS && caveat_of(trial))
        page_paragraph(page, INK_CYAN, "note:", caveat_of(trial));
    if (trial->reason)
        return;
    bool agrees = trial->outcome == TRIAL_AGREES;
    page_line(page, agrees ? INK_GREEN : INK_RED, "The simulator %s the %s.",
              agrees ? "agrees with" : "differs from",
              trial->is_reference ? "reference" : "device");
}

void report_check(Text *out, const Check *check, bool colour)
{
    Page page = {out, colour};
    const Run *shown = NULL;
    VEC_EACH (trial, &check->trials) {
        if (trial != check->trials.items)
            page_end_line(page);
        if (trial->simulated && trial->simulated != shown) {
            shown = trial->simulated;
            VEC_EACH (finding, &shown->device->findings.list)
                if ((*finding)->severity != SEVERITY_NOTE)
                    report_finding(out, *finding, colour);
        }
        write_trial(page, trial);
    }
}
