#include "viz/panes/value_table.h"

#include <string.h>

enum { ROW_HEIGHT = 19, RULER_HEIGHT = 14, INDENT = 10, FEW_COLUMNS = 8, MAX_PARTS = 256 };
enum { SHOWN_ELEMENTS = 8, LONGEST_WHOLE = 64 };

void add_value_entry(Ui *ui, const Scene *scene, ValueEntries *entries, ValueEntry entry)
{
    VEC_PUSH(ui->arena, entries, entry);
    if (!entry.named.value || !name_set_has(&scene->state->expanded, entry.expression))
        return;
    const WaveValue *whole = wave_value_contents(entry.named.value, ui->arena);
    for (uint32_t i = 0; i < MIN(wave_value_child_count(whole), MAX_PARTS); i++) {
        NamedValue part = wave_value_child(whole, i, ui->arena);
        part.is_scalar |= entry.named.is_scalar;
        part.changed |= entry.named.changed;
        const char *joint = strchr("[.", part.name[0]) ? "" : ".";
        add_value_entry(ui, scene, entries,
                        (ValueEntry){part,
                                     ui_format(ui, "%s%s%s", entry.expression, joint, part.name),
                                     .depth = entry.depth + 1});
    }
}

bool is_long_array(const WaveValue *value)
{
    const Type *type = wave_value_type(value);
    return type->kind == TYPE_ARRAY &&
           wave_value_child_count(value) * MAX(count_scalars(type->element), 1) > LONGEST_WHOLE;
}

const char *lane_text(Ui *ui, const WaveValue *value, uint32_t lane)
{
    Text text = {.arena = ui->arena};
    if (!is_long_array(value)) {
        wave_value_add_lane(&text, value, lane, RADIX_DECIMAL);
        return text_string(&text);
    }
    uint32_t count = wave_value_child_count(value);
    uint32_t shown =
        type_is_scalar(wave_value_type(value)->element) ? SHOWN_ELEMENTS : MIN(count, 2);
    for (uint32_t i = 0; i < shown; i++)
        text_printf(&text, "%s%s", i ? ", " : "[",
                    lane_text(ui, wave_value_child(value, i, ui->arena).value, lane));
    text_add(&text,
             shown < count ? ui_format(ui, ", … %s more]", ui_count(ui, count - shown)) : "]");
    return text_string(&text);
}

// A float gives up digits to fit. A cell that is still too narrow speaks by its colour alone.
static void draw_cell_text(Ui *ui, Box box, Colour ink, const char *text, const double *roundable)
{
    Style style = {FACE_CODE, box.width < 16 ? 9 : 10};
    box = box_inset(box, box.width < 16 ? 0 : 2, 0);
    for (int digits = 4; roundable && box.width >= 18 && digits > 1 &&
                         text_width(ui->canvas, style, text) > box.width;
         digits--)
        text = ui_format(ui, "%.*g", digits, *roundable);
    if (box.width >= 60 || text_width(ui->canvas, style, text) <= box.width)
        draw_text(ui->canvas, box, ALIGN_CENTRE, style, ink, text);
}

static void draw_change_mark(Ui *ui, Box cell)
{
    draw_box(ui->canvas, (Box){cell.x, box_bottom(cell) + 1, cell.width, 1}, 0, ui->theme->muted);
}

static Box cells_of(const LaneGrid *grid, Box row, uint32_t first, uint32_t last)
{
    Box cell = lane_cell(grid, first, row);
    cell.width = box_right(lane_cell(grid, last, row)) - cell.x;
    return cell;
}

