// All drawing goes through a Canvas, so the window, pictures and films share every pane's code.
// There are two back ends: pixels.h and svg.h.
#pragma once

#include "viz/canvas/fonts.h"
#include "viz/canvas/geometry.h"

// A stretch of text in one colour.
typedef struct Piece {
    const char *chars;
    size_t length;
    Colour colour;
} Piece;

// Opaque pixels, in rows.
typedef struct Picture {
    uint32_t width, height;
    Colour *pixels;
} Picture;

typedef struct Canvas Canvas;

typedef struct CanvasBackend {
    // An `outline` of 0 fills the box; any other is the width of a line just inside its edge.
    void (*box)(Canvas *canvas, Box box, float radius, float outline, Colour colour);
    void (*line)(Canvas *canvas, const Point *points, uint32_t count, float width, Colour colour);
    void (*triangle)(Canvas *canvas, const Point corners[3], Colour colour);
    void (*text)(Canvas *canvas, Point baseline, Style style, const Piece *pieces, uint32_t count);
    // Its pixels become sharp-edged squares.
    void (*picture)(Canvas *canvas, Box box, const Picture *picture);
} CanvasBackend;

struct Canvas {
    const CanvasBackend *backend;
    Fonts *fonts;
    Box bounds, clip;
    float scale; // pixels for each point
};

// Narrows the clip. Returns the one before, for the caller to put back in `canvas->clip`.
Box canvas_clip(Canvas *canvas, Box box);
// The longest whole number of pixels within `length`, so that rows and columns come out even.
float canvas_whole(const Canvas *canvas, float length);

void draw_box(Canvas *canvas, Box box, float radius, Colour colour);
void draw_outline(Canvas *canvas, Box box, float radius, float width, Colour colour);
void draw_disc(Canvas *canvas, Point centre, float radius, Colour colour);
void draw_line(Canvas *canvas, Point from, Point to, float width, Colour colour);
void draw_path(Canvas *canvas, const Point *points, uint32_t count, float width, Colour colour);
// An S that leaves and arrives vertically.
void draw_curve(Canvas *canvas, Point from, Point to, float width, Colour colour);
// A triangle that points from the middle of its base to its tip.
void draw_arrowhead(Canvas *canvas, Point base, Point tip, float width, Colour colour);
void draw_picture(Canvas *canvas, Box box, const Picture *picture);

// From the middle of a line of text down to its baseline, as a share of the size.
#define BASELINE 0.36F

typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

float text_width(const Canvas *canvas, Style style, const char *text);
// One line, in the middle of the box's height, cut short with an ellipsis. Returns its width.
float draw_text(Canvas *canvas, Box box, Align align, Style style, Colour colour, const char *text);
float draw_pieces(Canvas *canvas, Box box, Style style, const Piece *pieces, uint32_t count);
