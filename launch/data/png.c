// libpng's simplified reader would apply gamma and premultiply 16-bit alpha; a texture needs the
// stored numbers, so this uses the full interface.
#include <png.h>
#include <string.h>

#include "launch/data/numbers.h"
#include "model/image.h"
#include "model/value.h"

// Deflate shrinks data at most 1032 times, and a pixel has at least one bit.
enum { MAX_PIXELS_PER_BYTE = 1032 * 8 };

typedef struct Decoder {
    Bytes rest;
    const char *path;
    Diagnostics *diagnostics;
} Decoder;

static void on_error(png_structp png, png_const_charp message)
{
    Decoder *decoder = png_get_error_ptr(png);
    fail(decoder->diagnostics, NOWHERE, "cannot read %s: %s", decoder->path, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static void read_bytes(png_structp png, png_bytep to, size_t size)
{
    Bytes *rest = png_get_io_ptr(png);
    if (size > rest->size)
        png_error(png, "it is cut short");
    memcpy(to, rest->data, size);
    rest->data += size;
    rest->size -= size;
}

static void read_pixels(png_structp png, png_infop info, Arena *arena, size_t file_size,
                        Numbers *numbers)
{
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE)
        png_error(png, arena_printf(arena, "a side is longer than %d pixels", MAX_IMAGE_SIDE));
    if (width * height > file_size * MAX_PIXELS_PER_BYTE)
        png_error(png, "it is cut short");
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t row_size = png_get_rowbytes(png, info);
    *numbers = (Numbers){scalar_type(TYPE_UINT, png_get_bit_depth(png, info) / 8),
                         arena_try_alloc(arena, height, row_size),
                         height * width * 4,
                         3,
                         {height, width, 4}};
    if (!numbers->bytes)
        png_error(png, "out of memory");
    for (size_t row = 0; row < passes * height; row++)
        png_read_row(png, numbers->bytes + row % height * row_size, NULL);
}

static bool try_read_pixels(png_structp png, png_infop info, Arena *arena, size_t file_size,
                            Numbers *numbers)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_pixels(png, info, arena, file_size, numbers);
    return true;
}

bool png_decode(Arena *arena, Bytes bytes, const char *path, Numbers *numbers,
                Diagnostics *diagnostics)
{
    Decoder decoder = {bytes, path, diagnostics};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &decoder.rest, read_bytes);
    bool read = info ? try_read_pixels(png, info, arena, bytes.size, numbers)
                     : fail(diagnostics, NOWHERE, "cannot read %s: out of memory", path);
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}

// An sRGB image is saved as it is stored.
static uint8_t channel_byte(TexelFormat format, size_t channel, uint32_t bits)
{
    TypeKind kind = texel_format_kind(format);
    double value = scalar_to_double(scalar_type(kind, 4), &bits);
    value = format == TEXEL_SRGB8 && channel < 3 ? srgb_from_linear(value) : value;
    uint8_t byte = 0;
    scalar_set_double(scalar_type(TYPE_UINT, 1), &byte,
                      kind == TYPE_FLOAT ? value * 255 + 0.5 : value);
    return byte;
}

// Layers go one below the other. One channel is grey, and only a fourth is alpha.
const char *png_encode(FILE *stream, Arena *arena, const Image *image)
{
    Extent extent = image_extent(image, 0);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = extent.width,
                     .height = extent.height * extent.slices,
                     .format = image->channels == 1   ? PNG_FORMAT_GRAY
                               : image->channels == 4 ? PNG_FORMAT_RGBA
                                                      : PNG_FORMAT_RGB};
    if (png.height > PNG_USER_HEIGHT_MAX)
        return "the image is too large";
    size_t channels = PNG_IMAGE_PIXEL_CHANNELS(png.format), pixels = (size_t)png.width * png.height;
    uint8_t *bytes = arena_try_alloc(arena, pixels, channels);
    for (size_t i = 0; bytes && i < pixels * channels; i++)
        bytes[i] = channel_byte(
            image->format, i % channels,
            image->levels[0][i / channels * image->samples * TEXEL_WORDS + i % channels]);
    if (bytes && png_image_write_to_stdio(&png, stream, 0, bytes, 0, NULL))
        return NULL;
    return bytes ? arena_string(arena, png.message) : "out of memory";
}
