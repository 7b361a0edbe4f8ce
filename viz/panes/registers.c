// The wave's special, scalar and vector registers.
#include "viz/panes/value_table.h"

void draw_registers_pane(Ui *ui, const Scene *scene, Box body, Box tools)
{
    ValueEntries entries = {0};
    if (scene->wave) {
        Frame frame = scene_frame(scene);
        NamedValues registers = session_registers(scene->session, &frame, ui->arena);
        VEC_EACH (named, &registers)
            add_value_entry(
                ui, scene, &entries,
                (ValueEntry){.named = *named, .expression = ui_format(ui, "$%s", named->name)});
    }
    draw_value_table(ui, scene, PANE_REGISTERS, body, tools, &entries);
}
