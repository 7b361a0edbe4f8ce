// An image or buffer as it fills, with the wave in focus marked on it. What is yet to be drawn
// shows faintly.
#include "viz/panes/screen.h"

#include "model/value.h"
#include "sim/exec/inputs.h"
#include "sim/raster/raster.h"
#include "viz/record/pictures.h"

// Below LEAST_ZOOM, single lanes cannot be seen, so a loupe shows the wave as well.
enum {
    LEAST_ZOOM = 4,
    LEAST_NUMBERED_ZOOM = 13,
    LOUPE_MARGIN = 2,
    WIDEST_WAVE = 32,
    GROUPS_HEIGHT = 62,
    LONE_HEIGHT = 38
};

// What is shown, and where the lanes of the wave in focus lie on it.
typedef struct ShownData {
    const Data *data;
    FinalOutput final_output; // empty if unknown
    uint32_t width, height;   // 0 for a buffer that is no picture
    bool is_the_grid;         // its pixels are the launch's pixels or work-items
    bool is_final;            // it is shown as it ends up, whatever has been written so far
    Range range;              // of a buffer with rows
    bool has_loupe;
    LaneMask lanes;
    Pixel pixels[MAX_LANES];
} ShownData;

static bool is_bound_for_writing(const Dispatch *dispatch, const Data *data)
{
    const Interface *interface = &dispatch->program->interface;
    for (uint32_t i = 0; i < interface->resources.count; i++)
        VEC_EACH (slot, &dispatch->bindings[i].slots)
            if (interface->resources.items[i].written && slot->buffer == data->buffer &&
                slot->image == data->image)
                return true;
    return false;
}

static uint32_t interest_in(const Dispatch *dispatch, const Data *data)
{
    if (data->image &&
        (data->image == dispatch->draw.targets[0] || data->image == dispatch->draw.depth))
        return data->image == dispatch->draw.depth ? 4 : 5;
    return is_bound_for_writing(dispatch, data) ? 2 + (data->image != NULL) : data->is_output;
}

static void place_lanes(const Scene *scene, ShownData *shown)
{
    if (scene->machine && scene->machine->raster &&
        scene->focus.wave < scene->machine->group_count) {
        WaveQuads quads = raster_wave_quads(scene->machine->raster, (uint32_t)scene->focus.wave);
        shown->lanes = quads.launched;
        EACH_LANE (lane, quads.launched)
            shown->pixels[lane] = pixel_of_lane(&quads, lane);
    } else if (scene->wave) {
        shown->lanes = scene->wave->launched;
        EACH_LANE (lane, shown->lanes)
            shown->pixels[lane] =
                (Pixel){machine_input(scene->machine, scene->wave, lane, INPUT_GLOBAL_ID),
                        machine_input(scene->machine, scene->wave, lane, INPUT_GLOBAL_ID + 1)};
    }
}

static uint32_t most_interesting(const Scene *scene)
{
    const DataList *list = &scene->open_run->run->data;
    uint32_t index = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (interest_in(scene->dispatch, &list->items[i]) >
            interest_in(scene->dispatch, &list->items[index]))
            index = i;
    return index;
}

static Pixel extent_of(const Dispatch *dispatch)
{
    return dispatch->program->interface.stage == STAGE_PIXEL
               ? (Pixel){dispatch->draw.width, dispatch->draw.height}
               : (Pixel){dispatch->grid.global[0], dispatch->grid.global[1]};
}

// A buffer has rows if some 2-D dispatch, above all the one in focus, has an item for each element.
static uint32_t row_width(const Scene *scene, const Buffer *buffer)
{
    const Device *device = scene->open_run->run->device;
    for (uint32_t i = 0; i < device->queue.count; i++) {
        Pixel extent =
            extent_of(&device->queue.items[(scene->focus.dispatch + i) % device->queue.count]);
        if (extent.y > 1 && buffer_length(buffer) == (size_t)extent.x * extent.y)
            return extent.x;
    }
    return 0;
}

