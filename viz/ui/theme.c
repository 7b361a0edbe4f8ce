#include "viz/ui/theme.h"

#include <float.h>

const Theme dark_theme = {
    .name = "dark",
    .backdrop = 0xFF0C0F14,
    .panel = 0xFF151A21,
    .raised = 0xFF212833,
    .rule = 0xFF303947,
    .text = 0xFFE8ECF2,
    .muted = 0xFFA3AEBD,
    .faint = 0xFF7C899B,
    .vector = 0xFF56B0F0,
    .helper = 0xFFF2B036,
    .scalar = 0xFF4CD0A0,
    .together = 0xFFEB9AD0,
    .trouble = 0xFFFF7A66,
    .keyword = 0xFFB3A6F5,
    .literal = 0xFFD8CBAE,
};

const Theme light_theme = {
    .name = "light",
    .backdrop = 0xFFE9ECF1,
    .panel = 0xFFFFFFFF,
    .raised = 0xFFEFF2F6,
    .rule = 0xFFD2D8E1,
    .text = 0xFF171C24,
    .muted = 0xFF4C5768,
    .faint = 0xFF697587,
    .vector = 0xFF1673C2,
    .helper = 0xFFD18400,
    .scalar = 0xFF00825C,
    .together = 0xFFB03C88,
    .trouble = 0xFFCF3A1E,
    .keyword = 0xFF6248C4,
    .literal = 0xFF7A5C24,
};

Colour syntax_colour(const Theme *theme, Syntax syntax)
{
    const Colour colours[SYNTAX_COUNT] = {
        [SYNTAX_PLAIN] = theme->text,      [SYNTAX_PUNCTUATION] = theme->muted,
        [SYNTAX_COMMENT] = theme->faint,   [SYNTAX_KEYWORD] = theme->keyword,
        [SYNTAX_LITERAL] = theme->literal, [SYNTAX_WAVE_CALL] = theme->together,
        [SYNTAX_SCALAR] = theme->scalar,   [SYNTAX_VECTOR] = theme->vector};
    return colours[syntax];
}

Colour severity_colour(const Theme *theme, Severity severity)
{
    return severity == SEVERITY_ERROR     ? theme->trouble
           : severity == SEVERITY_WARNING ? theme->helper
                                          : theme->muted;
}

// Shaders mark "none" with the greatest integer or float, which would squeeze the rest together.
static bool is_ordinary(double value)
{
    float size = fabsf((float)value);
    return size < FLT_MAX && size != 0x1p32F && size != 0x1p31F;
}

void range_add(Range *range, double value)
{
    if (is_ordinary(value))
        *range = (Range){fmin(range->least, value), fmax(range->most, value)};
}

// It stops short of yellow, which would pass for a helper.
Colour ramp_colour(Range range, double value)
{
    static const Colour stops[] = {0xFF56459E, 0xFF3A6FC4, 0xFF2C9FC0, 0xFF4FC7A6, 0xFFB4E8A0};
    if (!is_ordinary(value))
        return 0xFF8A8F98;
    double share =
        range.most > range.least ? (value - range.least) / (range.most - range.least) : 0.25;
    size_t last = COUNT_OF(stops) - 1;
    double place = clamp(share, 0, 1) * (double)last;
    size_t below = MIN((size_t)place, last - 1);
    return colour_mix(stops[below], stops[below + 1], place - (double)below);
}

Colour ink_on(Colour background)
{
    uint32_t light =
        3 * (background >> 16 & 0xFF) + 6 * (background >> 8 & 0xFF) + (background & 0xFF);
    return light > 1250 ? 0xFF0C0F14 : 0xFFFFFFFF;
}
