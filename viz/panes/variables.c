// The user's watches, the variables in scope, and then the globals.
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

static void add_all(Ui *ui, const Scene *scene, ValueEntries *entries, NamedValues values)
{
    VEC_EACH (named, &values)
        add_value_entry(ui, scene, entries,
                        (ValueEntry){.named = *named, .expression = named->name});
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
