#include <criterion/criterion.h>

#include "tests/support/files.h"
#include "viz/canvas/pixels.h"
#include "viz/canvas/svg.h"
#include "viz/ui/lane_marks.h"

enum { SIDE = 64 };
static const Colour WHITE = 0xFFFFFFFF;

static void release_fonts(void *fonts)
{
    fonts_close(fonts);
}

static Fonts *test_fonts(void)
{
    Fonts *fonts = fonts_open(test_diagnostics());
    cr_assert(fonts, "%s", test_messages());
    test_release_later(release_fonts, fonts);
    return fonts;
}

static PixelCanvas blank(Fonts *fonts, float scale)
{
    return pixel_canvas(picture_create(test_arena(), SIDE, SIDE), fonts, scale);
}

// In pixels' worth of white.
static double ink(const PixelCanvas *pixels)
{
    double sum = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        sum += (pixels->picture.pixels[i] & 0xFF) / 255.0;
    return sum;
}

Test(canvas, shapes_cover_their_geometric_areas)
{
    PixelCanvas box = blank(NULL, 2), disc = blank(NULL, 1), ring = blank(NULL, 1);
    PixelCanvas line = blank(NULL, 1), triangle = blank(NULL, 1);
    draw_box(&box.canvas, (Box){2, 3, 20, 10}, 4, WHITE);
    draw_disc(&disc.canvas, (Point){30.3F, 29.6F}, 12, WHITE);
    draw_outline(&ring.canvas, (Box){4, 4, 40, 40}, 20, 3, WHITE);
    draw_line(&line.canvas, (Point){10, 8}, (Point){40, 48}, 4, WHITE);
    draw_arrowhead(&triangle.canvas, (Point){20, 20}, (Point){44, 52}, 24, WHITE);
    cr_assert_float_eq(ink(&box), 40 * 20 - (4 - M_PI) * 8 * 8, 4);
    cr_assert_float_eq(ink(&disc), M_PI * 12 * 12, 4);
    cr_assert_float_eq(ink(&ring), M_PI * (20 * 20 - 17 * 17), 4);
    cr_assert_float_eq(ink(&line), 50 * 4 + M_PI * 2 * 2, 4);
    cr_assert_float_eq(ink(&triangle), 40 * 24 / 2.0, 4);
}

Test(canvas, nothing_is_drawn_outside_the_clip)
{
    PixelCanvas pixels = blank(test_fonts(), 1);
    Canvas *canvas = &pixels.canvas;
    Box inside = {20, 20, 10, 10}, huge = {-1e9F, -1e9F, 2e9F, 2e9F};
    canvas_clip(canvas, inside);
    draw_box(canvas, huge, 5, WHITE);
    draw_line(canvas, (Point){-1e9F, -1e9F}, (Point){1e9F, 1e9F}, 30, WHITE);
    draw_arrowhead(canvas, (Point){-50, 25}, (Point){500, 25}, 400, WHITE);
    draw_text(canvas, canvas->bounds, ALIGN_LEFT, (Style){FACE_BOLD, 30}, WHITE, "WW");
    draw_picture(canvas, canvas->bounds, &(Picture){1, 1, (Colour[]){WHITE}});
    cr_assert_float_eq(ink(&pixels), 100, 0.01);
}

Test(canvas, long_text_is_cut_to_its_box)
{
    Text out = {.arena = test_arena()};
    SvgCanvas svg = svg_begin(&out, test_fonts(), 200, 20, 1);
    float width = draw_text(&svg.canvas, (Box){0, 0, 60, 20}, ALIGN_LEFT, STYLE_CODE, WHITE,
                            "größer_als_die_Box");
    cr_assert(width > 50 && width <= 60, "%g", width);
    assert_contains(text_string(&out), ">größe");
    assert_contains(text_string(&out), ">…<");
}

Test(canvas, markup_holds_only_characters_that_xml_allows)
{
    static const char hostile[] = "<a b=\"c\">&'\x01\xFF\xC0\x80\xED\xA0\x80\té\xE2\x82";
    Text out = {.arena = test_arena()};
    add_markup_text(&out, hostile, sizeof hostile - 1);
    cr_assert_str_eq(
        text_string(&out),
        "&#60;a b=&#34;c&#34;&#62;&#38;&#39;&#65533;&#65533;&#65533;&#65533; é&#65533;&#65533;");
}

// Colour is taken away: each pixel counts only by how far it is from the background.
static double shape_difference(const PixelCanvas *a, const PixelCanvas *b)
{
    double most[2] = {1, 1}, sum = 0;
    const Colour *pixels[2] = {a->picture.pixels, b->picture.pixels};
    for (size_t i = 0; i < (size_t)2 * SIDE * SIDE; i++)
        most[i % 2] = fmax(most[i % 2], pixels[i % 2][i / 2] >> 8 & 0xFF);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        sum += fabs((pixels[0][i] >> 8 & 0xFF) / most[0] - (pixels[1][i] >> 8 & 0xFF) / most[1]);
    return sum;
}

Test(canvas, every_lane_state_has_a_shape_of_its_own)
{
    PixelCanvas marks[LANE_STATE_COUNT];
    for (LaneState state = 0; state < LANE_STATE_COUNT; state++) {
        marks[state] = blank(NULL, 1);
        Ui ui = {.canvas = &marks[state].canvas, .theme = &dark_theme};
        draw_lane(&ui, (Box){4, 4, 10, 14}, 1, typical_look(state));
        for (LaneState other = 0; other < state; other++)
            cr_assert_gt(shape_difference(&marks[state], &marks[other]), 5, "%s looks like %s",
                         lane_state_name(state), lane_state_name(other));
    }
}

// As WCAG 2 defines it.
static double luminance(Colour colour)
{
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0.05;
    for (int i = 0; i < 3; i++) {
        double channel = (colour >> 8 * i & 0xFF) / 255.0;
        sum += weights[i] *
               (channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4));
    }
    return sum;
}

Test(canvas, text_has_the_contrast_that_wcag_asks_for)
{
    const Theme *themes[] = {&dark_theme, &light_theme};
    for (size_t i = 0; i < COUNT_OF(themes); i++)
        for (Syntax syntax = 0; syntax < SYNTAX_COUNT; syntax++) {
            double ratio =
                luminance(syntax_colour(themes[i], syntax)) / luminance(themes[i]->panel);
            cr_assert_geq(fmax(ratio, 1 / ratio), 4.5, "class %d in the %s theme", syntax,
                          themes[i]->name);
        }
}
