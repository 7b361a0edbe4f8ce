// The canvas that paints into memory, anti-aliased. The window shows the very same pixels that a
// screenshot saves.
#pragma once

#include "base/file.h"
#include "viz/canvas/canvas.h"

typedef struct PixelCanvas {
    Canvas canvas;
    Picture picture;
} PixelCanvas;

Picture picture_create(Arena *arena, uint32_t width, uint32_t height);
PixelCanvas pixel_canvas(Picture picture, Fonts *fonts, float scale);
// The bytes of a PNG file; NULL data if memory runs out.
Bytes picture_to_png(Arena *arena, const Picture *picture);
