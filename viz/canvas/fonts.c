#include "viz/canvas/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

#include "base/random.h"

enum { REFERENCE_SIZE = 1000, POINT_DPI = 72, BUCKETS = 4096, REPLACEMENT = 0xFFFD };

// What is known of a character in one face and size. Size 0 holds the advance.
typedef struct Entry {
    struct Entry *next;
    uint64_t key;
    float advance;
    Glyph glyph;
} Entry;

typedef struct FontFile {
    const char *path;
    int index;
    TTF_Font *font;
} FontFile;

struct Fonts {
    Arena *arena;
    FcConfig *config;
    VEC(FontFile) files;
    TTF_Font *faces[FACE_COUNT];
    Entry *buckets[BUCKETS];
};

static const struct {
    const char *pattern, *families;
} faces[FACE_COUNT] = {
    [FACE_PLAIN] = {"Inter,DejaVu Sans,sans-serif", "Inter, 'Helvetica Neue', Arial, sans-serif"},
    [FACE_BOLD] = {"Inter,DejaVu Sans,sans-serif:semibold",
                   "Inter, 'Helvetica Neue', Arial, sans-serif"},
    [FACE_CODE] = {"JetBrains Mono,DejaVu Sans Mono,monospace",
                   "'JetBrains Mono', 'DejaVu Sans Mono', Menlo, Consolas, monospace"},
};

const char *face_families(Face face)
{
    return faces[face].families;
}

static TTF_Font *open_file(Fonts *fonts, const char *path, int index)
{
    VEC_EACH (file, &fonts->files)
        if (file->index == index && strcmp(file->path, path) == 0)
            return file->font;
    TTF_Font *font = TTF_OpenFontIndex(path, REFERENCE_SIZE, index);
    if (!font)
        return NULL;
    TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
    VEC_PUSH(fonts->arena, &fonts->files,
             (FontFile){arena_string(fonts->arena, path), index, font});
    return font;
}

// The font most like the face that has the character, or NULL.
static TTF_Font *match_font(Fonts *fonts, Face face, uint32_t character)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)faces[face].pattern);
    FcCharSet *wanted = FcCharSetCreate();
    FcCharSetAddChar(wanted, character);
    FcPatternAddCharSet(pattern, FC_CHARSET, wanted);
    FcConfigSubstitute(fonts->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(fonts->config, pattern, &result);
    FcChar8 *path = NULL;
    int index = 0;
    if (match) {
        FcPatternGetString(match, FC_FILE, 0, &path);
        FcPatternGetInteger(match, FC_INDEX, 0, &index);
    }
    TTF_Font *font = path ? open_file(fonts, (const char *)path, index) : NULL;
    if (match)
        FcPatternDestroy(match);
    FcCharSetDestroy(wanted);
    FcPatternDestroy(pattern);
    return font;
}

static TTF_Font *font_for(Fonts *fonts, Face face, uint32_t character)
{
    TTF_Font *own = fonts->faces[face];
    TTF_Font *other =
        TTF_GlyphIsProvided32(own, character) ? NULL : match_font(fonts, face, character);
    return other ? other : own;
}

Fonts *fonts_open(Diagnostics *diagnostics)
{
    if (TTF_Init() != 0) {
        fail(diagnostics, NOWHERE, "cannot start SDL_ttf: %s", TTF_GetError());
        return NULL;
    }
    Arena *arena = arena_create();
    Fonts *fonts = ARENA_NEW(arena, Fonts);
    fonts->arena = arena;
    fonts->config = FcInitLoadConfigAndFonts();
    for (Face face = 0; face < FACE_COUNT; face++) {
        fonts->faces[face] = fonts->config ? match_font(fonts, face, 'a') : NULL;
        if (!fonts->faces[face]) {
            fail(diagnostics, NOWHERE, "there is no font to draw with");
            add_hint(diagnostics, "install the packages fonts-inter and fonts-jetbrains-mono");
            fonts_close(fonts);
            return NULL;
        }
    }
    return fonts;
}

void fonts_close(Fonts *fonts)
{
    if (!fonts)
        return;
    VEC_EACH (file, &fonts->files)
        TTF_CloseFont(file->font);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    arena_destroy(fonts->arena);
    TTF_Quit();
}

static Entry *find_entry(Fonts *fonts, Face face, uint32_t size, uint32_t character, bool *is_new)
{
    uint64_t key = (uint64_t)size << 32 | (uint64_t)face << 24 | character;
    Entry **bucket = &fonts->buckets[mix_bits(key) % BUCKETS];
    for (Entry *entry = *bucket; entry; entry = entry->next)
        if (entry->key == key)
            return entry;
    Entry *entry = ARENA_NEW(fonts->arena, Entry);
    *entry = (Entry){.next = *bucket, .key = key};
    *is_new = true;
    return *bucket = entry;
}

