#include "viz/panes/lane_bars.h"

static void draw_colour_key(Ui *ui, const Scene *scene, Range range, Box *tools)
{
    enum { STEPS = 10, STEP_WIDTH = 4 };
    draw_chip(ui, tools, ALIGN_LEFT,
              (Chip){scene->player->colour, ACT_ON(COLOUR_BY, NULL),
                     "The lanes are coloured by this. Click to stop.", true});
    if (range.least > range.most || tools->width < 110)
        return;
    draw_label(ui, tools, ALIGN_LEFT, STYLE_SMALL, ui->theme->muted,
               ui_format(ui, "%.3g", range.least));
    for (uint32_t i = 0; i < STEPS; i++)
        draw_box(ui->canvas, box_around(box_centre(cut_left(tools, STEP_WIDTH)), STEP_WIDTH, 8), 0,
                 ramp_colour((Range){0, STEPS - 1}, i));
    cut_left(tools, GAP);
    draw_label(ui, tools, ALIGN_LEFT, STYLE_SMALL, ui->theme->muted,
               ui_format(ui, "%.3g", range.most));
}

void draw_lane_tools(Ui *ui, const Scene *scene, Range range, Box tools)
{
    const Rows *rows = &scene->rows;
    if (ui->has_controls && tools.width > 160) {
        draw_icon_button(ui, box_inset(cut_right(&tools, 22), 0, 3), ICON_PLUS, ACT(ZOOM_ROWS, 1),
                         "Zoom in (`z`)");
        draw_icon_button(ui, box_inset(cut_right(&tools, 22), 0, 3), ICON_MINUS, ACT(ZOOM_ROWS, -1),
                         "Zoom out (`Z`)");
        const char *count =
            ui_plural(ui, rows->count, rows->grain == GRAIN_INSTRUCTION ? "instruction" : "line");
        draw_chip(ui, &tools, ALIGN_RIGHT,
                  (Chip){ui_format(ui, "%s%s", rows->history->truncated ? "the first " : "", count),
                         ACT(SWITCH_GRAIN, GRAIN_INSTRUCTION),
                         "A row for each line, or for each instruction (`i`)", false});
    }
    if (scene->player->colour)
        draw_colour_key(ui, scene, range, &tools);
}

void draw_lane_legend(Ui *ui, const Scene *scene, Box *body)
{
    uint32_t states = scene_states(scene);
    float room = body->width - 2 * PADDING, used = 0, lines = 1;
    EACH_LANE (state, states) {
        float width = legend_entry_width(ui, (LaneState)state);
        lines += used + width > room ? 1 : 0;
        used = used + width > room ? width : used + width;
    }
    Box legend = box_inset(cut_bottom(body, LEGEND_HEIGHT + (lines - 1) * LINE_HEIGHT), PADDING, 2),
        bar = {0};
    EACH_LANE (state, states)
        if (!draw_legend_entry(ui, &bar, (LaneState)state)) {
            bar = cut_top(&legend, LINE_HEIGHT);
            draw_legend_entry(ui, &bar, (LaneState)state);
        }
}
