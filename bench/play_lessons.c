// Plays every lesson (or those named) from its question to its answer, at 1280x720 with large type
// and at 1920x1080. It tells how long that lasts and what a frame costs, and leaves a picture of
// the question, of the way there and of the answer in build/play_lessons/.
#include <stdio.h>
#include <string.h>

#include "base/temporary.h"
#include "bench/support/measure.h"
#include "launch/lessons.h"
#include "viz/export/export.h"

#define FOLDER BUILD_DIR "/play_lessons"

enum { LONGEST_PLAY = 120, MIDWAY_TICK = 6 };

static const double TICK = 0.5;

static const struct {
    uint32_t width, height;
    double type_size;
} screens[] = {{1280, 720, 1.5}, {1920, 1080, 1}};

// Returns the CPU milliseconds of the slower frame.
static double paint_both(View *view, const char *name, const char *stage, Diagnostics *diagnostics)
{
    double slowest = 0;
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        view->options.width = screens[i].width;
        view->options.height = screens[i].height;
        view->options.type_size = screens[i].type_size;
        export_png(
            view, arena_printf(view->arena, FOLDER "/%s-%u-%s.png", name, screens[i].height, stage),
            diagnostics);
        Picture picture = picture_create(view->arena, screens[i].width, screens[i].height);
        double start = own_cpu_seconds();
        view_paint(view, picture, INFINITY);
        slowest = fmax(slowest, 1000 * (own_cpu_seconds() - start));
    }
    return slowest;
}

static void name_unseen_captions(const Player *player)
{
    Rows rows = rows_of(player->open_run->session, player->grain);
    VEC_EACH (caption, &player->open_run->workload->lesson.captions) {
        bool is_seen = caption->dispatch != rows.history->dispatch;
        for (uint32_t i = 0; !is_seen && i < rows.count; i++)
            is_seen = open_run_lesson_caption(player->open_run, rows_at(&rows, i).location) ==
                      caption->text;
        if (!is_seen)
            printf("    this wave has no row for the caption on line %u\n", caption->line);
    }
}

static bool play(const LessonFile *lesson, Diagnostics *diagnostics)
{
    ViewOptions options = view_defaults();
    options.paths[0] = lesson->path;
    options.start = START_WINDOW;
    View *view = view_create(&options, diagnostics);
    if (!view)
        return false;
    view_settle(view);
    double frame = paint_both(view, lesson->name, "question", diagnostics);
    uint32_t ticks = 0;
    view_key(view, "PageDown");
    for (view_settle(view); view_is_waiting(view) && ticks * TICK < LONGEST_PLAY;
         view_settle(view)) {
        if (++ticks == MIDWAY_TICK)
            frame = fmax(frame, paint_both(view, lesson->name, "playing", diagnostics));
        view_advance(view, TICK);
    }
    frame = fmax(frame, paint_both(view, lesson->name, "answer", diagnostics));
    const Player *player = view->sides[0].player;
    bool answers = view_loaded(view, diagnostics) && player_is_at_point(player) && !player->notice;
    printf("%-28s %7.1f %12.1f%s\n", lesson->name, ticks * TICK, frame,
           answers ? "" : "  no answer");
    if (answers)
        name_unseen_captions(player);
    view_destroy(view);
    return answers;
}

int main(int count, char **names)
{
    Arena *arena = arena_create();
    Diagnostics diagnostics = {.arena = arena};
    LessonFiles lessons = {0};
    if (!list_lessons(arena, &lessons, &diagnostics) || !folder_create(FOLDER, &diagnostics))
        return 2;
    printf("%-28s %7s %12s\n", "", "seconds", "frame, ms");
    uint32_t failures = 0;
    VEC_EACH (lesson, &lessons)
        if (count == 1 || is_one_of(lesson->name, (const char *const *)names + 1))
            failures += !play(lesson, &(Diagnostics){.arena = arena});
    arena_destroy(arena);
    return failures > 0;
}
