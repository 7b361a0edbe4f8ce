#include "viz/canvas/svg.h"

#include <string.h>

#include "viz/canvas/pixels.h"

void add_markup_text(Text *out, const char *chars, size_t length)
{
    for (size_t at = 0; at < length;) {
        size_t start = at;
        uint32_t character = next_character(chars, length, &at);
        if (character == ' ')
            text_add(out, " ");
        else if (character == 0xFFFD || (character < 0x80 && strchr("<>&\"'", (int)character)))
            text_printf(out, "&#%u;", character);
        else
            text_append(out, chars + start, at - start);
    }
}

static void add_place(Text *out, Box box)
{
    text_printf(out, " x=\"%.5g\" y=\"%.5g\" width=\"%.5g\" height=\"%.5g\"", box.x, box.y,
                box.width, box.height);
}

static void add_paint(Text *out, const char *property, Colour colour)
{
    text_printf(out, " %s=\"#%06x\"", property, colour & 0xFFFFFF);
    if (colour >> 24 != 0xFF)
        text_printf(out, " %s-opacity=\"%.2f\"", property, (colour >> 24) / 255.0);
}

static void add_stroke(Text *out, float width, Colour colour)
{
    text_printf(out, " fill=\"none\" stroke-width=\"%.3g\"", width);
    add_paint(out, "stroke", colour);
}

static void add_points(Text *out, const Point *points, uint32_t count)
{
    text_add(out, " points=\"");
    for (uint32_t i = 0; i < count; i++)
        text_printf(out, "%s%.5g,%.5g", i ? " " : "", points[i].x, points[i].y);
    text_add(out, "\"");
}

static bool same_box(Box a, Box b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

// Starts an element, in a group with the canvas's present clip.
static Text *open_element(Canvas *canvas, const char *name)
{
    SvgCanvas *svg = (SvgCanvas *)canvas;
    if (!same_box(svg->group_clip, canvas->clip)) {
        svg->group_clip = canvas->clip;
        text_printf(svg->out, "</g><clipPath id=\"clip%u\"><rect", ++svg->clip_count);
        add_place(svg->out, canvas->clip);
        text_printf(svg->out, "/></clipPath><g clip-path=\"url(#clip%u)\">\n", svg->clip_count);
    }
    text_printf(svg->out, "<%s", name);
    return svg->out;
}

static void write_box(Canvas *canvas, Box box, float radius, float outline, Colour colour)
{
    Text *out = open_element(canvas, "rect");
    add_place(out, box_inset(box, outline / 2, outline / 2));
    if (radius > outline / 2)
        text_printf(out, " rx=\"%.3g\"", radius - outline / 2);
    if (outline > 0)
        add_stroke(out, outline, colour);
    else
        add_paint(out, "fill", colour);
    text_add(out, "/>\n");
}

static void write_line(Canvas *canvas, const Point *points, uint32_t count, float width,
                       Colour colour)
{
    if (count == 2 && points[0].x == points[1].x && points[0].y == points[1].y) {
        draw_box(canvas, box_around(points[0], width, width), width, colour);
        return;
    }
    Text *out = open_element(canvas, "polyline");
    add_points(out, points, count);
    add_stroke(out, width, colour);
    text_add(out, "/>\n");
}

static void write_triangle(Canvas *canvas, const Point corners[3], Colour colour)
{
    Text *out = open_element(canvas, "polygon");
    add_points(out, corners, 3);
    add_paint(out, "fill", colour);
    text_add(out, "/>\n");
}

// textLength keeps the layout where the reader has other fonts.
static void write_text(Canvas *canvas, Point baseline, Style style, const Piece *pieces,
                       uint32_t count)
{
    float width = 0;
    for (uint32_t i = 0; i < count; i++)
        width += fonts_width(canvas->fonts, style, pieces[i].chars, pieces[i].length);
    Text *out = open_element(canvas, "text");
    text_printf(out,
                " x=\"%.5g\" y=\"%.5g\" font-size=\"%.3g\" textLength=\"%.4g\""
                " xml:space=\"preserve\" font-family=\"%s\"%s>",
                baseline.x, baseline.y, style.size, width, face_families(style.face),
                style.face == FACE_BOLD ? " font-weight=\"600\"" : "");
    for (uint32_t i = 0; i < count; i++) {
        text_add(out, "<tspan");
        add_paint(out, "fill", pieces[i].colour);
        text_add(out, ">");
        add_markup_text(out, pieces[i].chars, pieces[i].length);
        text_add(out, "</tspan>");
    }
    text_add(out, "</text>\n");
}

static void add_base64(Text *out, Bytes bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes.size; at += 3) {
        size_t count = MIN(bytes.size - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)bytes.data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            text_append(out, i <= count ? &digits[bits >> (18 - 6 * i) & 63] : "=", 1);
    }
}

static void write_picture(Canvas *canvas, Box box, const Picture *picture)
{
    Text *out = open_element(canvas, "image");
    add_place(out, box);
    text_add(out, " preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\""
                  " style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,");
    add_base64(out, picture_to_png(out->arena, picture));
    text_add(out, "\"/>\n");
}

SvgCanvas svg_begin(Text *out, Fonts *fonts, float width, float height, float scale)
{
    static const CanvasBackend backend = {write_box, write_line, write_triangle, write_text,
                                          write_picture};
    text_printf(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\""
                " xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%.5g\" height=\"%.5g\""
                " viewBox=\"0 0 %.5g %.5g\" stroke-linecap=\"round\" stroke-linejoin=\"round\""
                " style=\"font-variant-ligatures:none\"><g>\n",
                width * scale, height * scale, width, height);
    Box bounds = {0, 0, width, height};
    return (SvgCanvas){{&backend, fonts, bounds, bounds, scale}, out, bounds, 0};
}

void svg_end(SvgCanvas *svg)
{
    text_add(svg->out, "</g></svg>\n");
}
