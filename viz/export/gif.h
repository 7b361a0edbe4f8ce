// A looping GIF in memory. Each frame stores only what differs from the one before, in a palette
// of its own.
#pragma once

#include "base/text.h"
#include "viz/canvas/canvas.h"

typedef struct Gif Gif;

// NULL if memory runs out.
Gif *gif_begin(Arena *arena, uint32_t width, uint32_t height);
void gif_add_frame(Gif *gif, const Picture *picture, double seconds);
// The file's bytes; none if anything has failed.
Text gif_end(Gif *gif);
