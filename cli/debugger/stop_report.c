// What the console says when the session has stopped.
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "cli/debugger/pictures.h"
#include "cli/report/findings.h"
#include "isa/listing.h"
#include "sim/trace/lane_text.h"

void console_await(Console *console)
{
    while (!session_work(console->session, SESSION_SLICE))
        if (console->interrupted && *console->interrupted)
            session_pause(console->session);
    console->frame = console->next_listed_line = 0;
}

void console_show_source(Console *console, Location location, bool current)
{
    const char *text = source_line(console->scratch, &session_program(console->session)->source,
                                   location.file, location.line);
    page_printf(console->page, current ? INK_BOLD : INK_FAINT, "%s%-6u", current ? "> " : "  ",
                location.line);
    page_write(console->page, current ? INK_BOLD : INK_PLAIN, text ? text : "(no source)");
    page_end_line(console->page);
}

static void show_heading(Console *console, const Frame *frame)
{
    const Session *session = console->session;
    Focus focus = session_focus(session);
    Text text = {.arena = console->scratch};
    if (session_device(session)->queue.count > 1)
        text_printf(&text, "pass %u, ", focus.dispatch);
    text_add_wave(&text, session_machine(session), frame->wave);
    if (focus.lane != ALL_LANES) {
        text_printf(&text, ", lane %u, ", focus.lane);
        text_add_work_item(&text, session_machine(session), frame->wave, focus.lane);
    }
    Place place = source_place(&session_program(session)->source, frame->location);
    page_printf(console->page, INK_CYAN, "[%s] %s", text_string(&text), frame->function);
    if (place.file && place.line)
        page_printf(console->page, INK_CYAN, " at %s:%u", path_name(place.file), place.line);
    page_line(console->page, INK_FAINT, ", step %" PRIu64, session_position(session).step);
}

static void show_activity(Console *console, const Wave *wave)
{
    LanePattern pattern = session_lanes(console->session, wave);
    uint32_t helpers = count_lanes(pattern.active & pattern.helpers);
    page_write(console->page, INK_PLAIN, "        ");
    draw_lane_strip(console, &pattern);
    page_printf(console->page, INK_FAINT, "  %u %s", count_lanes(pattern.active),
                wave->status == WAVE_AT_BARRIER ? "at a barrier" : "active");
    if (helpers)
        page_printf(console->page, INK_FAINT, ", %u as helper%s", helpers, helpers == 1 ? "" : "s");
    page_end_line(console->page);
}

void console_show_place(Console *console)
{
    Frame frame = console_frame(console);
    if (!frame.wave)
        return;
    show_heading(console, &frame);
    if (frame.location.line)
        console_show_source(console, frame.location, true);
    else
        console_say(console, "> L%-5u%s", frame.pc,
                    inst_text(console->scratch, session_program(console->session), frame.pc));
    show_activity(console, frame.wave);
}

static void show_ending(Console *console)
{
    const Session *session = console->session;
    const char *printed = session_printed(session);
    for (size_t length; *printed; printed += length + (printed[length] != '\0')) {
        length = strcspn(printed, "\n");
        console_say(console, "%.*s", (int)length, printed);
    }
    RunPosition end = session_position(session);
    console_say(console, "The run has ended, after %" PRIu64 " steps and about %" PRIu64 " cycles.",
                end.step, end.cycle);
    if (session_findings(session)->list.count)
        console_execute(console, "info findings");
}

// One that cannot be evaluated here is left out, as in gdb.
static void show_displays(Console *console)
{
    Frame frame = console_frame(console);
    VEC_EACH (expression, &console->displays) {
        const WaveValue *value =
            session_evaluate(console->session, &frame, *expression, console->scratch,
                             &(Diagnostics){.arena = console->scratch});
        if (value)
            draw_value(console, *expression, value, RADIX_DECIMAL);
    }
}

void console_show_stop(Console *console)
{
    const Stop *stop = session_stop(console->session);
    if (stop->finding) {
        report_finding(console->page.out, stop->finding, console->page.colour);
    } else if (stop->cause == CAUSE_END) {
        show_ending(console);
    } else if (*stop->text) {
        page_write(console->page, stop->cause == CAUSE_FAILED ? INK_RED : INK_YELLOW, stop->text);
        page_end_line(console->page);
    }
    console_show_place(console);
    show_displays(console);
}
