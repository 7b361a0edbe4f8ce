// The mask stack: the lanes that run, and under them each level of waiting lanes with its reason.
// The level that rejoins next comes first.
#include "viz/panes/pane.h"

enum { LEVEL_HEIGHT = 32, STRIP_HEIGHT = 11, COUNT_WIDTH = 18 };

static void draw_strip(Ui *ui, const Scene *scene, const LaneGrid *grid, Box strip, LaneMask lanes)
{
    for (uint32_t lane = 0; lane < grid->count; lane++) {
        Box cell = lane_cell(grid, lane, strip);
        LaneLook look = lane_look(&scene->lanes, lane);
        Colour waiting = look.helper ? colour_faded(ui->theme->helper, 0.55F) : ui->theme->faint;
        if (has_lane(lanes, lane) && look.active)
            draw_lane(ui, cell, 1, look);
        else
            draw_box(ui->canvas, box_inset(cell, 0, 1), 2,
                     has_lane(lanes, lane) ? waiting : ui->theme->raised);
    }
    draw_lane_bands(ui, scene, grid, strip);
}

static void draw_level(Ui *ui, const Scene *scene, Box box, LaneMask lanes, const char *text)
{
    box = box_inset(box, PADDING, 0);
    Box words = cut_top(&box, LINE_HEIGHT), strip = cut_top(&box, STRIP_HEIGHT);
    draw_text(ui->canvas, cut_right(&strip, COUNT_WIDTH), ALIGN_RIGHT, STYLE_SMALL_CODE,
              ui->theme->text, ui_format(ui, "%u", count_lanes(lanes)));
    if (ui_points_at(ui, words))
        ui->tip = text;
    draw_prose(ui, &words, STYLE_SMALL, ui->theme->muted, text);
    LaneGrid grid = lane_grid(ui, strip, scene->program->wave_size, scene->machine->raster, 18);
    draw_strip(ui, scene, &grid, strip, lanes);
    uint32_t lane = scene_point_at_lane(ui, scene, &grid, strip);
    if (lane == ALL_LANES)
        return;
    Text why = {.arena = ui->arena};
    session_explain_lane(scene->session, scene->wave, lane, &why);
    ui->tip = text_string(&why);
    ui_hotspot(ui, strip, ACT(FOCUS_LANE, lane));
}

float masks_pane_height(const Scene *scene)
{
    uint32_t running =
        1U << LANE_ABSENT | 1U << LANE_ACTIVE | 1U << LANE_HELPER | 1U << LANE_AT_BARRIER;
    return LEVEL_HEIGHT * (float)(1 + MIN(count_lanes(scene_states(scene) & ~running), 2));
}

void draw_masks_pane(Ui *ui, const Scene *scene, Box body, Box tools)
{
    if (!scene->wave) {
        draw_placeholder(ui, body, scene_absence(scene));
        return;
    }
    MaskStack stack = session_mask_stack(scene->session, scene->wave, ui->arena);
    int digits = (int)divide_up(scene->program->wave_size, 4);
    draw_label(ui, &tools, ALIGN_RIGHT, STYLE_SMALL_CODE, ui->theme->faint,
               ui_format(ui, "0x%0*llx", digits, (unsigned long long)scene->lanes.active));
    ListView list = list_view(ui, &scene->state->scrolls[PANE_MASKS], body, stack.count + 1,
                              LEVEL_HEIGHT, NO_INDEX, 1);
    draw_level(ui, scene, list_row(&list, 0), scene->lanes.active,
               "`exec`: active after this step");
    for (uint32_t i = MAX(list.first, 1); i < list.end; i++) {
        const MaskLevel *level = &stack.items[stack.count - i];
        draw_level(ui, scene, list_row(&list, i), level->lanes, level->text);
    }
}