// `width` is that of a buffer's rows, or 0.
static ShownData show_data(const Scene *scene, uint32_t index, uint32_t width)
{
    ShownData shown = {.data = &scene->open_run->run->data.items[index]};
    const Image *image = shown.data->image;
    shown.width = image ? image->width : width ? width : row_width(scene, shown.data->buffer);
    shown.height = image         ? image->height
                   : shown.width ? (uint32_t)(buffer_length(shown.data->buffer) / shown.width)
                                 : 0;
    shown.width = shown.height ? shown.width : 0;
    Pixel extent = extent_of(scene->dispatch);
    shown.is_the_grid = shown.width == extent.x && shown.height == extent.y &&
                        (image || !is_complex(shown.data->buffer));
    if (!scene_is_asking(scene))
        shown.final_output = open_run_final_output(scene->open_run, index);
    if (width && shown.final_output.used && !shown.is_the_grid) // the rows that are ever written
        shown.height = MIN(shown.height,
                           (uint32_t)divide_up(shown.final_output.used,
                                               (size_t)width * shown.data->buffer->element->size));
    if (shown.is_the_grid && !scene_is_asking(scene))
        place_lanes(scene, &shown);
    shown.is_final = player_is_at_point(scene->player);
    return shown;
}

static const Buffer *final_buffer(const ShownData *shown)
{
    return shown->final_output.buffer.bytes ? &shown->final_output.buffer : shown->data->buffer;
}

static Picture picture_of_data(Ui *ui, const ShownData *shown, Rectangle window)
{
    enum { FAINTNESS = 100 };
    const Image *image = shown->data->image;
    BufferImage now = {shown->data->buffer, shown->width, shown->height, shown->range}, end = now;
    end.buffer = final_buffer(shown);
    Picture picture = image ? picture_of_image(ui->arena, image, window)
                            : picture_of_buffer(ui->arena, &now, window);
    Picture later =
        image ? shown->final_output.picture : picture_of_buffer(ui->arena, &end, window);
    uint32_t stride = picture_stride(window);
    if (!later.pixels || (image && stride != picture_stride(whole_image(image))))
        return picture;
    if (image)
        later.pixels += (size_t)(window.y / stride) * later.width + window.x / stride;
    for (size_t y = 0; y < picture.height; y++)
        for (size_t x = 0; x < picture.width; x++) {
            Colour *pixel = &picture.pixels[y * picture.width + x];
            *pixel = colour_blend(*pixel, later.pixels[y * later.width + x],
                                  shown->is_final ? 256 : FAINTNESS);
        }
    return picture;
}

// Images are dark, whatever the theme.
static void mark_lanes(Ui *ui, const Scene *scene, const ShownData *shown, const Crop *crop)
{
    Ui dark = *ui;
    dark.theme = &dark_theme;
    const LanePattern *pattern = scene->wave ? scene_row_lanes(scene) : NULL;
    EACH_LANE (lane, shown->lanes) {
        Box box = crop_pixel(crop, shown->pixels[lane].x, shown->pixels[lane].y);
        if (pattern && crop->zoom >= LEAST_ZOOM) {
            draw_box(ui->canvas, box, 0, colour_faded(dark_theme.panel, 0.75F));
            draw_lane(&dark, box_inset(box, 1, box.height >= 8 ? 0 : 1), 1,
                      lane_look(pattern, lane));
        }
        if (ui_points_at(ui, box))
            scene->state->next_pointed_lane = (uint32_t)lane;
    }
    if (scene->lane != ALL_LANES && has_lane(shown->lanes, scene->lane)) {
        Pixel pixel = shown->pixels[scene->lane];
        draw_outline(ui->canvas, box_inset(crop_pixel(crop, pixel.x, pixel.y), -1.5F, -1.5F), 2,
                     1.5F, 0xFFFFFFFF);
    }
}

