// Colours and type. A hue has one meaning everywhere: blue for lanes and vector values, amber for
// helpers, green for scalars, pink for lanes working together, red for trouble. The hues follow
// Okabe and Ito's set for colour-blind readers, and no state is told by hue alone.
#pragma once

#include "viz/canvas/canvas.h"
#include "viz/model/syntax.h"

typedef struct Theme {
    const char *name;
    Colour backdrop, panel, raised, rule;
    Colour text, muted, faint;
    Colour vector, helper, scalar, together, trouble, keyword, literal;
} Theme;

extern const Theme dark_theme, light_theme;

#define STYLE_TITLE ((Style){FACE_BOLD, 16})
#define STYLE_HEADING ((Style){FACE_BOLD, 12})
#define STYLE_BODY ((Style){FACE_PLAIN, 12})
#define STYLE_SMALL ((Style){FACE_PLAIN, 10.5F})
#define STYLE_CODE ((Style){FACE_CODE, 11.5F})
#define STYLE_SMALL_CODE ((Style){FACE_CODE, 10})

enum { GAP = 6, PADDING = 10, CORNER = 6, LINE_HEIGHT = 17 };

Colour syntax_colour(const Theme *theme, Syntax syntax);
Colour severity_colour(const Theme *theme, Severity severity);

// The numbers that a ramp of colours stands for.
typedef struct Range {
    double least, most;
} Range;

#define EMPTY_RANGE ((Range){INFINITY, -INFINITY})

// Leaves out what is not finite, and the greatest values of the 32-bit types.
void range_add(Range *range, double value);
// Brightness rises steadily with the value.
Colour ramp_colour(Range range, double value);
// Black or white, whichever reads better.
Colour ink_on(Colour background);
