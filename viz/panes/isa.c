// The instructions, in step with the source: those of the present line are lit.
#include <string.h>

#include "isa/listing.h"
#include "viz/panes/pane.h"

enum { ROW_HEIGHT = 16, NUMBER_WIDTH = 36, LINE_WIDTH = 56, COMMENT_COLUMN = 250 };

static void draw_inst_text(Ui *ui, const Scene *scene, Box box, uint32_t pc)
{
    const Theme *theme = ui->theme;
    const Inst *inst = &scene->program->code.items[pc];
    const char *text = inst_text(ui->arena, scene->program, pc);
    const char *comment = inst_comment(ui->arena, scene->program, pc);
    size_t mnemonic = strcspn(text, " ");
    Piece pieces[] = {{text, mnemonic, inst->flags & INST_SCALAR ? theme->scalar : theme->vector},
                      {text + mnemonic, strlen(text + mnemonic), theme->text}};
    float width = draw_pieces(ui->canvas, box, (Style){FACE_CODE, 10.5F}, pieces, COUNT_OF(pieces));
    cut_left(&box, fmaxf(width + 2 * GAP, fminf(COMMENT_COLUMN, box.width * 0.55F)));
    if (comment && (box.width > 80 || text_width(ui->canvas, STYLE_SMALL, comment) < box.width))
        draw_text(ui->canvas, box, ALIGN_LEFT, STYLE_SMALL, theme->faint, comment);
}

static const char *describe(Ui *ui, const Scene *scene, uint32_t pc)
{
    const Inst *inst = &scene->program->code.items[pc];
    const char *comment = inst_comment(ui->arena, scene->program, pc);
    return ui_format(ui, "`%s`\n%s: %s.%s%s", inst_text(ui->arena, scene->program, pc),
                     inst->flags & INST_SCALAR ? "Scalar" : "Vector",
                     opcode_info(inst->opcode)->help, comment ? "\n" : "", comment ? comment : "");
}

static void draw_inst(Ui *ui, const Scene *scene, Box box, uint32_t pc, bool begins_line)
{
    const Theme *theme = ui->theme;
    Location location = scene->program->code.items[pc].location;
    if (ui_hotspot(ui, box_inset(box, PADDING, 0), ACT(GO_TO_INSTRUCTION, pc))) {
        draw_box(ui->canvas, box, 0, colour_faded(theme->text, 0.05F));
        ui->tip = describe(ui, scene, pc);
    }
    Box number = cut_left(&box, NUMBER_WIDTH + PADDING);
    Box line = cut_right(&box, begins_line ? LINE_WIDTH : PADDING);
    cut_right(&number, PADDING + 4);
    cut_right(&line, PADDING);
    draw_text(ui->canvas, number, ALIGN_RIGHT, STYLE_SMALL_CODE,
              pc == scene->pc ? theme->text : theme->faint, ui_format(ui, "%u", pc));
    if (begins_line && location.line)
        draw_text(ui->canvas, line, ALIGN_RIGHT, STYLE_SMALL,
                  same_line(location, scene->location) ? theme->text : theme->faint,
                  ui_format(ui, "line %u", location.line));
    draw_inst_text(ui, scene, box, pc);
}

void draw_isa_pane(Ui *ui, const Scene *scene, Box body, Box tools)
{
    const Program *program = scene->program;
    const Inst *code = program->code.items;
    draw_label(ui, &tools, ALIGN_RIGHT, STYLE_SMALL, ui->theme->vector,
               ui_plural(ui, program->vgprs.count, "VGPR"));
    draw_label(ui, &tools, ALIGN_RIGHT, STYLE_SMALL, ui->theme->scalar,
               ui_plural(ui, program->sgprs.count, "SGPR"));
    uint32_t *pcs = ARENA_ARRAY(ui->arena, uint32_t, program->code.count);
    uint32_t count = 0, current = NO_INDEX;
    for (uint32_t pc = 0; pc < program->code.count; pc++) {
        current = pc == scene->pc ? count : current;
        if (!(code[pc].flags & INST_DEBUG_ONLY))
            pcs[count++] = pc;
    }
    ListView list = list_view(ui, &scene->state->scrolls[PANE_ISA], body, count, ROW_HEIGHT,
                              scene->row == NO_INDEX ? 0 : current, 1);
    for (uint32_t i = list.first; i < list.end; i++)
        if (scene->location.line && same_line(code[pcs[i]].location, scene->location))
            draw_box(ui->canvas, list_row(&list, i), 0, colour_faded(ui->theme->vector, 0.06F));
    draw_list_cursor(ui, &list, &scene->state->cursors[PANE_ISA], current, 1);
    for (uint32_t i = list.first; i < list.end; i++)
        draw_inst(ui, scene, list_row(&list, i), pcs[i],
                  i == 0 || !same_line(code[pcs[i]].location, code[pcs[i - 1]].location));
}
