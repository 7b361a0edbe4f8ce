// What surrounds the panes: the bars, the gallery and the overlays; and what input does.
#pragma once

#include "viz/view.h"

#define BOTH_SIDES UINT32_MAX

void view_act(View *view, Action action, uint32_t side);
// Its program must have loaded.
void side_act(Side *side, Action action);

// A key does the first of its binding's actions, and its twin the second.
typedef struct KeyBinding {
    const char *heading; // starts a group in the help
    const char *keys[2];
    Action actions[2];
    const char *help; // NULL to leave it out of the help
} KeyBinding;

// Ends with an empty entry.
extern const KeyBinding key_bindings[];

void draw_header(Ui *ui, const Scene *scene, Box box);
// What the whole run costs, in one line.
void draw_costs(Ui *ui, const Scene *scene, Box box);
void draw_caption(Ui *ui, const Scene *scene, Box box);
void draw_transport(Ui *ui, const View *view, Box box);
// The buttons for the gallery, the theme and the help, cut off the right of `*bar`.
void draw_window_buttons(Ui *ui, const View *view, Box *bar);
void draw_gallery(Ui *ui, View *view, Box box);
// True if the key means something there.
bool gallery_key(View *view, const char *key);
void draw_help(Ui *ui, Box box);
void draw_prompt(Ui *ui, const View *view, Box box);
void draw_notice(Ui *ui, Box box, const char *text);
void draw_tip(Ui *ui, Box box);
// Cuts a card with the errors off the top of `*room`.
void draw_failure(Ui *ui, const Player *player, Box *room);

// What the caption bar says: a main sentence, and perhaps a lesser one.
typedef struct Narration {
    const char *main, *lesser;
    const Finding *finding; // that it is about, or NULL
} Narration;

Narration narrate(Arena *arena, const Scene *scene);
