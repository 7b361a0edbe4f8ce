#include "viz/canvas/canvas.h"

#include <string.h>

enum { CURVE_POINTS = 13, MAX_PIECES = 256 };

Box canvas_clip(Canvas *canvas, Box box)
{
    Box before = canvas->clip;
    canvas->clip = box_overlap(before, box);
    return before;
}

float canvas_whole(const Canvas *canvas, float length)
{
    return fmaxf(floorf(length * canvas->scale + 0.001F), 1) / canvas->scale;
}

static bool shows(const Canvas *canvas, Box box)
{
    return !box_is_empty(box_overlap(box, canvas->clip));
}

void draw_outline(Canvas *canvas, Box box, float radius, float width, Colour colour)
{
    if (shows(canvas, box) && colour >> 24)
        canvas->backend->box(canvas, box, fminf(radius, fminf(box.width, box.height) / 2), width,
                             colour);
}

void draw_box(Canvas *canvas, Box box, float radius, Colour colour)
{
    draw_outline(canvas, box, radius, 0, colour);
}

void draw_disc(Canvas *canvas, Point centre, float radius, Colour colour)
{
    draw_line(canvas, centre, centre, 2 * radius, colour);
}

void draw_path(Canvas *canvas, const Point *points, uint32_t count, float width, Colour colour)
{
    canvas->backend->line(canvas, points, count, width, colour);
}

void draw_line(Canvas *canvas, Point from, Point to, float width, Colour colour)
{
    draw_path(canvas, (Point[]){from, to}, 2, width, colour);
}

void draw_curve(Canvas *canvas, Point from, Point to, float width, Colour colour)
{
    Point points[CURVE_POINTS];
    for (uint32_t i = 0; i < CURVE_POINTS; i++) {
        float t = (float)i / (CURVE_POINTS - 1);
        float across = t * t * (3 - 2 * t), down = 1.5F * t * (1 - t) + t * t * t;
        points[i] = (Point){from.x + (to.x - from.x) * across, from.y + (to.y - from.y) * down};
    }
    draw_path(canvas, points, CURVE_POINTS, width, colour);
}

void draw_arrowhead(Canvas *canvas, Point base, Point tip, float width, Colour colour)
{
    float spread = width / 2 / fmaxf(hypotf(tip.x - base.x, tip.y - base.y), 0.01F);
    float x = (tip.y - base.y) * spread, y = (base.x - tip.x) * spread;
    canvas->backend->triangle(
        canvas, (Point[]){{base.x + x, base.y + y}, tip, {base.x - x, base.y - y}}, colour);
}

void draw_picture(Canvas *canvas, Box box, const Picture *picture)
{
    if (shows(canvas, box) && picture->width && picture->height)
        canvas->backend->picture(canvas, box, picture);
}

float text_width(const Canvas *canvas, Style style, const char *text)
{
    return fonts_width(canvas->fonts, style, text, strlen(text));
}

// Copies as much of the pieces as fits in `*room`, and takes that from it. False if some is left.
static bool fit_pieces(const Canvas *canvas, Style style, const Piece *pieces, uint32_t *count,
                       Piece *fitting, float *room)
{
    for (uint32_t i = 0; i < *count; i++) {
        fitting[i] = pieces[i];
        fitting[i].length =
            fonts_fit(canvas->fonts, style, pieces[i].chars, pieces[i].length, *room);
        *room -= fonts_width(canvas->fonts, style, pieces[i].chars, fitting[i].length);
        if (fitting[i].length < pieces[i].length || i + 2 == MAX_PIECES) {
            *count = i + 1;
            return false;
        }
    }
    return true;
}

static float draw_aligned(Canvas *canvas, Box box, Align align, Style style, const Piece *pieces,
                          uint32_t count)
{
    Piece fitting[MAX_PIECES];
    float room = box.width;
    if (!fit_pieces(canvas, style, pieces, &count, fitting, &room)) {
        room = box.width - text_width(canvas, style, "…");
        if (room < 0)
            return 0;
        fit_pieces(canvas, style, pieces, &count, fitting, &room);
        fitting[count] = (Piece){"…", strlen("…"), fitting[count - 1].colour};
        count++;
    }
    Point baseline = {box.x + room * (float)align / 2, box_centre(box).y + style.size * BASELINE};
    if (room < box.width && shows(canvas, box))
        canvas->backend->text(canvas, baseline, style, fitting, count);
    return box.width - room;
}

float draw_text(Canvas *canvas, Box box, Align align, Style style, Colour colour, const char *text)
{
    return draw_aligned(canvas, box, align, style, &(Piece){text, strlen(text), colour}, 1);
}

float draw_pieces(Canvas *canvas, Box box, Style style, const Piece *pieces, uint32_t count)
{
    return draw_aligned(canvas, box, ALIGN_LEFT, style, pieces, count);
}
