#include "viz/canvas/svg.h"
#include "viz/export/export.h"

bool export_png(View *view, const char *path, Diagnostics *diagnostics)
{
    Picture picture = picture_create(view->arena, view->options.width, view->options.height);
    view_paint(view, picture, INFINITY);
    if (view->gallery.shown) { // only now does it know which thumbnails are in sight
        view_settle(view);
        view_paint(view, picture, INFINITY);
    }
    Bytes png = picture_to_png(view->arena, &picture);
    return png.data ? file_write(path, png.data, png.size, diagnostics)
                    : fail(diagnostics, NOWHERE, "cannot write %s: out of memory", path);
}

bool export_svg(View *view, const char *path, Diagnostics *diagnostics)
{
    uint32_t width = view->options.width, height = view->options.height;
    float scale = view_scale(view, width, height);
    Text text = {.arena = view->arena};
    SvgCanvas svg =
        svg_begin(&text, view->fonts, (float)width / scale, (float)height / scale, scale);
    view_draw(view, &svg.canvas, INFINITY);
    svg_end(&svg);
    return file_write(path, text.chars, text.length, diagnostics);
}