float fonts_advance(Fonts *fonts, Style style, uint32_t character)
{
    bool is_new = false;
    Entry *entry = find_entry(fonts, style.face, 0, character, &is_new);
    if (is_new) {
        TTF_Font *font = font_for(fonts, style.face, character);
        int advance = 0;
        TTF_SetFontSizeDPI(font, REFERENCE_SIZE, POINT_DPI, POINT_DPI);
        TTF_GlyphMetrics32(font, character, NULL, NULL, NULL, NULL, &advance);
        entry->advance = (float)advance / REFERENCE_SIZE;
    }
    return entry->advance * style.size;
}

float fonts_width(Fonts *fonts, Style style, const char *chars, size_t length)
{
    float width = 0;
    for (size_t at = 0; at < length;)
        width += fonts_advance(fonts, style, next_character(chars, length, &at));
    return width;
}

size_t fonts_fit(Fonts *fonts, Style style, const char *chars, size_t length, float width)
{
    size_t fitting = 0;
    for (size_t at = 0; at < length; fitting = at) {
        width -= fonts_advance(fonts, style, next_character(chars, length, &at));
        if (width < -0.01F)
            break;
    }
    return fitting;
}

// Averages a wide drawing down to pixels, once for each phase.
static void narrow_glyph(Glyph *glyph, const SDL_Surface *wide, int shift)
{
    uint8_t *out = glyph->coverage;
    for (int phase = 0; phase < GLYPH_PHASES; phase++)
        for (int y = 0; y < glyph->height; y++) {
            const uint32_t *row = (const uint32_t *)wide->pixels + y * (wide->pitch / 4);
            for (int x = 0; x < glyph->width; x++) {
                int first = x * GLYPH_PHASES - phase - shift;
                uint32_t sum = 0;
                for (int i = MAX(first, 0); i < MIN(first + GLYPH_PHASES, wide->w); i++)
                    sum += row[i] >> 24;
                *out++ = (uint8_t)(sum / GLYPH_PHASES);
            }
        }
}

// SDL_ttf takes whole sizes, so a quarter of the resolution gives quarters of a pixel.
static void draw_glyph(Fonts *fonts, Glyph *glyph, Face face, int quarters, uint32_t character)
{
    TTF_Font *font = font_for(fonts, face, character);
    TTF_SetFontSizeDPI(font, quarters, POINT_DPI / 4 * GLYPH_PHASES, POINT_DPI / 4);
    int left = 0, top = 0;
    TTF_GlyphMetrics32(font, character, &left, NULL, NULL, &top, NULL);
    SDL_Surface *wide = TTF_RenderGlyph32_Blended(font, character, (SDL_Color){255, 255, 255, 255});
    if (!wide)
        return;
    int overhang = MAX(-left, 0);
    glyph->left = -(int)divide_up(overhang, GLYPH_PHASES);
    glyph->top = -MAX(TTF_FontAscent(font), top);
    glyph->width = wide->w / GLYPH_PHASES + 3;
    glyph->height = wide->h;
    glyph->coverage = arena_alloc(fonts->arena, GLYPH_PHASES, (size_t)glyph->width * wide->h);
    narrow_glyph(glyph, wide, -glyph->left * GLYPH_PHASES - overhang);
    SDL_FreeSurface(wide);
}

const Glyph *fonts_glyph(Fonts *fonts, Face face, float pixel_size, uint32_t character)
{
    bool is_new = false;
    int quarters = MAX((int)lroundf(pixel_size * 4), 1);
    Entry *entry = find_entry(fonts, face, quarters, character, &is_new);
    if (is_new && character != ' ')
        draw_glyph(fonts, &entry->glyph, face, quarters, character);
    return &entry->glyph;
}

uint32_t next_character(const char *chars, size_t length, size_t *at)
{
    FcChar32 character = (uint8_t)chars[*at];
    int size = character < 0x80 ? 1
                                : FcUtf8ToUcs4((const FcChar8 *)chars + *at, &character,
                                               (int)MIN(length - *at, 4));
    *at += MAX(size, 1);
    if (character == '\t' || character == '\n')
        return ' ';
    uint32_t least = size == 4 ? 0x10000 : size == 3 ? 0x800 : size == 2 ? 0xA0 : ' ';
    bool is_text = size > 0 && character >= least && character != 0x7F && character <= 0x10FFFF &&
                   (character & ~0x7FFU) != 0xD800 && (character | 1) != 0xFFFF;
    return is_text ? character : REPLACEMENT;
}
