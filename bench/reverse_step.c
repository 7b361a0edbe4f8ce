// How long a step back takes ten million instructions into a run, and how much memory that needs.
// Each launch runs in a process of its own, so that its peak memory is its own too.

#include "base/process.h"
#include "bench/support/measure.h"
#include "debugger/session.h"
#include "launch/run.h"

enum { STEPS = 10000000, TRIALS = 100, SPACING = 1009, TIME_LIMIT = 900 };

typedef struct Shape {
    const char *name, *global, *local, *rounds, *words;
} Shape;

static const Shape shapes[] = {
    {"2 waves, long loop", "64", "64", "rounds=1000000", "64"},
    {"128 waves", "4096", "64", "rounds=10000", "4096"},
    {"1M work-items", "1048576", "256", "rounds=32", "1048576"},
    {"4M work-items", "4194304", "256", "rounds=32", "4194304"},
    {"4M, 64 MiB buffer", "4194304", "256", "rounds=32", "16777216"},
};

static double cpu_milliseconds(void)
{
    return 1000 * own_cpu_seconds();
}

// The trials start from places that are spread over more than the gap between two snapshots.
static void time_steps_back(Session *session, Move move, FILE *output)
{
    double times[TRIALS];
    for (int i = 0; i < TRIALS; i++) {
        session_seek_step(session, STEPS + i * SPACING);
        session_finish_move(session);
        session_focus_running(session);
        double start = cpu_milliseconds();
        session_move(session, move, BACKWARD);
        session_finish_move(session);
        times[i] = cpu_milliseconds() - start;
    }
    sort_figures(times, TRIALS);
    fprintf(output, " %7.1f /%6.1f", times[TRIALS / 2], times[TRIALS - 1]);
}

static bool time_session(Session *session, FILE *output)
{
    double start = cpu_milliseconds();
    session_seek_step(session, STEPS);
    session_finish_move(session);
    if (session_position(session).step != STEPS)
        return false;
    fprintf(output, " %9.0f", cpu_milliseconds() - start);
    time_steps_back(session, MOVE_INSTRUCTION, output);
    time_steps_back(session, MOVE_OVER, output);
    fprintf(output, " %9.0f", peak_mebibytes());
    return true;
}

static bool measure(void *context, FILE *output)
{
    const Shape *shape = context;
    Diagnostics diagnostics = {.arena = arena_create()};
    Setting list[] = {{"global", shape->global},
                      {"local", shape->local},
                      {"arg", shape->rounds},
                      {"arg", arena_printf(diagnostics.arena, "data={count: %s}", shape->words)}};
    Settings settings = {list, COUNT_OF(list), COUNT_OF(list)};
    Workload *workload =
        workload_load(SOURCE_DIR "/bench/debugging/stir.cl", &settings, &diagnostics);
    Run *run = run_adopt(workload, &diagnostics);
    Session *session = run ? session_create(run->device, 0, &diagnostics) : NULL;
    if (!session)
        fputs(first_error(&diagnostics)->message, stderr);
    return session && time_session(session, output);
}

int main(void)
{
    Arena *arena = arena_create();
    printf("CPU milliseconds, %d instructions into the run; median / worst of %d steps back\n",
           STEPS, TRIALS);
    printf("%-24s %9s %15s %15s %9s\n", "launch", "get there", "reverse-stepi", "reverse-next",
           "peak MiB");
    bool measured = true;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        fflush(stdout);
        ProcessResult result = process_call(arena, measure, (void *)&shapes[i], TIME_LIMIT);
        measured &= process_succeeded(&result);
        if (process_succeeded(&result))
            printf("%-24s%s\n", shapes[i].name, result.output.data);
        else
            printf("%-24s failed: %s\n", shapes[i].name, result.errors);
    }
    arena_destroy(arena);
    return !measured;
}
