// A pixel's coverage is taken from the distance between its centre and the shape's edge.
#include "viz/canvas/pixels.h"

#include <png.h>
#include <string.h>

// Whole pixels: [left, right) by [top, bottom).
typedef struct Area {
    int left, top, right, bottom;
} Area;

static int to_pixel(float position)
{
    return (int)lrintf((float)clamp(position, -1e6, 1e6) + 0.01F);
}

static Area area_of(const Canvas *canvas, Box box)
{
    float scale = canvas->scale;
    return (Area){to_pixel(box.x * scale), to_pixel(box.y * scale),
                  to_pixel(box_right(box) * scale), to_pixel(box_bottom(box) * scale)};
}

static Area area_overlap(Area a, Area b)
{
    return (Area){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                  MIN(a.bottom, b.bottom)};
}

static Area clip_area(const Canvas *canvas)
{
    const Picture *picture = &((const PixelCanvas *)canvas)->picture;
    return area_overlap(area_of(canvas, canvas->clip),
                        (Area){0, 0, (int)picture->width, (int)picture->height});
}

static Colour *pixel_row(Canvas *canvas, int y)
{
    const Picture *picture = &((PixelCanvas *)canvas)->picture;
    return picture->pixels + (size_t)y * picture->width;
}

static float coverage_within(float distance)
{
    return distance <= -0.5F ? 0 : distance >= 0.5F ? 1 : distance + 0.5F;
}

static void paint(Colour *pixel, Colour colour, float coverage)
{
    if (coverage > 0)
        *pixel = colour_blend(*pixel, colour, (uint32_t)(coverage * 1.004F * (colour >> 24)));
}

// Four pixels at a time, which compilers turn into vector instructions.
static void paint_run(Colour *row, int left, int right, Colour colour)
{
    uint32_t weight = (colour >> 24) + (colour >> 31);
    int x = left;
    for (; weight == 256 && x + 4 <= right; x += 4)
        memcpy(row + x, (Colour[]){colour, colour, colour, colour}, 4 * sizeof colour);
    for (; x + 4 <= right; x += 4)
        for (int i = 0; i < 4; i++)
            row[x + i] = colour_blend(row[x + i], colour, weight);
    for (; x < right; x++)
        row[x] = colour_blend(row[x], colour, weight);
}

// `across` and `down` are from the nearest side and the nearest end.
static float box_coverage(float across, float down, float radius, float outline)
{
    float x = radius - across, y = radius - down;
    float depth = x > 0 && y > 0 ? radius - sqrtf(x * x + y * y) : MIN(across, down);
    return coverage_within(depth) - (outline > 0 ? coverage_within(depth - outline) : 0);
}

static void paint_box(Canvas *canvas, Box box, float radius, float outline, Colour colour)
{
    Area whole = area_of(canvas, box);
    whole.right = MAX(whole.right, whole.left + 1);
    whole.bottom = MAX(whole.bottom, whole.top + 1);
    Area area = area_overlap(whole, clip_area(canvas));
    radius *= canvas->scale;
    outline *= canvas->scale;
    for (int y = area.top; y < area.bottom; y++) {
        Colour *row = pixel_row(canvas, y);
        float down = (float)MIN(y - whole.top, whole.bottom - 1 - y) + 0.5F;
        int rim = (int)ceilf(down < radius ? MAX(radius, outline) : outline);
        int left = MAX(MIN(whole.left + rim, area.right), area.left);
        int right = MAX(MIN(whole.right - rim, area.right), left);
        float middle = outline > 0 ? 1 - coverage_within(down - outline) : 1;
        if (middle > 0)
            paint_run(row, left, right, colour_faded(colour, middle));
        for (int x = area.left == left ? right : area.left; x < area.right;
             x = x + 1 == left ? right : x + 1) {
            float across = (float)MIN(x - whole.left, whole.right - 1 - x) + 0.5F;
            paint(&row[x], colour, box_coverage(across, down, radius, outline));
        }
    }
}

static Point scaled(const Canvas *canvas, Point point)
{
    return (Point){point.x * canvas->scale, point.y * canvas->scale};
}

static Area area_near(const Canvas *canvas, Point a, Point b, float reach)
{
    Area area = {to_pixel(MIN(a.x, b.x) - reach), to_pixel(MIN(a.y, b.y) - reach),
                 to_pixel(MAX(a.x, b.x) + reach), to_pixel(MAX(a.y, b.y) + reach)};
    return area_overlap(area, clip_area(canvas));
}

// A segment that continues a path has no cap at either joint, so that nothing is painted twice.
static void paint_segment(Canvas *canvas, Point a, Point b, float radius, Colour colour,
                          const bool capped[2])
{
    float dx = b.x - a.x, dy = b.y - a.y, inverse = 1 / MAX(dx * dx + dy * dy, 1e-6F);
    float reach = radius + 1, slope = fabsf(dy) > 1 ? dx / dy : 0;
    Area area = area_near(canvas, a, b, reach);
    for (int y = area.top; y < area.bottom; y++) {
        float down = (float)y + 0.5F - a.y, spread = reach * (1 + fabsf(slope));
        int left = area.left, right = area.right;
        if (slope != 0) {
            left = MAX(left, to_pixel(a.x + down * slope - spread));
            right = MIN(right, to_pixel(a.x + down * slope + spread));
        }
        for (int x = left; x < right; x++) {
            float across = (float)x + 0.5F - a.x, along = (across * dx + down * dy) * inverse;
            if ((along < 0 && !capped[0]) || (along >= 1 && !capped[1]))
                continue;
            along = along < 0 ? 0 : MIN(along, 1);
            float off_x = across - along * dx, off_y = down - along * dy;
            paint(&pixel_row(canvas, y)[x], colour,
                  coverage_within(radius - sqrtf(off_x * off_x + off_y * off_y)));
        }
    }
}

