#include "viz/panes/tracks.h"

// Cycles of each state within one point of the axis.
typedef float Column[STATE_COUNT];

Colour state_colour(const Theme *theme, WaveState state)
{
    return (Colour[]){[STATE_ISSUE] = theme->vector,
                      [STATE_BARRIER] = theme->together,
                      [STATE_MEMORY] = colour_mix(theme->panel, theme->literal, 0.6),
                      [STATE_WAIT] = theme->faint}[state];
}

static void draw_state(Ui *ui, Box box, WaveState state)
{
    float share = state == STATE_ISSUE ? 1 : state == STATE_WAIT ? 0.12F : 0.45F;
    draw_box(ui->canvas, box_around(box_centre(box), box.width, fmaxf(box.height * share, 1)), 0,
             state_colour(ui->theme, state));
}

void draw_state_key(Ui *ui, Box bar)
{
    static const char *const names[2][STATE_COUNT] = {
        {"issue", "barrier", "memory", "other"},
        {"issues", "waits at a barrier", "waits for memory", "other waits"}};
    bool is_wide = bar.width > 430;
    for (WaveState state = 0; state < STATE_COUNT; state++) {
        draw_state(ui, box_around(box_centre(cut_left(&bar, 12)), 12, 12), state);
        cut_left(&bar, 4);
        draw_label(ui, &bar, ALIGN_LEFT, is_wide ? STYLE_BODY : STYLE_SMALL, ui->theme->muted,
                   names[is_wide][state]);
        cut_left(&bar, is_wide ? GAP : 0);
    }
}

TimeAxis axis_over(const Tracks *tracks, Box box)
{
    TimeAxis axis = {box.x, fmaxf(box.width, 1), UINT64_MAX, 0};
    VEC_EACH (track, tracks) {
        axis.start = MIN(axis.start, track_start(*track));
        axis.end = MAX(axis.end, track_end(*track));
    }
    axis.end = MAX(axis.end, axis.start + 1);
    return axis;
}

static double axis_offset(const TimeAxis *axis, uint64_t cycle)
{
    return axis->width *
           clamp(((double)cycle - (double)axis->start) / (double)(axis->end - axis->start), 0, 1);
}

float axis_x(const TimeAxis *axis, uint64_t cycle)
{
    return axis->x + (float)axis_offset(axis, cycle);
}

void draw_time_axis(Ui *ui, const TimeAxis *axis, Box row)
{
    enum { LEAST_SPACING = 64 };
    uint64_t step = 1;
    for (uint32_t i = 0; axis_offset(axis, axis->start + step) < fminf(LEAST_SPACING, axis->width);
         i++)
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    draw_box(ui->canvas, (Box){axis->x, row.y, axis->width, 1}, 0, ui->theme->rule);
    draw_text(ui->canvas, (Box){row.x, row.y + 2, axis->x - row.x - GAP, row.height}, ALIGN_RIGHT,
              STYLE_SMALL, ui->theme->faint, "cycle");
    for (uint64_t cycle = round_up(axis->start, step); cycle <= axis->end; cycle += step) {
        float x = axis_x(axis, cycle);
        const char *label = ui_count(ui, cycle);
        draw_box(ui->canvas, (Box){x, row.y, 1, 6}, 0, ui->theme->faint);
        if (x + 3 + text_width(ui->canvas, STYLE_SMALL, label) < box_right(row))
            draw_text(ui->canvas, (Box){x + 3, row.y + 2, row.width, row.height}, ALIGN_LEFT,
                      STYLE_SMALL, ui->theme->faint, label);
    }
}

// A track may have half a million intervals, and this runs in every frame.
static void add_to_columns(Column *columns, const TimeAxis *axis, const Track *track)
{
    double scale = axis->width / (double)(axis->end - axis->start);
    VEC_EACH (interval, &track->intervals) {
        double left = scale * (double)(int64_t)(interval->start - axis->start);
        double right = scale * (double)(int64_t)(interval->end - axis->start);
        left = MAX(left, 0), right = MIN(right, axis->width);
        for (int i = (int)left; i < right; i++)
            columns[i][interval->state] += (float)(MIN(right, i + 1) - MAX(left, i));
    }
}

