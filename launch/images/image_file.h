// Texture files: DDS, KTX2, OpenEXR and Radiance HDR. A reader only finds where the texels lie and
// how they are encoded; encodings.h decodes them. PNG is read as plain numbers, in data/png.c.
#pragma once

#include "base/file.h"
#include "launch/images/encodings.h"

typedef struct ImageFile {
    const Encoding *encoding;
    uint32_t width, height, depth, layers; // at least 1; six layers for each cube
    uint32_t level_count;
    bool fixes_levels; // it says that the texture has these levels and no more
    struct {
        const uint8_t *bytes;
        size_t stride; // from one layer or slice to the next
    } levels[MAX_IMAGE_LEVELS];
} ImageFile;

bool is_image_file(const char *path);
bool image_file_read(Arena *arena, const char *path, ImageFile *file, Diagnostics *diagnostics);
Extent image_file_extent(const ImageFile *file, uint32_t level);
// Of a level, with all its layers or slices.
uint64_t image_file_level_size(const ImageFile *file, uint32_t level);

// The readers. Each returns NULL, or what is wrong in words that follow "cannot read FILE: ".
const char *dds_read(Arena *arena, Bytes bytes, ImageFile *file);
const char *ktx2_read(Arena *arena, Bytes bytes, ImageFile *file);
const char *exr_read(Arena *arena, Bytes bytes, ImageFile *file);
const char *hdr_read(Arena *arena, Bytes bytes, ImageFile *file);
// For them: checks the sizes against the limits, after which no product of them can wrap round.
const char *image_file_check_sizes(const ImageFile *file);
