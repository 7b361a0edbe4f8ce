// Boxes and colours. Lengths are in points: pixels of an ordinary screen, at the usual type size.
// Layouts are made by cutting strips off a box.
#pragma once

#include <math.h>

#include "base/arena.h"

typedef struct Point {
    float x, y;
} Point;

typedef struct Box {
    float x, y, width, height;
} Box;

typedef uint32_t Colour; // 0xAARRGGBB, not premultiplied

static inline double clamp(double value, double least, double most)
{
    return fmax(least, fmin(value, most));
}

static inline float box_right(Box box)
{
    return box.x + box.width;
}

static inline float box_bottom(Box box)
{
    return box.y + box.height;
}

static inline Point box_centre(Box box)
{
    return (Point){box.x + box.width / 2, box.y + box.height / 2};
}

static inline bool box_is_empty(Box box)
{
    return box.width <= 0 || box.height <= 0;
}

static inline bool box_holds(Box box, Point point)
{
    return point.x >= box.x && point.x < box_right(box) && point.y >= box.y &&
           point.y < box_bottom(box);
}

static inline Box box_around(Point centre, float width, float height)
{
    return (Box){centre.x - width / 2, centre.y - height / 2, width, height};
}

static inline Box box_inset(Box box, float x, float y)
{
    return (Box){box.x + x, box.y + y, fmaxf(box.width - 2 * x, 0), fmaxf(box.height - 2 * y, 0)};
}

static inline Box box_overlap(Box a, Box b)
{
    float x = fmaxf(a.x, b.x), y = fmaxf(a.y, b.y);
    return (Box){x, y, fmaxf(fminf(box_right(a), box_right(b)) - x, 0),
                 fmaxf(fminf(box_bottom(a), box_bottom(b)) - y, 0)};
}

// The largest box of that shape in the middle of `room`.
static inline Box box_fit(Box room, float width, float height)
{
    float scale = fminf(room.width / width, room.height / height);
    return box_around(box_centre(room), width * scale, height * scale);
}

// The number of columns in which `count` boxes, each with a caption, come out largest. `shape` is a
// box's width over its height.
static inline uint32_t best_columns(Box room, uint32_t count, float shape, float caption_height)
{
    uint32_t best = 1;
    float largest = 0;
    for (uint32_t columns = 1; columns <= count; columns++) {
        float size = fminf(room.width / (float)columns / shape,
                           room.height / (float)divide_up(count, columns) - caption_height);
        best = size > largest ? columns : best;
        largest = fmaxf(largest, size);
    }
    return best;
}

static inline Box cut_left(Box *box, float width)
{
    Box strip = {box->x, box->y, clamp(width, 0, box->width), box->height};
    box->x += strip.width;
    box->width -= strip.width;
    return strip;
}

static inline Box cut_right(Box *box, float width)
{
    width = clamp(width, 0, box->width);
    box->width -= width;
    return (Box){box_right(*box), box->y, width, box->height};
}

static inline Box cut_top(Box *box, float height)
{
    Box strip = {box->x, box->y, box->width, clamp(height, 0, box->height)};
    box->y += strip.height;
    box->height -= strip.height;
    return strip;
}

static inline Box cut_bottom(Box *box, float height)
{
    height = clamp(height, 0, box->height);
    box->height -= height;
    return (Box){box->x, box_bottom(*box), box->width, height};
}

static inline Colour colour_faded(Colour colour, float opacity)
{
    return (colour & 0xFFFFFF) | (Colour)((float)(colour >> 24) * opacity) << 24;
}

// Opaque. `weight` runs from 0 for `from` to 256 for `to`.
static inline Colour colour_blend(Colour from, Colour to, uint32_t weight)
{
    uint32_t red_blue = (to & 0xFF00FF) * weight + (from & 0xFF00FF) * (256 - weight);
    uint32_t green = (to & 0xFF00) * weight + (from & 0xFF00) * (256 - weight);
    return 0xFF000000 | ((red_blue & 0xFF00FF00) | (green & 0xFF0000)) >> 8;
}

static inline Colour colour_mix(Colour from, Colour to, double share)
{
    return colour_blend(from, to, (uint32_t)(clamp(share, 0, 1) * 256));
}