// A line along every side of a lane's pixel that has no other lane beyond it.
static void outline_wave(Ui *ui, const ShownData *shown, const Crop *crop)
{
    static const int sides[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    EACH_LANE (lane, shown->lanes)
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            Pixel pixel = shown->pixels[lane];
            bool is_inner = false;
            EACH_LANE (other, shown->lanes)
                is_inner |= shown->pixels[other].x == pixel.x + sides[side][0] &&
                            shown->pixels[other].y == pixel.y + sides[side][1];
            Point middle = box_centre(crop_pixel(crop, pixel.x, pixel.y));
            middle = (Point){middle.x + (float)sides[side][0] * crop->zoom / 2,
                             middle.y + (float)sides[side][1] * crop->zoom / 2};
            if (!is_inner)
                draw_box(ui->canvas,
                         box_around(middle, side < 2 ? 1 : crop->zoom + 1,
                                    side < 2 ? crop->zoom + 1 : 1),
                         0, 0xFFFFFFFF);
        }
}

static void offer_pixel(Ui *ui, const Scene *scene, const ShownData *shown, const Crop *crop)
{
    if (!shown->is_the_grid || !scene->machine || !ui_points_at(ui, crop->box))
        return;
    uint32_t x = crop->window.x + (uint32_t)((ui->pointer.at.x - crop->box.x) / crop->zoom);
    uint32_t y = crop->window.y + (uint32_t)((ui->pointer.at.y - crop->box.y) / crop->zoom);
    ui_hotspot(ui, crop->box, ACT(FOCUS_PIXEL, x | (uint64_t)y << 16));
    draw_outline(ui->canvas, box_inset(crop_pixel(crop, x, y), -1, -1), 0, 1, 0xFFFFFFFF);
    ui->tip = ui_format(ui, "%s (%u, %u)\nClick to debug it.",
                        scene->machine->raster ? "pixel" : "work-item", x, y);
}

static Crop crop_on(const Ui *ui, Rectangle window, Box room)
{
    float zoom =
        box_fit(room, (float)window.width, (float)window.height).width / (float)window.width;
    zoom = zoom >= 3 ? canvas_whole(ui->canvas, zoom) : zoom;
    Box box = box_around(box_centre(room), zoom * (float)window.width, zoom * (float)window.height);
    box.x = canvas_whole(ui->canvas, box.x);
    box.y = canvas_whole(ui->canvas, box.y);
    return (Crop){window, box, zoom};
}

static void draw_numbers(Ui *ui, const ShownData *shown, const Crop *crop, const Picture *picture)
{
    const Buffer *buffer = shown->is_final ? final_buffer(shown) : shown->data->buffer;
    Style style = {FACE_CODE, fminf(crop->zoom * 0.68F, 14)};
    Rectangle window = crop->window;
    for (uint32_t y = 0; y < window.height; y++)
        for (uint32_t x = 0; x < window.width; x++) {
            double number =
                element_number(buffer, (size_t)(window.y + y) * shown->width + window.x + x);
            const char *text = ui_format(ui, "%.3g", number);
            if (number != 0 && text_width(ui->canvas, style, text) < crop->zoom)
                draw_text(ui->canvas, crop_pixel(crop, window.x + x, window.y + y), ALIGN_CENTRE,
                          style, ink_on(picture->pixels[y * picture->width + x]), text);
        }
}

static void draw_crop(Ui *ui, const Scene *scene, const ShownData *shown, const Crop *crop)
{
    if (box_is_empty(crop->box))
        return;
    Picture picture = picture_of_data(ui, shown, crop->window);
    draw_picture(ui->canvas, crop->box, &picture);
    draw_outline(ui->canvas, box_inset(crop->box, -1, -1), 0, 1, ui->theme->rule);
    if (shown->data->buffer && crop->zoom >= LEAST_NUMBERED_ZOOM &&
        picture.width == crop->window.width && !is_complex(final_buffer(shown)))
        draw_numbers(ui, shown, crop, &picture);
    Box clip = canvas_clip(ui->canvas, box_inset(crop->box, -1, -1));
    if (shown->is_the_grid)
        draw_coverage(ui, scene, crop);
    if (shown->has_loupe || !shown->is_final)
        mark_lanes(ui, scene, shown, crop);
    outline_wave(ui, shown, crop);
    offer_pixel(ui, scene, shown, crop);
    ui->canvas->clip = clip;
}

