// The help overlay: every key, what the mouse does, and how each state of a lane looks.
#include "viz/shell/shell.h"

enum { WIDTH = 960, HEIGHT = 492, COLUMNS = 3, ROW_HEIGHT = 22, KEYS_WIDTH = 112, MARGIN = 22 };

static const char mouse_help[] =
    "Click a row, a line, an instruction, a pixel or a finding to go there, and a line's number "
    "for a breakpoint. Point at a variable for its lanes, and click it to colour them. Ctrl and "
    "the wheel zoom the rows. Drop a file to open it; with Shift, beside this one.";

static void draw_heading(Ui *ui, Box *room, const char *text)
{
    draw_text(ui->canvas, cut_top(room, ROW_HEIGHT), ALIGN_LEFT, STYLE_HEADING, ui->theme->vector,
              text);
}

static void draw_binding(Ui *ui, Box row, const KeyBinding *binding)
{
    float left = row.x;
    for (size_t i = 0; i < COUNT_OF(binding->keys) && binding->keys[i]; i++) {
        Box cap = cut_left(&row, text_width(ui->canvas, STYLE_SMALL_CODE, binding->keys[i]) + 12);
        draw_box(ui->canvas, box_inset(cap, 0, 2), 4, ui->theme->rule);
        draw_text(ui->canvas, cap, ALIGN_CENTRE, STYLE_SMALL_CODE, ui->theme->text,
                  binding->keys[i]);
        cut_left(&row, 4);
    }
    cut_left(&row, fmaxf(left + KEYS_WIDTH - row.x, 4));
    draw_text(ui->canvas, row, ALIGN_LEFT, STYLE_BODY, ui->theme->muted, binding->help);
}

// A group begins a column, until the columns run out.
static void draw_bindings(Ui *ui, Box room)
{
    float width = room.width / COLUMNS;
    Box column = {0};
    for (const KeyBinding *binding = key_bindings; binding->keys[0]; binding++) {
        if (binding->heading && room.width > 1)
            column = cut_left(&room, width);
        if (binding->heading)
            draw_heading(ui, &column, binding->heading);
        if (binding->help)
            draw_binding(ui, cut_top(&column, ROW_HEIGHT), binding);
    }
}

static void draw_contents(Ui *ui, Box card)
{
    draw_card(ui, card, ui->theme->faint);
    Box room = box_inset(card, MARGIN, MARGIN - 4);
    draw_bindings(ui, cut_top(&room, 14 * ROW_HEIGHT + GAP));
    draw_heading(ui, &room, "Mouse");
    draw_prose(ui, &room, STYLE_BODY, ui->theme->muted, mouse_help);
    cut_top(&room, GAP);
    draw_heading(ui, &room, "Lanes");
    Box bar = cut_top(&room, ROW_HEIGHT);
    for (LaneState state = 0; state < LANE_STATE_COUNT; state++)
        if (!draw_legend_entry(ui, &bar, (state + 1) % LANE_STATE_COUNT)) {
            bar = cut_top(&room, ROW_HEIGHT);
            draw_legend_entry(ui, &bar, (state + 1) % LANE_STATE_COUNT);
        }
    draw_prose(ui, &room, STYLE_SMALL, ui->theme->faint,
               "Amber marks a helper in any state. The number at the end of a row counts its "
               "active lanes.");
}

// In a small window the card shrinks as a whole. Only a canvas of pixels ever shows it.
void draw_help(Ui *ui, Box box)
{
    Canvas *canvas = ui->canvas, before = *canvas;
    draw_box(canvas, box, 0, colour_faded(ui->theme->backdrop, 0.7F));
    float shrink = fminf(fminf(box.width / (WIDTH + GAP), box.height / (HEIGHT + GAP)), 1);
    canvas->scale *= shrink;
    canvas->clip = (Box){0, 0, box.width / shrink, box.height / shrink};
    draw_contents(ui, box_around(box_centre(canvas->clip), WIDTH, HEIGHT));
    *canvas = before;
}
