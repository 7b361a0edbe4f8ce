// Data files. Each holds an array of numbers; which numbers go where in a shader's structs and
// texels is not decided here.
#pragma once

#include "base/file.h"
#include "model/difference.h"

enum { MAX_RANK = 8 };

typedef struct Numbers {
    const Type *scalar;
    uint8_t *bytes; // in row-major order, in the arena
    size_t count;
    uint32_t rank;
    size_t shape[MAX_RANK];
} Numbers;

// `path` only names the bytes in messages. Rewrites them in place where that saves a copy.
bool npy_decode(Arena *arena, Bytes bytes, const char *path, Numbers *numbers,
                Diagnostics *diagnostics);
// Rows by columns, of `scalar`.
bool csv_decode(Arena *arena, const char *text, const char *path, const Type *scalar,
                Numbers *numbers, Diagnostics *diagnostics);
// Height by width by RGBA, of 8 or 16 bits, as stored: no gamma is applied.
bool png_decode(Arena *arena, Bytes bytes, const char *path, Numbers *numbers,
                Diagnostics *diagnostics);

// Reads a .npy, .csv or .png file. `scalar` is what the text of a .csv file is read as.
bool numbers_read(Arena *arena, const char *path, const Type *scalar, Numbers *numbers,
                  Diagnostics *diagnostics);

void npy_encode(FILE *stream, Arena *arena, const Data *data);
void csv_encode(FILE *stream, Arena *arena, const Data *data);
// Why it failed, or NULL.
const char *png_encode(FILE *stream, Arena *arena, const Image *image);

// Whether data_save could write this data to a file of that name.
bool data_can_save(const Data *data, const char *path, Place place, Diagnostics *diagnostics);
// The extension decides the format.
bool data_save(const Data *data, const char *path, Diagnostics *diagnostics);