// Lanes that are masked off may still hold what it was in an earlier round.
static void draw_scalar(Ui *ui, const LaneGrid *grid, Box row, const NamedValue *named,
                        LaneMask active)
{
    Box cell = cells_of(grid, row, grid->first, grid->first + grid->count - 1);
    draw_box(ui->canvas, cell, cell.height / 2, colour_faded(ui->theme->scalar, 0.1F));
    draw_outline(ui->canvas, cell, cell.height / 2, 1,
                 colour_faded(ui->theme->scalar, named->changed ? 1 : 0.5F));
    const WaveValue *value = wave_value_contents(named->value, ui->arena);
    draw_cell_text(ui, box_inset(cell, GAP, 0), ui->theme->text,
                   lane_text(ui, value, lowest_lane(active) % MAX_LANES), NULL);
    if (named->changed)
        draw_change_mark(ui, box_inset(cell, GAP, 0));
}

static void draw_run(Ui *ui, Box cell, const WaveValue *value, LaneRun run, Range range,
                     bool is_active)
{
    double number = 0;
    if (!wave_value_number(value, lowest_lane(run.lanes), &number)) {
        draw_box(ui->canvas, cell, 3, ui->theme->raised);
        draw_cell_text(ui, cell, ui->theme->faint, run.text, NULL);
        return;
    }
    Colour fill = colour_mix(ui->theme->panel, ramp_colour(range, number), is_active ? 1 : 0.42);
    draw_box(ui->canvas, cell, 3, fill);
    draw_cell_text(ui, cell, ink_on(fill), run.text,
                   wave_value_type(value)->kind == TYPE_FLOAT ? &number : NULL);
}

Range range_of_runs(const WaveValue *value, const LaneRuns *runs)
{
    Range range = EMPTY_RANGE;
    double number = 0;
    VEC_EACH (run, runs)
        if (wave_value_number(value, lowest_lane(run->lanes), &number))
            range_add(&range, number);
    return range;
}

// Cells of lanes that did not run the present row are paler.
static void draw_vector(Ui *ui, const LaneGrid *grid, Box row, const NamedValue *named,
                        LaneMask active)
{
    LaneMask shown = first_lanes(grid->first + grid->count) & ~first_lanes(grid->first);
    LaneRuns runs = wave_value_runs(named->value, RADIX_DECIMAL, ui->arena);
    Range range = range_of_runs(named->value, &runs);
    VEC_EACH (run, &runs)
        if (run->lanes & shown)
            draw_run(ui,
                     cells_of(grid, row, lowest_lane(run->lanes & shown),
                              last_lane_of(run->lanes & shown)),
                     named->value, *run, range, run->lanes & active);
    EACH_LANE (lane, named->changed & shown)
        draw_change_mark(ui, lane_cell(grid, lane, row));
}

static const char *describe(Ui *ui, const Scene *scene, const ValueEntry *entry)
{
    Text tip = {.arena = ui->arena};
    text_printf(&tip, "`%s %s`\n", wave_value_type(entry->named.value)->name, entry->expression);
    if (entry->named.variable != NO_INDEX && entry->depth == 0)
        session_explain_variable(scene->session, scene->wave, entry->named.variable, &tip);
    text_add(&tip, tip.chars[tip.length - 1] == '\n' ? "" : "\n");
    text_add(&tip, "Click to colour the lanes by it.");
    return text_string(&tip);
}

static void draw_name(Ui *ui, const Scene *scene, Box box, const ValueEntry *entry)
{
    const Theme *theme = ui->theme;
    const NamedValue *named = &entry->named;
    cut_left(&box, (float)entry->depth * INDENT);
    Box handle = {box.x - 7, box.y, 16, box.height};
    cut_left(&box, INDENT);
    if (entry->is_watch)
        draw_icon_button(ui, cut_right(&box, 16), ICON_CLOSE, ACT_ON(WATCH, entry->expression),
                         "Remove this watch");
    if (named->value && wave_value_child_count(named->value))
        draw_icon_button(ui, handle,
                         name_set_has(&scene->state->expanded, entry->expression) ? ICON_DOWN
                                                                                  : ICON_RIGHT,
                         ACT_ON(EXPAND, entry->expression), "Show or hide its parts");
    if (named->value && ui_hotspot(ui, box, ACT_ON(COLOUR_BY, entry->expression)))
        ui->tip = describe(ui, scene, entry);
    Colour ink = !named->value ? theme->faint : named->is_scalar ? theme->scalar : theme->vector;
    cut_left(&box,
             draw_text(ui->canvas, box, ALIGN_LEFT, (Style){FACE_CODE, 11}, ink, named->name) +
                 GAP);
    if (named->value && !named->is_scalar && scene->lane != ALL_LANES && box.width > 20 &&
        has_lane(wave_value_lanes(named->value), scene->lane))
        draw_text(ui->canvas, box, ALIGN_RIGHT, STYLE_SMALL_CODE, theme->text,
                  lane_text(ui, named->value, scene->lane));
}

