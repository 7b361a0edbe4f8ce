// wavestep grade: a row for each submission to an exercise.
#include "launch/grade.h"

#include <inttypes.h>
#include <math.h>

#include "base/file.h"
#include "cli/jobs.h"
#include "cli/report/table.h"
#include "launch/file/document.h"

enum { DEFAULT_MEMORY = 2048 };

static const Option options[] = {
    {"csv", "FILE", "also write the rows for a spreadsheet"},
    JOB_OPTIONS,
    {0},
};

typedef struct Grading {
    Invocation *invocation;
    Exercise *exercise;
    json_t *rows; // one for each submission, in the order given
} Grading;

static json_t *make_row(const char *file, const char *reason)
{
    return json_pack("{s:o, s:b, s:o}", "file", report_string(file), "passed", !reason, "reason",
                     report_string(reason));
}

static const char *reason_of(Arena *arena, const Grade *grade)
{
    const Diagnostic *error = first_error(&grade->diagnostics);
    if (error && error->place.line)
        return arena_printf(arena, "%s:%u: %s", path_name(error->place.file), error->place.line,
                            error->message);
    return error ? error->message : grade_failure(grade);
}

static const char *included_submission(const Grading *grading, const Grade *grade, const char *own)
{
    const Invocation *invocation = grading->invocation;
    VEC_EACH (source, &grade->sources)
        for (uint32_t i = 1; i < invocation->files.count; i++)
            if (is_same_file(*source, invocation->files.items[i]) && !is_same_file(*source, own))
                return arena_printf(invocation->arena, "it includes another submission, %s",
                                    *source);
    return NULL;
}

static json_t *grade_one(void *context, void *job)
{
    const Grading *grading = context;
    Arena *arena = grading->invocation->arena;
    const char *file = *(const char **)job;
    Grade grade = grade_submission(arena, grading->exercise, file);
    const char *copied = included_submission(grading, &grade, file);
    json_t *row = make_row(file, copied ? copied : reason_of(arena, &grade)), *goals = json_array();
    VEC_EACH (goal, &grade.goals)
        json_array_append_new(goals,
                              json_pack("{s:o, s:b, s:o}", "goal", report_string(goal->text), "met",
                                        !goal->failure, "reason", report_string(goal->failure)));
    json_object_set_new(row, "goals", goals);
    json_object_set_new(row, "errors", errors_to_json(&grade.diagnostics));
    if (grade.cost > 0)
        json_object_set_new(row, "cost", json_real(round(100 * grade.cost) / 100));
    return row;
}

static void take_row(void *context, void *job, json_t *row, const char *failure)
{
    const Grading *grading = context;
    const char **file = job;
    json_array_set_new(grading->rows, (size_t)(file - grading->invocation->files.items - 1),
                       row ? row : make_row(*file, failure));
}

static Table make_table(const Grading *grading)
{
    Table table =
        table_with(grading->invocation->arena, WORDS("<file", "<result", "<cost", "<reason"));
    JSON_EACH (row, grading->rows) {
        const json_t *cost = json_object_get(row, "cost");
        table_row(&table, WORDS(text_at(row, "file")));
        table_add(&table, json_is_true(json_object_get(row, "passed")) ? "pass" : "fail");
        table_add(&table, cost ? arena_printf(table.arena, "%.2f", json_real_value(cost)) : "");
        table_add(&table, text_at(row, "reason"));
    }
    return table;
}

static ExitStatus report(const Grading *grading)
{
    Invocation *invocation = grading->invocation;
    size_t passed = 0, count = json_array_size(grading->rows);
    JSON_EACH (row, grading->rows)
        passed += json_is_true(json_object_get(row, "passed"));
    Table table = make_table(grading);
    Text text = {.arena = invocation->arena}, csv = text;
    const char *path = settings_find(&invocation->own, "csv");
    table_write_csv(&table, &csv);
    bool saved = !path || file_write(path, csv.chars, csv.length, invocation->diagnostics);
    if (invocation->json) {
        json_t *object = report_create();
        json_object_update_new(
            object, json_pack("{s:I, s:I, s:I, s:O}", "seed", (json_int_t)grading->exercise->seed,
                              "passed", (json_int_t)passed, "failed", (json_int_t)(count - passed),
                              "submissions", grading->rows));
        report_print(invocation, object);
    } else {
        table_write(&table, &text);
        printf("%s\n%zu of %zu passed. Cost is instructions, as a multiple of the solution's. To "
               "repeat: --data-seed %" PRIu64 "\n",
               text_string(&text), passed, count, grading->exercise->seed);
    }
    return !saved ? EXIT_UNUSABLE : passed == count ? EXIT_CLEAN : EXIT_FOUND_ERROR;
}

static ExitStatus run_grade(Invocation *invocation)
{
    if (!invocation_find_file(invocation, 0))
        return EXIT_UNUSABLE;
    Grading grading = {
        invocation,
        exercise_open(invocation_path(invocation, 0), &invocation->launch, invocation->diagnostics),
        json_array()};
    Jobs jobs = {invocation->arena, &grading, grade_one, take_row,
                 .default_memory = DEFAULT_MEMORY};
    for (uint32_t i = 1; i < invocation->files.count; i++) {
        VEC_PUSH(invocation->arena, &jobs.queue, &invocation->files.items[i]);
        json_array_append_new(grading.rows, json_null());
    }
    if (grading.exercise)
        invocation->diagnostics->list.count = 0; // notes on the solution are not for students
    ExitStatus status =
        grading.exercise && run_jobs(invocation, &jobs) ? report(&grading) : EXIT_UNUSABLE;
    json_decref(grading.rows);
    exercise_close(grading.exercise);
    return status;
}

const Command grade_command = {
    .name = "grade",
    .operands = "EXERCISE FILE...",
    .summary = "Grade submissions against an exercise's solution, on fresh inputs",
    .examples = "wavestep grade exercise-divergence mine.cl\n"
                "wavestep grade week3.yaml submissions/*.hlsl --csv grades.csv\n",
    .min_files = 2,
    .max_files = UINT32_MAX,
    .takes_launch_options = true,
    .finds_files = true,
    .options = options,
    .run = run_grade,
};
