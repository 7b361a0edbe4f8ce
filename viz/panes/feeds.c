#include "viz/panes/feeds.h"

// With more sources than MOST_SOURCES for each lane, only one lane's threads are drawn.
enum { LEAST_HEIGHT = 32, MOST_SOURCES = 4, ARROW_LENGTH = 5 };

static float lane_x(const LaneGrid *grid, uint32_t lane)
{
    return box_centre(lane_cell(grid, lane, (Box){0})).x;
}

static void draw_thread(Ui *ui, Point from, Point to)
{
    draw_curve(ui->canvas, from, to, 1.1F, colour_faded(ui->theme->together, 0.7F));
}

// All receivers get one result, so the threads meet.
static void draw_hub(Ui *ui, const LaneGrid *grid, Box box, LaneMask sources, LaneMask receivers)
{
    Point hub = {0, count_lanes(sources) == 1 ? box.y : box_centre(box).y};
    EACH_LANE (lane, sources)
        hub.x += lane_x(grid, lane) / (float)count_lanes(sources);
    EACH_LANE (lane, sources)
        draw_thread(ui, (Point){lane_x(grid, lane), box.y}, hub);
    EACH_LANE (lane, receivers)
        draw_thread(ui, hub, (Point){lane_x(grid, lane), box_bottom(box)});
    draw_disc(ui->canvas, hub, 3, ui->theme->together);
}

static void draw_threads(Ui *ui, const Scene *scene, const LaneGrid *grid, Box box,
                         const LaneFeeds *feeds)
{
    bool has_choice = scene->lane != ALL_LANES && has_lane(feeds->lanes, scene->lane);
    uint32_t chosen = has_choice ? scene->lane : last_lane_of(feeds->lanes);
    EACH_LANE (lane, feeds->lanes)
        if (lane == chosen || (!has_choice && count_lanes(feeds->sources[lane]) <= MOST_SOURCES))
            EACH_LANE (source, feeds->sources[lane])
                draw_thread(ui, (Point){lane_x(grid, source), box.y},
                            (Point){lane_x(grid, lane), box_bottom(box)});
}

static bool row_has_feeds(const Scene *scene, LaneFeeds *feeds)
{
    return scene->wave && session_latest_feeds(scene->session, scene->wave, feeds) &&
           feeds->lanes &&
           same_line(scene->program->code.items[feeds->pc].location, scene->location) &&
           (scene->rows.grain != GRAIN_INSTRUCTION || feeds->pc == scene->pc);
}

void draw_feeds(Ui *ui, const Scene *scene, const LaneColumns *columns, Box row)
{
    LaneFeeds feeds;
    if (!row_has_feeds(scene, &feeds))
        return;
    LaneMask sources = 0, shared = ~(LaneMask)0;
    EACH_LANE (lane, feeds.lanes) {
        sources |= feeds.sources[lane];
        shared &= feeds.sources[lane];
    }
    const LaneGrid *grid = &columns->grid;
    Box card = {row.x, box_bottom(row), row.width, ceilf(LEAST_HEIGHT / row.height) * row.height};
    draw_box(ui->canvas, card, 0, ui->theme->panel);
    draw_text(ui->canvas, (Box){columns->gutter.x, card.y, columns->gutter.width, card.height},
              ALIGN_RIGHT, STYLE_SMALL, ui->theme->together,
              count_lanes(sources) == 1 ? ui_format(ui, "from lane %u", lowest_lane(sources))
              : sources                 ? ui_format(ui, "from %u lanes", count_lanes(sources))
                                        : "from no lane");
    cut_bottom(&card, ARROW_LENGTH + 2);
    if (sources && sources == shared)
        draw_hub(ui, grid, card, sources, feeds.lanes);
    else
        draw_threads(ui, scene, grid, card, &feeds);
    EACH_LANE (lane, feeds.lanes) {
        Point base = {lane_x(grid, lane), box_bottom(card)};
        draw_arrowhead(ui->canvas, base, (Point){base.x, base.y + ARROW_LENGTH},
                       fminf(grid->pitch - 1, 6), ui->theme->together);
    }
    EACH_LANE (lane, sources)
        draw_disc(ui->canvas, (Point){lane_x(grid, lane), card.y}, fminf(grid->pitch * 0.3F, 3),
                  ui->theme->together);
}