// The wave, or as much of it as lies near the lane in focus.
static Rectangle loupe_window(const Scene *scene, const ShownData *shown, Box room)
{
    bool has_focus = scene->focus.lane != ALL_LANES && has_lane(shown->lanes, scene->focus.lane);
    Pixel anchor = shown->pixels[has_focus ? scene->focus.lane : 0], least = anchor, most = anchor;
    EACH_LANE (lane, shown->lanes) {
        Pixel pixel = shown->pixels[lane];
        Pixel low = {MIN(least.x, pixel.x), MIN(least.y, pixel.y)},
              high = {MAX(most.x, pixel.x), MAX(most.y, pixel.y)};
        if (high.x - low.x < WIDEST_WAVE && (float)(high.y - low.y) < room.height / LEAST_ZOOM) {
            least = low;
            most = high;
        }
    }
    float zoom = fminf(room.width / (float)(most.x - least.x + 1 + LOUPE_MARGIN),
                       room.height / (float)(most.y - least.y + 1 + LOUPE_MARGIN));
    zoom = clamp(floorf(zoom), LEAST_ZOOM, 24);
    Rectangle window = {.width = (uint32_t)clamp(room.width / zoom, 1, shown->width),
                        .height = (uint32_t)clamp(room.height / zoom, 1, shown->height)};
    window.x = (uint32_t)clamp((least.x + most.x + 1.0 - window.width) / 2, 0,
                               shown->width - window.width);
    window.y = (uint32_t)clamp((least.y + most.y + 1.0 - window.height) / 2, 0,
                               shown->height - window.height);
    return window;
}

static void draw_image(Ui *ui, const Scene *scene, const ShownData *shown, Box room)
{
    Rectangle whole = {0, 0, shown->width, shown->height};
    Crop crop = crop_on(ui, whole, room);
    bool beside = room.width - crop.box.width > 90;
    if (shown->has_loupe && shown->lanes && (crop.zoom < LEAST_ZOOM || beside) &&
        (beside || room.height > 150)) {
        Box (*cut)(Box *, float) = beside ? cut_right : cut_bottom;
        Box near =
            cut(&room, beside ? room.width - crop.box.width - PADDING
                              : fmaxf(room.height * 0.3F, room.height - crop.box.height - PADDING));
        cut(&room, PADDING);
        Crop loupe = crop_on(ui, loupe_window(scene, shown, near), near);
        draw_crop(ui, scene, shown, &loupe);
        crop = crop_on(ui, whole, room);
    }
    draw_crop(ui, scene, shown, &crop);
}

// A default buffer is far longer than what a shader writes of it.
static size_t plotted_length(const ShownData *shown)
{
    const Buffer *buffer = shown->data->buffer;
    size_t length = buffer_length(buffer);
    while (shown->final_output.used && length > 32 &&
           length / 2 * buffer->element->size >= shown->final_output.used)
        length /= 2;
    return length;
}

static const char *describe(Ui *ui, const ShownData *shown)
{
    const Buffer *buffer = shown->data->buffer;
    if (!shown->width)
        return ui_format(ui, "%s%s", ui_plural(ui, buffer_length(buffer), "element"),
                         is_complex(final_buffer(shown)) ? ", by magnitude" : "");
    if (!buffer || shown->range.least > shown->range.most)
        return ui_format(ui, "%u × %u", shown->width, shown->height);
    if (is_complex(final_buffer(shown)))
        return "log magnitude, 0 centred";
    Range own = buffer_range(final_buffer(shown));
    return ui_format(ui, "%.2g to %.2g", own.least, own.most);
}

static void draw_data(Ui *ui, const Scene *scene, const ShownData *shown, Box bar, Box body)
{
    draw_label(ui, &bar, ALIGN_RIGHT, STYLE_SMALL, ui->theme->muted, describe(ui, shown));
    if (shown->width)
        draw_image(ui, scene, shown, body);
    else
        draw_plot(ui, scene, body, shown->data->buffer, final_buffer(shown), plotted_length(shown));
}

static bool has_rows(const ShownData *shown)
{
    return shown->data->buffer && shown->width;
}

