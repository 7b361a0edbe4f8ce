// What the view's first picture costs against `wavestep run`, as whole processes: for every lesson
// (or those named), a 4K target and a run of 4,000 dispatches. The picture is a screenshot, so it
// includes the run's findings, the way to the moment that is shown, and writing a PNG.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/temporary.h"
#include "bench/support/measure.h"
#include "launch/lessons.h"

enum { REPEATS = 3, DISPATCHES = 4000, SPARE_MEBIBYTES = 200 };

static const double SPARE_SECONDS = 0.3;
static const char program[] = BUILD_DIR "/wavestep";

typedef struct Cost {
    double wall, cpu, mebibytes;
} Cost;

typedef struct Case {
    const char *name, *path;
    const char *step; // to stand at; NULL for the first picture. Only memory is bounded then.
} Case;

static Cost cost_of_process(const char *const *command)
{
    double start = wall_seconds(), cpu = children_cpu_seconds();
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr))
            execv(command[0], (char *const *)command);
        _exit(2);
    }
    int status = 0;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) != child || !WIFEXITED(status) ||
        WEXITSTATUS(status) > 1) {
        fprintf(stderr, "`wavestep %s %s` failed\n", command[1], command[2]);
        exit(2);
    }
    return (Cost){wall_seconds() - start, children_cpu_seconds() - cpu,
                  (double)usage.ru_maxrss / 1024};
}

static Cost least_cost(const char *const *command, int repeats)
{
    Cost least = {INFINITY, INFINITY, INFINITY};
    for (int i = 0; i < repeats; i++) {
        Cost cost = cost_of_process(command);
        least = (Cost){fmin(least.wall, cost.wall), fmin(least.cpu, cost.cpu),
                       fmin(least.mebibytes, cost.mebibytes)};
    }
    return least;
}

// The view works on two threads, so with two idle cores its time is under its CPU time. On a busy
// machine only the CPU time means anything. True if either is within its bound, and memory too.
static bool measure(const Case *one, const char *picture)
{
    int repeats = one->step ? 1 : REPEATS;
    Cost run = least_cost((const char *[]){program, "run", one->path, NULL}, repeats);
    Cost view = least_cost((const char *[]){program, "view", one->path, "--screenshot", picture,
                                            one->step ? "--step" : NULL, one->step, NULL},
                           repeats);
    double wall = view.wall / (2 * run.wall + SPARE_SECONDS),
           cpu = view.cpu / (2 * run.cpu + SPARE_SECONDS);
    double memory = view.mebibytes / (2 * run.mebibytes + SPARE_MEBIBYTES);
    bool holds = (one->step || fmin(wall, cpu) <= 1) && memory <= 1;
    printf("%-28s %6.2f %6.2f %4.0f%%  %6.2f %6.2f %4.0f%%  %6.0f %6.0f %4.0f%%%s\n", one->name,
           run.wall, view.wall, 100 * wall, run.cpu, view.cpu, 100 * cpu, run.mebibytes,
           view.mebibytes, 100 * memory, holds ? "" : "  over");
    return holds;
}

static const char *write_file(Arena *arena, const char *folder, const char *name, const char *text)
{
    const char *path = path_join(arena, folder, name);
    if (!file_write(path, text, strlen(text), &(Diagnostics){.arena = arena}))
        exit(2);
    return path;
}

static const char *write_many_dispatches(Arena *arena, const char *folder)
{
    Text text = {.arena = arena};
    text_add(&text, "program: " SOURCE_DIR "/programs/6-cooperation/prefix-sum.comp\n"
                    "groups: 1\nargs: {numbers: {count: 32, fill: 1}}\npasses:\n");
    for (int i = 0; i < DISPATCHES; i++)
        text_printf(&text, "  - {name: pass%d}\n", i);
    return write_file(arena, folder, "many.yaml", text_string(&text));
}

int main(int count, char **names)
{
    Arena *arena = arena_create();
    Diagnostics diagnostics = {.arena = arena};
    LessonFiles lessons = {0};
    const char *folder = BUILD_DIR "/view_start";
    if (!list_lessons(arena, &lessons, &diagnostics) || !folder_create(folder, &diagnostics))
        return 2;
    const char *many = write_many_dispatches(arena, folder);
    const char *large = write_file(arena, folder, "4k.yaml",
                                   "program: " SOURCE_DIR "/programs/2-quads/gradient.hlsl\n"
                                   "target: 3840x2160\ncover: full\nclear: [0.1, 0.1, 0.1, 1]\n");
    VEC(Case) cases = {0};
    VEC_EACH (lesson, &lessons)
        VEC_PUSH(arena, &cases, (Case){lesson->name, lesson->path, NULL});
    VEC_PUSH(arena, &cases, (Case){"4k", large, NULL});
    VEC_PUSH(arena, &cases, (Case){"4k-at-its-end", large, "1000000000"});
    VEC_PUSH(arena, &cases, (Case){"dispatches", many, NULL});
    VEC_PUSH(arena, &cases, (Case){"dispatches-at-their-end", many, "1000000000"});
    printf("%-28s %-20s %-20s %s\n", "run, view, share of the bound", " seconds", " CPU seconds",
           " MiB");
    uint32_t over = 0;
    VEC_EACH (one, &cases)
        if (count == 1 || is_one_of(one->name, (const char *const *)names + 1))
            over += !measure(one, path_join(arena, folder, "view.png"));
    printf("%u over 2x run + %g s, or 2x run + %d MiB\n", over, SPARE_SECONDS, SPARE_MEBIBYTES);
    arena_destroy(arena);
    return over > 0;
}