static void draw_entry(Ui *ui, const Scene *scene, const LaneColumns *columns, Box row,
                       const ValueEntry *entry)
{
    const NamedValue *named = &entry->named;
    if (named->changed)
        draw_box(ui->canvas, row, 0, colour_faded(ui->theme->vector, 0.12F));
    draw_name(ui, scene, (Box){columns->gutter.x, row.y, columns->gutter.width, row.height}, entry);
    Box cells = {columns->lanes.x, row.y + 2, columns->lanes.width, row.height - 5};
    if (!named->value) {
        draw_text(ui->canvas, cells, ALIGN_LEFT, STYLE_SMALL, ui->theme->faint, entry->problem);
        return;
    }
    (named->is_scalar ? draw_scalar : draw_vector)(ui, &columns->grid, cells, named,
                                                   scene_row_lanes(scene)->active);
    uint32_t lane = scene_point_at_lane(ui, scene, &columns->grid, row);
    if (lane != ALL_LANES && has_lane(wave_value_lanes(named->value), lane)) {
        ui_hotspot(ui, cells, ACT(FOCUS_LANE, lane));
        ui->tip = ui_format(ui, "%s\n`%s = %.400s`", scene_lane_name(ui, scene, lane),
                            entry->expression, lane_text(ui, named->value, lane));
    }
}

void draw_value_table(Ui *ui, const Scene *scene, PaneId pane, Box body, Box tools,
                      const ValueEntries *entries)
{
    uint32_t size = scene->program->wave_size;
    bool few = scene->state->few_columns && size > FEW_COLUMNS;
    if (ui->has_controls && size > FEW_COLUMNS)
        draw_chip(ui, &tools, ALIGN_RIGHT,
                  (Chip){"8 lanes", ACT(SWITCH_COLUMNS, 0),
                         "Wider cells, for the eight lanes around the one that you follow (`x`)",
                         few});
    if (entries->count == 0) {
        draw_placeholder(ui, body,
                         scene->wave ? "No variable is in scope here." : scene_absence(scene));
        return;
    }
    LaneColumns columns = lane_columns(ui, scene, body, few ? FEW_COLUMNS : size);
    if (few && scene->focus.lane != ALL_LANES)
        columns.grid.first = scene->focus.lane / FEW_COLUMNS * FEW_COLUMNS;
    draw_lane_numbers(ui, scene, &columns.grid, cut_top(&body, RULER_HEIGHT));
    uint32_t changed = NO_INDEX;
    for (uint32_t i = 0; i < entries->count; i++)
        changed = entries->items[i].named.changed && entries->items[i].depth == 0 ? i : changed;
    ListView list =
        list_view(ui, &scene->state->scrolls[pane], body, entries->count, ROW_HEIGHT, changed, 1);
    for (uint32_t i = list.first; i < list.end; i++)
        draw_entry(ui, scene, &columns, list_row(&list, i), &entries->items[i]);
    body.height = fminf(body.height, list_row(&list, entries->count).y - body.y);
    draw_lane_bands(ui, scene, &columns.grid, body);
}
