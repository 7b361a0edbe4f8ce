// Two tables of values: the user's watches with the variables in scope, and the wave's registers.
#include <string.h>

#include "viz/panes/value_table.h"

static ValueEntry watch_entry(Ui *ui, const Scene *scene, const Frame *frame,
                              const char *expression)
{
    Diagnostics diagnostics = {.arena = ui->arena};
    const WaveValue *value =
        session_evaluate(scene->session, frame, expression, ui->arena, &diagnostics);
    return (ValueEntry){.named = {.name = expression, .value = value, .variable = NO_INDEX},
                        .expression = expression,
                        .problem = value ? NULL : first_error(&diagnostics)->message,
                        .is_watch = true};
}

static bool is_in_shared_memory(const Scene *scene, const NamedValue *named)
{
    if (named->variable == NO_INDEX)
        return true;
    uint32_t resource = scene->program->source.variables.items[named->variable].resource;
    return resource != NO_INDEX &&
           scene->program->interface.resources.items[resource].kind != RESOURCE_SCRATCH;
}

// What lies in memory is one cell too, if all lanes see the same.
static void add_all(Ui *ui, const Scene *scene, ValueEntries *entries, NamedValues values)
{
    VEC_EACH (named, &values) {
        bool is_listed = false;
        VEC_EACH (entry, entries)
            is_listed |= !entry->is_watch && strcmp(entry->expression, named->name) == 0;
        if (is_listed) // a kernel's argument is a global too
            continue;
        named->is_scalar |= is_in_shared_memory(scene, named) ||
                            (wave_value_type(named->value)->kind == TYPE_POINTER &&
                             wave_value_is_uniform(named->value));
        add_value_entry(ui, scene, entries,
                        (ValueEntry){.named = *named, .expression = named->name});
    }
}

void draw_variables_pane(Ui *ui, const Scene *scene, Box body, Box tools)
{
    ValueEntries entries = {0};
    if (scene->wave) {
        Frame frame = scene_frame(scene);
        VEC_EACH (watch, &scene->state->watches)
            add_value_entry(ui, scene, &entries, watch_entry(ui, scene, &frame, *watch));
        add_all(ui, scene, &entries, session_locals(scene->session, &frame, ui->arena));
        add_all(ui, scene, &entries, session_globals(scene->session, &frame, ui->arena));
    }
    if (ui->has_controls)
        draw_chip(ui, &tools, ALIGN_RIGHT,
                  (Chip){"+ watch", ACT(ASK, ACTION_WATCH), "Watch an expression (`e`)", false});
    draw_value_table(ui, scene, PANE_VARIABLES, body, tools, &entries);
}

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
