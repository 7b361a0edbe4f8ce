// What each Action does.
#include <stdlib.h>
#include <string.h>

#include "viz/model/errands.h"
#include "viz/shell/shell.h"

// ---- To one program, which has loaded

static Session *session_of(const Side *side)
{
    return side->player->subject->session;
}

static void step(Side *side, Action action)
{
    player_request(side->player,
                   side->player->grain == GRAIN_INSTRUCTION ? ERRAND_INSTRUCTIONS : ERRAND_LINES,
                   action.value);
}

static void go_to_step(Side *side, Action action)
{
    player_request(side->player, ERRAND_STEP, action.value);
    player_queue(side->player, ERRAND_FOLLOW, false);
}

static void scrub(Side *side, Action action)
{
    double steps = (double)session_extent(session_of(side)).steps;
    go_to_step(side, ACT(GO_TO_STEP, llround(steps * (double)action.value / SLIDER_STEPS)));
}

static void next_pass(Side *side, Action action)
{
    int64_t count = side->player->subject->workload->passes.count;
    player_request(side->player, ERRAND_PASS,
                   (session_focus(session_of(side)).pass + action.value + count) % count);
}

// Playing goes on.
static void focus_lane(Side *side, Action action)
{
    player_queue(side->player, action.kind == ACTION_NEXT_LANE ? ERRAND_LANES : ERRAND_LANE,
                 action.value);
}

static void switch_grain(Side *side, Action action)
{
    side->player->grain = side->player->grain == action.value ? GRAIN_FOLDED_LINE : (Grain)action.value;
}

static void zoom_rows(Side *side, Action action)
{
    if (action.value)
        side->panes.row_height = side->panes.row_height_shown * pow(1.6, (double)action.value);
    else
        side->panes.row_height = side->panes.row_height == ALL_ROWS ? 0 : ALL_ROWS;
}

static void switch_wave_size(Side *side, Action action)
{
    const char *asked = settings_find(&side->player->settings, "wave");
    uint32_t size = asked ? (uint32_t)strtoul(asked, NULL, 10)
                          : subject_program(side->player->subject)->wave_size;
    size = action.value ? (size > 4 ? size / 2 : 64) : size == 32 ? 64 : 32;
    player_change(side->player, "wave", arena_printf(side->player->arena, "%u", size));
}

static void switch_helpers(Side *side, Action action)
{
    (void)action;
    const char *asked = settings_find(&side->player->settings, "helpers");
    bool included = asked ? strcmp(asked, "include") == 0
                          : subject_program(side->player->subject)->helpers == HELPERS_INCLUDE;
    player_change(side->player, "helpers", included ? "exclude" : "include");
}

static void switch_gpu(Side *side, Action action)
{
    (void)action;
    const char *asked = settings_find(&side->player->settings, "gpu");
    const char *name = asked ? asked : side->player->subject->workload->gpu->name;
    uint32_t next = 0;
    for (uint32_t i = 0; i < gpu_count(); i++)
        next = strcmp(gpu_at(i)->name, name) == 0 ? (i + 1) % gpu_count() : next;
    player_change(side->player, "gpu", gpu_at(next)->name);
}

static void go_to_finding(Side *side, Action action)
{
    if (action.value < session_findings(session_of(side))->list.count)
        player_request(side->player, ERRAND_FINDING, action.value);
    else
        side->player->notice = "there is no finding";
}

static void next_finding(Side *side, Action action)
{
    const Finding *present = player_finding(side->player);
    uint32_t count = session_findings(session_of(side))->list.count;
    action.value = present ? (finding_index(session_of(side), present) + 1) % count : 0;
    go_to_finding(side, action);
}

static void go_to_line(Side *side, Action action)
{
    side->player->grain = action.kind == ACTION_GO_TO_LINE ? player_line_grain(side->player) : GRAIN_INSTRUCTION;
    player_request(side->player, ERRAND_VISIT, action.value);
}

static void toggle_breakpoint(Side *side, Action action)
{
    Location location = {.file = (uint32_t)(action.value >> 32), .line = (uint32_t)action.value};
    if (!action.value)
        location = scene_of(side->player, &side->panes).location;
    if (location.line)
        player_toggle_breakpoint(side->player, location.file, location.line);
}