static void paint_line(Canvas *canvas, const Point *points, uint32_t count, float width,
                       Colour colour)
{
    bool opaque = colour >> 24 == 0xFF;
    for (uint32_t i = 1; i < count; i++)
        paint_segment(canvas, scaled(canvas, points[i - 1]), scaled(canvas, points[i]),
                      width * canvas->scale / 2, colour,
                      (bool[]){i == 1, opaque || i + 1 == count});
}

// The corners run clockwise on the screen.
static void paint_triangle(Canvas *canvas, const Point corners[3], Colour colour)
{
    Point p[3] = {scaled(canvas, corners[0]), scaled(canvas, corners[1]),
                  scaled(canvas, corners[2])};
    Point least = {fminf(p[0].x, fminf(p[1].x, p[2].x)), fminf(p[0].y, fminf(p[1].y, p[2].y))};
    Point most = {fmaxf(p[0].x, fmaxf(p[1].x, p[2].x)), fmaxf(p[0].y, fmaxf(p[1].y, p[2].y))};
    Point normals[3];
    for (int i = 0; i < 3; i++) {
        float dx = p[(i + 1) % 3].x - p[i].x, dy = p[(i + 1) % 3].y - p[i].y;
        float length = fmaxf(hypotf(dx, dy), 1e-3F);
        normals[i] = (Point){-dy / length, dx / length};
    }
    Area area = area_near(canvas, least, most, 1);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            float coverage = 1;
            for (int i = 0; i < 3; i++)
                coverage *= coverage_within(((float)x + 0.5F - p[i].x) * normals[i].x +
                                            ((float)y + 0.5F - p[i].y) * normals[i].y);
            paint(&pixel_row(canvas, y)[x], colour, coverage);
        }
}

static void paint_glyph(Canvas *canvas, Area clip, const Glyph *glyph, Point pen, Colour colour)
{
    int fine = to_pixel(pen.x * GLYPH_PHASES), phase = fine & (GLYPH_PHASES - 1);
    int left = (fine - phase) / GLYPH_PHASES + glyph->left, top = to_pixel(pen.y) + glyph->top;
    Area area = area_overlap(clip, (Area){left, top, left + glyph->width, top + glyph->height});
    uint32_t opacity = (colour >> 24) + 3;
    for (int y = area.top; y < area.bottom; y++) {
        const uint8_t *coverage =
            glyph->coverage + (phase * glyph->height + y - top) * glyph->width;
        Colour *row = pixel_row(canvas, y);
        for (int x = area.left; x < area.right; x++)
            if (coverage[x - left])
                row[x] = colour_blend(row[x], colour, coverage[x - left] * opacity >> 8);
    }
}

static void paint_text(Canvas *canvas, Point baseline, Style style, const Piece *pieces,
                       uint32_t count)
{
    Area clip = clip_area(canvas);
    Point pen = scaled(canvas, baseline);
    style.size *= canvas->scale;
    for (const Piece *piece = pieces; piece < pieces + count; piece++)
        for (size_t at = 0; at < piece->length;) {
            uint32_t character = next_character(piece->chars, piece->length, &at);
            paint_glyph(canvas, clip, fonts_glyph(canvas->fonts, style.face, style.size, character),
                        pen, piece->colour);
            pen.x += fonts_advance(canvas->fonts, style, character);
        }
}

static void paint_picture(Canvas *canvas, Box box, const Picture *picture)
{
    Area whole = area_of(canvas, box), area = area_overlap(whole, clip_area(canvas));
    double across = (double)picture->width / MAX(whole.right - whole.left, 1);
    double down = (double)picture->height / MAX(whole.bottom - whole.top, 1);
    for (int y = area.top; y < area.bottom; y++) {
        const Colour *from =
            picture->pixels + (size_t)((y - whole.top + 0.5) * down) * picture->width;
        Colour *row = pixel_row(canvas, y);
        for (int x = area.left; x < area.right; x++)
            row[x] = from[(int)((x - whole.left + 0.5) * across)];
    }
}

Picture picture_create(Arena *arena, uint32_t width, uint32_t height)
{
    return (Picture){width, height, ARENA_ARRAY(arena, Colour, (size_t)width * height)};
}

PixelCanvas pixel_canvas(Picture picture, Fonts *fonts, float scale)
{
    static const CanvasBackend backend = {paint_box, paint_line, paint_triangle, paint_text,
                                          paint_picture};
    Box bounds = {0, 0, (float)picture.width / scale, (float)picture.height / scale};
    return (PixelCanvas){{&backend, fonts, bounds, bounds, scale}, picture};
}

Bytes picture_to_png(Arena *arena, const Picture *picture)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = picture->width,
                     .height = picture->height,
                     .format = PNG_FORMAT_RGB};
    size_t count = (size_t)picture->width * picture->height;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *channels = arena_try_alloc(arena, count, 3), *file = arena_try_alloc(arena, size, 1);
    if (!channels || !file)
        return (Bytes){0};
    for (size_t i = 0; i < 3 * count; i++)
        channels[i] = (uint8_t)(picture->pixels[i / 3] >> (16 - i % 3 * 8));
    bool written = png_image_write_to_memory(&png, file, &size, 0, channels, 0, NULL);
    return written ? (Bytes){file, size} : (Bytes){0};
}
