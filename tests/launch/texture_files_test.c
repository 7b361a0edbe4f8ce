// The decoders are held against lavapipe in tests/import/.
#include <criterion/criterion.h>
#include <stb_image_write.h>
#include <zstd.h>

#include "base/process.h"
#include "launch/file/document.h"
#include "model/bits.h"
#include "model/image.h"
#include "tests/support/shaders.h"

static const char *launch_with(const char *spec)
{
    test_file("a.comp", "#version 450\nuniform sampler2DArray map; buffer B { vec4 b; };\n"
                        "void main() { b = textureLod(map, vec3(0), 0); }\n");
    return test_file("a.yaml",
                     arena_printf(test_arena(), "program: a.comp\nargs: {map: %s}\n", spec));
}

static const Image *load(const char *spec)
{
    return test_image(test_prepare(launch_with(spec), NULL), "map");
}

static float channel(const Image *image, TexelPlace place, uint32_t index)
{
    return float_from_bits(image_get(image, place).channels[index]);
}

static void add_words(Text *file, const uint32_t *words, size_t count)
{
    text_append(file, (const char *)words, count * sizeof *words);
}

#define ADD(file, ...) \
    add_words(file, (uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__})))

// Every shorter file must be refused.
static void check_truncations(const char *name, const void *bytes, size_t size)
{
    for (size_t cut = 1; cut < size; cut += 1 + size / 6) {
        test_binary_file(name, bytes, size - cut);
        assert_contains(test_refusal(launch_with(name), NULL), "cannot read");
    }
}

Test(texture_files, dds_has_each_layer_with_its_levels)
{
    Text file = {.arena = test_arena()};
    text_add(&file, "DDS ");
    ADD(&file, 124, 0x21007, 2, 2, 0, 0, 2, [18] = 32, 4, 0x30315844, [31] = 87, 3, 0, 2, 0);
    ADD(&file, 1, 1, 1, 1, 0xFF, 2, 2, 2, 2, 0xFF0000);
    test_binary_file("a.dds", file.chars, file.length);
    const Image *image = load("a.dds");
    cr_assert(image->layers == 2 && image->level_count == 2);
    cr_assert_eq(channel(image, (TexelPlace){.level = 1}, 2), 1);
    cr_assert_eq(channel(image, (TexelPlace){.z = 1, .level = 1}, 0), 1);
    check_truncations("a.dds", file.chars, file.length);
}

// Pillow reads the same colours from these files.
Test(texture_files, an_older_dds_names_its_format_by_a_code_or_by_masks)
{
    static const uint32_t formats[][8] = {
        {4, 0x31545844, [7] = 0xF800},                                 // DXT1, all its first colour
        {0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000, 0xFFFF0000}, // BGRA
        {0x41, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000, 0xFF0000FF}, // RGBA
        {0x40, 0, 24, 0xFF0000, 0xFF00, 0xFF, 0, 0xFF0000}};           // BGR
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Text file = {.arena = test_arena()};
        text_add(&file, "DDS ");
        ADD(&file, 124, 0x1007, 1, 1, [18] = 32);
        add_words(&file, formats[i], 7);
        ADD(&file, 0x1000, [5] = formats[i][7], 0);
        test_binary_file("a.dds", file.chars, file.length);
        const Image *image = load("a.dds");
        for (uint32_t c = 0; c < 3; c++)
            cr_assert_eq(channel(image, (TexelPlace){0}, c), c == 0, "format %zu", i);
    }
}

Test(texture_files, ktx2_may_be_supercompressed)
{
    char packed[64];
    uint32_t size = (uint32_t)ZSTD_compress(packed, sizeof packed, (float[]){1.5F, -2}, 8, 1);
    Text file = {.arena = test_arena()};
    text_add(&file, "\xABKTX 20\xBB\r\n\x1A\n");
    ADD(&file, 100, 4, 2, 1, 0, 0, 1, 1, 2, [17] = 104, 0, size, 0, 8, 0);
    text_append(&file, packed, size);
    test_binary_file("a.ktx2", file.chars, file.length);
    const Image *image = load("a.ktx2");
    cr_assert(image->level_count == 1 && channel(image, (TexelPlace){.x = 1}, 0) == -2);
    check_truncations("a.ktx2", file.chars, file.length);
}

