// Where on the screen a draw is dear: a map of its waves' instructions, and for its busiest loops,
// of their rounds, lanes and distinct values. A pixel shows the mean of the waves that covered it.
#include "base/file.h"
#include "viz/canvas/pixels.h"
#include "viz/panes/pane.h"

enum { MOST_MAPS = 7, TITLE_HEIGHT = 32, LEGEND_HEIGHT = 18, LEGEND_STEPS = 24 };

typedef enum Measure { INSTRUCTIONS, ROUNDS, LANES, VALUES } Measure;

typedef struct Map {
    Measure measure;
    const LoopProfile *loop; // NULL for the instructions
} Map;

typedef VEC(Map) Maps;

// NaN where no wave was.
static double value_at(const ScreenProfile *screen, Map map, size_t cell)
{
    if (!map.loop)
        return screen->pixels[cell] > 0 ? screen->instructions[cell] / screen->pixels[cell] : NAN;
    LoopCounts counts = map.loop->cells[cell];
    double over = map.measure == LANES ? counts.rounds : counts.entries;
    double sum = map.measure == LANES    ? counts.lanes
                 : map.measure == VALUES ? counts.values
                                         : counts.rounds;
    return over > 0 ? sum / over : NAN;
}

// Waterfalls first, and otherwise the loop with the most rounds.
static bool comes_before(const LoopProfile *a, const LoopProfile *b)
{
    if (a->is_waterfall != b->is_waterfall)
        return a->is_waterfall;
    return a->counts.rounds != b->counts.rounds ? a->counts.rounds > b->counts.rounds : a < b;
}

static Maps choose_maps(Arena *arena, const Profile *profile)
{
    Maps maps = {0};
    VEC_PUSH(arena, &maps, (Map){INSTRUCTIONS, NULL});
    for (;;) {
        const LoopProfile *last = VEC_LAST(&maps).loop, *next = NULL;
        VEC_EACH (loop, &profile->loops)
            if (loop->cells && (!last || comes_before(last, loop)) &&
                (!next || comes_before(loop, next)))
                next = loop;
        if (!next || maps.count + 2 + next->is_waterfall > MOST_MAPS)
            return maps;
        for (Measure measure = ROUNDS; measure <= (next->is_waterfall ? VALUES : LANES); measure++)
            VEC_PUSH(arena, &maps, (Map){measure, next});
    }
}

static void draw_title(Ui *ui, const Scene *scene, Box box, Map map)
{
    static const char *const titles[] = {"Instructions per wave", "Rounds per wave",
                                         "Lanes per round", "Distinct values per wave"};
    const char *subject = "the whole shader";
    if (map.loop)
        subject =
            ui_format(ui, "%s at %s:%u", map.loop->is_waterfall ? "waterfall" : "loop",
                      path_name(scene->program->source.files.items[map.loop->location.file].path),
                      map.loop->location.line);
    draw_text(ui->canvas, cut_top(&box, 16), ALIGN_LEFT, STYLE_HEADING, ui->theme->text,
              titles[map.measure]);
    draw_text(ui->canvas, box, ALIGN_LEFT, STYLE_SMALL, ui->theme->muted, subject);
}

static void draw_legend(Ui *ui, Box box, Range range)
{
    draw_label(ui, &box, ALIGN_LEFT, STYLE_SMALL, ui->theme->text,
               ui_format(ui, "%.0f", range.least));
    draw_label(ui, &box, ALIGN_RIGHT, STYLE_SMALL, ui->theme->text,
               ui_format(ui, "%.0f", range.most));
    Picture ramp = picture_create(ui->arena, LEGEND_STEPS, 1);
    for (uint32_t i = 0; i < LEGEND_STEPS; i++)
        ramp.pixels[i] = ramp_colour((Range){0, LEGEND_STEPS - 1}, i);
    if (box.width > 0)
        draw_picture(ui->canvas, box_inset(box, 0, 5), &ramp);
}

static void point_at_cell(Ui *ui, const ScreenProfile *screen, Map map, Box box)
{
    if (!ui_points_at(ui, box))
        return;
    uint32_t x =
        clamp((ui->pointer.at.x - box.x) / box.width * screen->width, 0, screen->width - 1);
    uint32_t y =
        clamp((ui->pointer.at.y - box.y) / box.height * screen->height, 0, screen->height - 1);
    double value = value_at(screen, map, (size_t)y * screen->width + x);
    if (!isnan(value))
        ui->tip = ui_format(ui, "%.1f at pixel (%u, %u)", value, x << screen->cell_shift,
                            y << screen->cell_shift);
}

static void draw_map(Ui *ui, const Scene *scene, const ScreenProfile *screen, Map map, Box room)
{
    Picture picture = picture_create(ui->arena, screen->width, screen->height);
    size_t cells = (size_t)screen->width * screen->height;
    Range range = {0, map.measure == LANES ? scene->program->wave_size : 1};
    for (size_t cell = 0; cell < cells; cell++)
        range_add(&range, ceil(value_at(screen, map, cell)));
    for (size_t cell = 0; cell < cells; cell++) {
        double value = value_at(screen, map, cell);
        picture.pixels[cell] = isnan(value) ? ui->theme->raised : ramp_colour(range, value);
    }
    cut_top(&room, TITLE_HEIGHT);
    cut_bottom(&room, LEGEND_HEIGHT);
    if (box_is_empty(room))
        return;
    Box box = box_fit(room, (float)screen->width, (float)screen->height);
    draw_title(ui, scene, (Box){box.x, box.y - TITLE_HEIGHT, box_right(room) - box.x, TITLE_HEIGHT},
               map);
    draw_picture(ui->canvas, box, &picture);
    draw_legend(ui, (Box){box.x, box_bottom(box), box.width, LEGEND_HEIGHT}, range);
    point_at_cell(ui, screen, map, box);
}

void draw_cost_map_pane(Ui *ui, const Scene *scene, Box body, Box tools)
{
    (void)tools;
    if (scene->program->interface.stage != STAGE_PIXEL) {
        draw_placeholder(ui, body, "Only a pixel shader has a cost map. Try `run --profile`.");
        return;
    }
    const Recording *recording = scene_recording(ui, scene, RECORD_PROFILE, body);
    if (!recording || !recording->profile.screen.width)
        return;
    const ScreenProfile *screen = &recording->profile.screen;
    Maps maps = choose_maps(ui->arena, &recording->profile);
    body = box_inset(body, GAP, 0);
    uint32_t columns = best_columns(body, maps.count, (float)screen->width / (float)screen->height,
                                    TITLE_HEIGHT + LEGEND_HEIGHT);
    float width = body.width / (float)columns;
    float height = body.height / (float)divide_up(maps.count, columns);
    Box row = {0};
    for (uint32_t i = 0; i < maps.count; i++) {
        row = i % columns ? row : cut_top(&body, height);
        draw_map(ui, scene, screen, maps.items[i], box_inset(cut_left(&row, width), GAP, 2));
    }
}
