#include "viz/export/gif.h"

#include <gif_lib.h>

#include "viz/canvas/pixels.h"

enum { PALETTE_SIZE = 256, UNCHANGED = 0, CHANNEL_BITS = 6, CELL_COUNT = 1 << 3 * CHANNEL_BITS };

// A colour that is this near to one in the palette, squared, does not need an entry of its own.
enum { NEAR_ENOUGH = 40 };

struct Gif {
    GifFileType *file;
    Text bytes;
    Picture before;
    bool failed;
};

// Colours that agree in their upper bits are treated as one: that of their middle.
typedef struct Shade {
    uint64_t sums[3], count;
    int channels[3];
    uint32_t distance; // squared, to its palette entry
    uint8_t entry;
} Shade;

typedef struct Shades {
    uint32_t *numbers; // of each cell's shade, from 1
    VEC(Shade) list;
} Shades;

typedef struct Patch {
    uint32_t left, top, right, bottom;
} Patch;

static int append(GifFileType *file, const GifByteType *bytes, int size)
{
    text_append(&((Gif *)file->UserData)->bytes, (const char *)bytes, size);
    return size;
}

static void check(Gif *gif, int result)
{
    gif->failed |= result != GIF_OK;
}

Gif *gif_begin(Arena *arena, uint32_t width, uint32_t height)
{
    Gif *gif = ARENA_NEW(arena, Gif);
    *gif = (Gif){.bytes.arena = arena, .before = picture_create(arena, width, height)};
    gif->file = EGifOpen(gif, append, &(int){0});
    if (!gif->file)
        return NULL;
    EGifSetGifVersion(gif->file, true);
    check(gif, EGifPutScreenDesc(gif->file, (int)width, (int)height, 8, 0, NULL));
    check(gif, EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE));
    check(gif, EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0"));
    check(gif, EGifPutExtensionBlock(gif->file, 3, (uint8_t[]){1, 0, 0})); // loop for ever
    check(gif, EGifPutExtensionTrailer(gif->file));
    return gif;
}

static uint32_t *shade_number(const Shades *shades, Colour colour)
{
    return &shades->numbers[(colour >> 6 & 0x3F000) | (colour >> 4 & 0xFC0) | (colour >> 2 & 0x3F)];
}

static void count_colour(Arena *arena, Shades *shades, Colour colour)
{
    uint32_t *number = shade_number(shades, colour);
    if (!*number) {
        VEC_PUSH(arena, &shades->list, (Shade){.distance = 1 << 20});
        *number = shades->list.count;
    }
    Shade *shade = &shades->list.items[*number - 1];
    shade->count++;
    for (int i = 0; i < 3; i++)
        shade->sums[i] += colour >> (16 - 8 * i) & 0xFF;
}

// At least one pixel, so that a frame without changes still takes its time.
static Patch find_changes(Arena *arena, const Gif *gif, const Picture *picture, Shades *shades)
{
    Patch patch = {picture->width, picture->height, 0, 0};
    for (uint32_t y = 0, at = 0; y < picture->height; y++)
        for (uint32_t x = 0; x < picture->width; x++, at++)
            if (picture->pixels[at] != gif->before.pixels[at]) {
                patch =
                    (Patch){MIN(patch.left, x), MIN(patch.top, y), MAX(patch.right, x + 1), y + 1};
                count_colour(arena, shades, picture->pixels[at]);
            }
    return patch.right ? patch : (Patch){0, 0, 1, 1};
}

static void offer_entry(Shades *shades, const int channels[3], uint8_t entry)
{
    VEC_EACH (shade, &shades->list) {
        uint32_t distance = 0;
        for (int i = 0; i < 3; i++)
            distance += (shade->channels[i] - channels[i]) * (shade->channels[i] - channels[i]);
        shade->entry = distance < shade->distance ? entry : shade->entry;
        shade->distance = MIN(distance, shade->distance);
    }
}

// Each entry goes to the shade that is worst served, by distance and by count. Flat areas thus get
// their very colours, and the rare shades at the edges of letters share.
static void choose_palette(Shades *shades, GifColorType *palette)
{
    enum { FLAT_AREA = 200 };
    VEC_EACH (shade, &shades->list)
        for (int i = 0; i < 3; i++)
            shade->channels[i] = (int)((shade->sums[i] + shade->count / 2) / shade->count);
    for (int entry = UNCHANGED + 1; entry < PALETTE_SIZE; entry++) {
        const Shade *worst = NULL;
        VEC_EACH (shade, &shades->list)
            if (shade->distance > (shade->count < FLAT_AREA ? NEAR_ENOUGH : 0) &&
                (!worst || shade->distance * shade->count > worst->distance * worst->count))
                worst = shade;
        if (!worst)
            return;
        palette[entry] = (GifColorType){worst->channels[0], worst->channels[1], worst->channels[2]};
        offer_entry(shades, worst->channels, (uint8_t)entry);
    }
}

static void put_pixels(Gif *gif, const Picture *picture, const Shades *shades, Patch patch,
                       GifPixelType *line)
{
    for (uint32_t y = patch.top; y < patch.bottom; y++) {
        for (uint32_t x = patch.left; x < patch.right; x++) {
            size_t at = (size_t)y * picture->width + x;
            Colour colour = picture->pixels[at];
            bool changed = shades->list.items && colour != gif->before.pixels[at];
            line[x] =
                changed ? shades->list.items[*shade_number(shades, colour) - 1].entry : UNCHANGED;
            gif->before.pixels[at] = colour;
        }
        check(gif, EGifPutLine(gif->file, line + patch.left, (int)(patch.right - patch.left)));
    }
}

void gif_add_frame(Gif *gif, const Picture *picture, double seconds)
{
    Arena *arena = arena_create();
    Shades shades = {.numbers = ARENA_ARRAY(arena, uint32_t, CELL_COUNT)};
    Patch patch = find_changes(arena, gif, picture, &shades);
    GifColorType palette[PALETTE_SIZE] = {0};
    choose_palette(&shades, palette);
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, (int)lround(seconds * 100), UNCHANGED};
    GifByteType extension[4];
    check(gif, EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE,
                                (int)EGifGCBToExtension(&control, extension), extension));
    check(gif, EGifPutImageDesc(gif->file, (int)patch.left, (int)patch.top,
                                (int)(patch.right - patch.left), (int)(patch.bottom - patch.top),
                                false, &(ColorMapObject){PALETTE_SIZE, 8, false, palette}));
    put_pixels(gif, picture, &shades, patch, ARENA_ARRAY(arena, GifPixelType, picture->width));
    arena_destroy(arena);
}

Text gif_end(Gif *gif)
{
    check(gif, EGifCloseFile(gif->file, &(int){0}));
    return gif->failed ? (Text){0} : gif->bytes;
}
