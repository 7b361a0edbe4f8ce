// The canvas that writes SVG. Text stays text, so that it can be searched and edited.
#pragma once

#include "base/text.h"
#include "viz/canvas/canvas.h"

typedef struct SvgCanvas {
    Canvas canvas;
    Text *out;
    Box group_clip; // of the group that is open
    uint32_t clip_count;
} SvgCanvas;

// Adds an <svg> element to `out`, whose size in pixels is `scale` times that in points.
SvgCanvas svg_begin(Text *out, Fonts *fonts, float width, float height, float scale);
void svg_end(SvgCanvas *svg);

// Users' text, made safe for an element or a quoted attribute of XML or HTML.
void add_markup_text(Text *out, const char *chars, size_t length);