Test(texture_files, hdr_keeps_values_above_one)
{
    float texels[2][8][3] = {[1][7] = {64, 2, 0.5F}};
    cr_assert(stbi_write_hdr(test_path("a.hdr"), 8, 2, 3, texels[0][0]));
    const Image *image = load("a.hdr");
    cr_assert(channel(image, (TexelPlace){.x = 7, .y = 1}, 0) == 64 && image->level_count == 4);
    Bytes bytes = file_read(test_arena(), test_path("a.hdr"), 1000, test_diagnostics());
    check_truncations("a.hdr", bytes.data, bytes.size);
}

static void add_attribute(Text *file, const char *name, const char *type, const void *value,
                          uint32_t size)
{
    text_append(file, name, strlen(name) + 1);
    text_append(file, type, strlen(type) + 1);
    ADD(file, size);
    text_append(file, value, size);
}

// One row of two texels, which OpenEXR's own tool then tiles, compresses and gives mip levels.
Test(texture_files, exr_in_scanlines_and_in_tiles)
{
    static const char channels[] =
        "G\0\2\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0R\0\2\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0";
    Text file = {.arena = test_arena()};
    ADD(&file, 20000630, 2);
    add_attribute(&file, "channels", "chlist", channels, sizeof channels);
    add_attribute(&file, "compression", "compression", "", 1);
    add_attribute(&file, "dataWindow", "box2i", (int[]){5, 3, 6, 3}, 16);
    add_attribute(&file, "displayWindow", "box2i", (int[]){5, 3, 6, 3}, 16);
    add_attribute(&file, "lineOrder", "lineOrder", "", 1);
    add_attribute(&file, "pixelAspectRatio", "float", (float[]){1}, 4);
    add_attribute(&file, "screenWindowCenter", "v2f", (float[]){0, 0}, 8);
    add_attribute(&file, "screenWindowWidth", "float", (float[]){1}, 4);
    text_append(&file, "", 1);
    ADD(&file, (uint32_t)file.length + 8, 0, 3, 16);
    text_append(&file, (char *)(float[]){3, 3, 10, 20}, 16);
    const char *const *command =
        WORDS(find_program(test_arena(), "exrmaketiled"), "-m",
              test_binary_file("a.exr", file.chars, file.length), test_path("tiled.exr"));
    ProcessResult result = process_run(test_arena(), &command, 1, 60);
    cr_assert(process_succeeded(&result), "%s", result.errors);
    const Image *images[] = {load("a.exr"), load("tiled.exr")};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        cr_assert_eq(channel(images[i], (TexelPlace){.x = 1}, 0), 20);
        cr_assert_float_eq(channel(images[i], (TexelPlace){.level = 1}, 1), 3, 1e-6);
    }
    check_truncations("a.exr", file.chars, file.length);
}

Test(texture_files, given_levels_are_kept)
{
    test_binary_file("a.bin", (uint8_t[]){0, 0, 0, 0, 255}, 5);
    const char *specs[] = {"{file: a.bin, size: 2x2, format: r8}",
                           "{size: 2x2, format: r8, levels: [[0, 0, 0, 0], [1]]}"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        cr_assert_eq(channel(load(specs[i]), (TexelPlace){.level = 1}, 0), 1, "%s", specs[i]);
}

// The darkest step of sRGB is 1 / (255 * 12.92), which a linear byte would make 0.
Test(texture_files, srgb_keeps_its_darks)
{
    test_binary_file("a.bin", (uint8_t[]){1, 0, 0, 51}, 4);
    const Image *image = load("{file: a.bin, size: 1x1, format: rgba8, srgb: true, swizzle: gra1}");
    cr_assert_float_eq(channel(image, (TexelPlace){0}, 1), 1 / (255 * 12.92), 1e-9);
    cr_assert_float_eq(channel(image, (TexelPlace){0}, 2), 0.2, 1e-7);
}

Test(texture_files, csv_from_pandas_loses_its_row_and_column_numbers)
{
    test_file("a.csv", ",0,1\n0,0.5,1.5\n1,2.5,3.5\n");
    const Image *image = load("a.csv");
    cr_assert(image->width == 2 && image->height == 2 &&
              channel(image, (TexelPlace){0}, 0) == 0.5F);
}