// Buffers that are alike share a scale, so that they can be compared.
static void find_ranges(ShownData *shown, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        shown[i].range = EMPTY_RANGE;
        for (uint32_t other = 0; has_rows(&shown[i]) && other < count; other++) {
            if (!has_rows(&shown[other]) ||
                shown[other].data->buffer->size != shown[i].data->buffer->size ||
                shown[other].data->buffer->element->kind != shown[i].data->buffer->element->kind)
                continue;
            Range range = buffer_range(final_buffer(&shown[other]));
            range_add(&shown[i].range, range.least);
            range_add(&shown[i].range, range.most);
        }
    }
}

// Single numbers stand under the rest. False if the lesson names none.
static bool draw_lesson_data(Ui *ui, const Scene *scene, Box body)
{
    const Run *run = scene->open_run->run;
    ShownData *shown = ARENA_ARRAY(ui->arena, ShownData, MAX_LESSON_DATA);
    uint32_t count = 0;
    VEC_EACH (wanted, &run->workload->lesson.data) {
        uint32_t index = open_run_data_index(scene->open_run, wanted->name);
        if (index == NO_INDEX)
            continue;
        shown[count] = show_data(scene, index, wanted->width);
        const Buffer *buffer = shown[count].data->buffer;
        if (buffer && buffer_length(buffer) == 1 && run->workload->lesson.data.count > 1) {
            Box strip = box_around(box_centre(cut_bottom(&body, LONE_HEIGHT)),
                                   fminf(body.width, 260), LONE_HEIGHT);
            draw_text(ui->canvas, cut_left(&strip, strip.width / 2), ALIGN_RIGHT, STYLE_TITLE,
                      ui->theme->text, wanted->name);
            draw_plot(ui, scene, strip, buffer, final_buffer(&shown[count]), 1);
        } else {
            count++;
        }
    }
    find_ranges(shown, count);
    // Plots, which have no width, stand above each other.
    uint32_t columns = count && shown[0].width ? best_columns(body, count, 1, LINE_HEIGHT) : 1;
    float width = (body.width + PADDING) / (float)columns,
          height = body.height / (float)MAX(divide_up(count, columns), 1);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / columns;
        Box box = {body.x + (float)(i % columns) * width, body.y + (float)row * height,
                   width - PADDING, height};
        Box bar = cut_top(&box, LINE_HEIGHT + 2);
        draw_label(ui, &bar, ALIGN_LEFT, STYLE_HEADING, ui->theme->text, shown[i].data->name);
        draw_data(ui, scene, &shown[i], bar, box);
    }
    return run->workload->lesson.data.count > 0;
}

void draw_screen_pane(Ui *ui, const Scene *scene, Box body, Box tools)
{
    const DataList *list = &scene->open_run->run->data;
    body = box_inset(body, PADDING, 0);
    cut_bottom(&body, PADDING);
    if (scene->is_directed && scene->state->data_turns == 0 && draw_lesson_data(ui, scene, body))
        return;
    if (scene->machine && !scene->machine->raster && body.height > 2 * GROUPS_HEIGHT &&
        !scene->is_directed)
        draw_groups(ui, scene,
                    cut_bottom(&body, scene->machine->group_count > 16
                                          ? fmaxf(GROUPS_HEIGHT, body.height / 5)
                                          : 32));
    if (list->count == 0) {
        draw_placeholder(ui, body, "This program has no buffer or image.");
        return;
    }
    ShownData shown =
        show_data(scene, (most_interesting(scene) + scene->state->data_turns) % list->count, 0);
    shown.has_loupe = true;
    find_ranges(&shown, 1);
    Box bar = tools.width > 130 ? tools : cut_top(&body, 22);
    cut_top(&body, 4);
    draw_stepper(
        ui, &bar, ALIGN_LEFT,
        (Chip){shown.data->name, ACT(NEXT_DATA, 1), "Another buffer or image (`o`)", false},
        ACT(NEXT_DATA, -1), ACT(NEXT_DATA, 1));
    draw_data(ui, scene, &shown, bar, body);
}