static void colour_by(Side *side, Action action)
{
    const char *present = side->player->colour;
    bool ends = !action.text || (present && strcmp(present, action.text) == 0);
    player_colour_by(side->player, ends ? NULL : action.text);
}

static void toggle_name(Side *side, Action action)
{
    if (action.kind == ACTION_WATCH)
        side->panes.front[panes[PANE_VARIABLES].place] = PANE_VARIABLES;
    name_set_toggle(action.kind == ACTION_WATCH ? &side->panes.watches : &side->panes.expanded,
                    side->player->arena, action.text);
}

static void switch_columns(Side *side, Action action)
{
    (void)action;
    side->panes.few_columns = !side->panes.few_columns;
}

static void next_data(Side *side, Action action)
{
    int64_t count = MAX(side->player->subject->run->data.count, 1);
    side->panes.data_turns = (uint32_t)((side->panes.data_turns + action.value + count) % count);
    side->panes.front[panes[PANE_SCREEN].place] = PANE_SCREEN;
}

// ---- To the window

static void play(View *view, Action action)
{
    bool is_playing = false;
    for (uint32_t i = 0; i < view->side_count; i++)
        is_playing |= view->sides[i].player->playing ||
                      (view->sides[i].player->searching && player_is_moving(view->sides[i].player));
    for (uint32_t i = 0; i < view->side_count; i++)
        if (view->sides[i].player->subject)
            player_play(view->sides[i].player,
                        is_playing ? PLAYING_NOTHING : (Playing)action.value);
}

// A pane that the layout has no room for takes the whole window.
static void show_pane(View *view, Action action)
{
    PaneId pane = (PaneId)action.value;
    for (uint32_t i = 0; i < view->side_count; i++)
        view->sides[i].panes.front[panes[pane].place] = pane;
    if (view->options.pane != PANE_COUNT || !(view->places_shown >> panes[pane].place & 1))
        view->options.pane = pane;
}

static void enlarge(View *view, Action action)
{
    PaneId pane = action.value >= 0                  ? (PaneId)action.value
                  : view->pointed_pane != PANE_COUNT ? view->pointed_pane
                                                     : PANE_LANES;
    view->options.pane = view->options.pane == PANE_COUNT ? pane : PANE_COUNT;
}

static void change_speed(View *view, Action action)
{
    view_change_speed(view, (int)action.value);
}

static void change_type_size(View *view, Action action)
{
    double size = view->options.type_size + (double)action.value / 8;
    view->options.type_size = action.value ? clamp(size, 0.75, 3) : 1;
}

static void switch_theme(View *view, Action action)
{
    (void)action;
    view->options.theme = view->options.theme == &dark_theme ? &light_theme : &dark_theme;
}

static void ask(View *view, Action action)
{
    view->question = (ActionKind)action.value;
    view->answer = (Text){.arena = view->arena};
}

static void toggle_flag(View *view, Action action)
{
    bool *flag = action.kind == ACTION_HELP   ? &view->shows_help
                 : action.kind == ACTION_QUIT ? &view->quitting
                                              : &view->full_screen;
    *flag = !*flag;
}

static void toggle_gallery(View *view, Action action)
{
    (void)action;
    if (view->gallery.shown)
        view->gallery.shown = view->side_count == 0;
    else
        view_show_gallery(view);
}

static void open_lesson(View *view, Action action)
{
    view->gallery.chosen = (uint32_t)action.value;
    view_open(view, view->gallery.course.lessons.items[action.value].path, false);
}

static void toggle_beside(View *view, Action action)
{
    (void)action;
    const Subject *subject = view->side_count ? view->sides[0].player->subject : NULL;
    if (view->side_count == MAX_SIDES) {
        player_destroy(view->sides[--view->side_count].player);
    } else if (subject) {
        const char *beside = subject->workload->lesson.beside;
        view_open(view, beside ? beside : view->sides[0].player->path, true);
        player_request(view->sides[0].player, ERRAND_ROW, -1);
        view->sides[1].player->opening = OPENING_FILM;
    }
}

// Undoes one thing at a time, the most intrusive first.
static void escape(View *view, Action action)
{
    if (view->shows_help)
        view->shows_help = false;
    else if (view->gallery.shown)
        toggle_gallery(view, action);
    else if (view->options.pane != PANE_COUNT)
        view->options.pane = PANE_COUNT;
    else
        view_act(view, ACT(FOCUS_LANE, ALL_LANES), BOTH_SIDES);
}