// Issuing is brief, and would be lost if it did not count for more.
static WaveState state_of_column(const Column column)
{
    enum { ISSUE_WEIGHT = 6 };
    WaveState best = STATE_COUNT;
    float most = 0;
    for (WaveState state = 0; state < STATE_COUNT; state++) {
        float weight = column[state] * (state == STATE_ISSUE ? ISSUE_WEIGHT : 1);
        best = weight > most ? state : best;
        most = fmaxf(most, weight);
    }
    return best;
}

void draw_track(Ui *ui, const TimeAxis *axis, Box row, const Track *track)
{
    uint32_t first = (uint32_t)axis_offset(axis, track_start(track));
    uint32_t last = (uint32_t)axis_offset(axis, track_end(track));
    Column *columns = ARENA_ARRAY(ui->arena, Column, last + 2);
    add_to_columns(columns, axis, track);
    for (uint32_t at = first, end = 0; at <= last; at = end) {
        WaveState state = state_of_column(columns[at]);
        for (end = at + 1; end <= last && state_of_column(columns[end]) == state;)
            end++;
        if (state != STATE_COUNT)
            draw_state(ui, (Box){axis->x + (float)at, row.y, (float)(end - at), row.height}, state);
    }
    if (track->hangs && track->at_barrier)
        draw_state(ui, (Box){axis->x + (float)last, row.y, axis->width - (float)last, row.height},
                   STATE_BARRIER);
    Box life = {axis->x + (float)first, row.y, (float)(last - first + 1), row.height};
    if (ui_points_at(ui, life) && ui_hotspot(ui, life, ACT(FOCUS_WAVE, track->wave)))
        ui->tip = ui_format(ui, "wave %s, from cycle %s to %s\nClick to debug it.",
                            ui_count(ui, track->wave), ui_count(ui, track_start(track)),
                            ui_count(ui, track_end(track)));
}

double draw_issue_share(Ui *ui, const TimeAxis *axis, Box row, const Tracks *tracks)
{
    Column *columns = ARENA_ARRAY(ui->arena, Column, (size_t)axis->width + 2);
    VEC_EACH (track, tracks)
        add_to_columns(columns, axis, *track);
    draw_box(ui->canvas, (Box){axis->x, row.y, axis->width, row.height}, 0, ui->theme->raised);
    double sum = 0;
    for (uint32_t i = 0; (float)i < axis->width; i++) {
        float share = fminf(columns[i][STATE_ISSUE], 1);
        Box column = {axis->x + (float)i, row.y, 1, row.height};
        draw_box(ui->canvas, cut_bottom(&column, share * row.height), 0, ui->theme->vector);
        sum += share;
    }
    return sum / axis->width;
}

// Waves take turns in the simulator, so the wave in focus has a clock of its own.
static uint64_t present_cycle(const Scene *scene)
{
    if (!scene->machine)
        return scene_step(scene);
    const Timing *timing = session_timing(scene->session);
    if (scene->wave)
        return timing_of_wave(timing, scene->wave).since;
    return session_position(scene->session).at_end ? UINT64_MAX : timing_cycle(timing);
}

void draw_present_cycle(Ui *ui, const Scene *scene, const TimeAxis *axis, Box rows)
{
    float x = axis_x(axis, present_cycle(scene));
    draw_box(ui->canvas, (Box){x, rows.y, axis->x + axis->width + 1 - x, rows.height}, 0,
             colour_faded(ui->theme->panel, scene_veil(scene)));
    draw_box(ui->canvas, (Box){x, rows.y, 1.2F, rows.height}, 0, ui->theme->text);
}