// An action is done to the window, or to programs, or it is just an errand for their players.
typedef struct Handler {
    void (*on_view)(View *view, Action action);
    void (*on_side)(Side *side, Action action);
    bool is_errand;
    ErrandKind errand;
} Handler;

#define ERRAND(kind)                               \
    {                                              \
        .is_errand = true, .errand = ERRAND_##kind \
    }

static const Handler handlers[ACTION_COUNT] = {
    [ACTION_PLAY] = {.on_view = play},
    [ACTION_STEP] = {.on_side = step},
    [ACTION_STEP_LINE] = ERRAND(LINES),
    [ACTION_STEP_INSTRUCTION] = ERRAND(INSTRUCTIONS),
    [ACTION_MOVE] = ERRAND(MOVE),
    [ACTION_MOVE_BACK] = ERRAND(MOVE_BACK),
    [ACTION_SCRUB] = {.on_side = scrub},
    [ACTION_NEXT_WAVE] = ERRAND(WAVES),
    [ACTION_NEXT_PASS] = {.on_side = next_pass},
    [ACTION_NEXT_LANE] = {.on_side = focus_lane},
    [ACTION_SWITCH_GRAIN] = {.on_side = switch_grain},
    [ACTION_ZOOM_ROWS] = {.on_side = zoom_rows},
    [ACTION_SWITCH_WAVE_SIZE] = {.on_side = switch_wave_size},
    [ACTION_SWITCH_HELPERS] = {.on_side = switch_helpers},
    [ACTION_SWITCH_GPU] = {.on_side = switch_gpu},
    [ACTION_NEXT_FINDING] = {.on_side = next_finding},
    [ACTION_GO_TO_ROW] = ERRAND(ROW),
    [ACTION_GO_TO_LINE] = {.on_side = go_to_line},
    [ACTION_GO_TO_INSTRUCTION] = {.on_side = go_to_line},
    [ACTION_GO_TO_FINDING] = {.on_side = go_to_finding},
    [ACTION_GO_TO_STEP] = {.on_side = go_to_step},
    [ACTION_FOCUS_LANE] = {.on_side = focus_lane},
    [ACTION_FOCUS_WAVE] = ERRAND(WAVE),
    [ACTION_FOCUS_PIXEL] = ERRAND(PIXEL),
    [ACTION_BREAKPOINT] = {.on_side = toggle_breakpoint},
    [ACTION_COLOUR_BY] = {.on_side = colour_by},
    [ACTION_WATCH] = {.on_side = toggle_name},
    [ACTION_EXPAND] = {.on_side = toggle_name},
    [ACTION_SWITCH_COLUMNS] = {.on_side = switch_columns},
    [ACTION_NEXT_DATA] = {.on_side = next_data},
    [ACTION_SHOW_PANE] = {.on_view = show_pane},
    [ACTION_SPEED] = {.on_view = change_speed},
    [ACTION_TYPE_SIZE] = {.on_view = change_type_size},
    [ACTION_SWITCH_THEME] = {.on_view = switch_theme},
    [ACTION_ENLARGE] = {.on_view = enlarge},
    [ACTION_ASK] = {.on_view = ask},
    [ACTION_HELP] = {.on_view = toggle_flag},
    [ACTION_GALLERY] = {.on_view = toggle_gallery},
    [ACTION_OPEN_LESSON] = {.on_view = open_lesson},
    [ACTION_BESIDE] = {.on_view = toggle_beside},
    [ACTION_FULL_SCREEN] = {.on_view = toggle_flag},
    [ACTION_ESCAPE] = {.on_view = escape},
    [ACTION_QUIT] = {.on_view = toggle_flag},
};

void view_act(View *view, Action action, uint32_t side)
{
    const Handler *handler = &handlers[action.kind];
    view->notice = NULL;
    for (uint32_t i = 0; i < view->side_count; i++) {
        Player *player = view->sides[i].player;
        player->notice = NULL;
        if (!player->subject || view->gallery.shown || (side != BOTH_SIDES && side != i))
            continue;
        if (handler->is_errand)
            player_request(player, handler->errand, action.value);
        if (handler->on_side)
            handler->on_side(&view->sides[i], action);
    }
    if (handler->on_view)
        handler->on_view(view, action);
}
