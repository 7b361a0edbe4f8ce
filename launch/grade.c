#include "launch/grade.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "base/file.h"
#include "launch/comparison.h"
#include "launch/expect.h"
#include "launch/verdict.h"

// A fault comes first, since it often explains a wrong result.
enum { GOAL_FINDINGS, GOAL_RESULTS, GOAL_COST };

static const double default_cost = 4;

typedef struct Grader {
    Arena *arena;
    const Exercise *exercise;
    Grade *grade;
    uint32_t round;
} Grader;

static const Node *exercise_key(const Exercise *exercise, const char *key)
{
    return node_get(node_get(exercise->workloads[0]->plan->keys, "exercise"), key);
}

static const char *seed_of(Arena *arena, const Exercise *exercise, uint32_t round)
{
    return arena_printf(arena, "%" PRIu64, exercise->seed + round - 1);
}

static Run *run_round(Arena *arena, const Exercise *exercise, const char *program, uint32_t round,
                      Workload **workloads, Diagnostics *diagnostics)
{
    Settings settings =
        round ? settings_with(arena, NULL, "data-seed", seed_of(arena, exercise, round))
              : settings_with(arena, &exercise->settings, "program", program);
    workloads[round] = round ? workload_vary(workloads[0], &settings, diagnostics)
                             : workload_load(exercise->path, &settings, diagnostics);
    Run *run = workloads[round] ? run_create(workloads[round], diagnostics) : NULL;
    if (run && device_wait(run->device, diagnostics))
        return run;
    run_destroy(run);
    return NULL;
}

static void miss(const Grader *grader, Goal *goal, const char *why)
{
    if (goal->failure)
        return;
    goal->failure = grader->round
                        ? arena_printf(grader->arena, "with --data-seed %s, %s",
                                       seed_of(grader->arena, grader->exercise, grader->round), why)
                        : arena_string(grader->arena, why);
}

static Goal *goal_of(const Grader *grader, const Run *run, const Node *expectation)
{
    const Node *expect = node_get(run->workload->plan->keys, "expect");
    Goals *goals = &grader->grade->goals;
    if (expectation && node_get(node_get(expect, "values"), expectation->key) == expectation)
        return &goals->items[GOAL_RESULTS];
    VEC_EACH (goal, goals)
        if (expectation && goal->figure && strcmp(goal->figure->key, expectation->key) == 0)
            return goal;
    return &goals->items[GOAL_FINDINGS];
}

static bool check_expectations(const Grader *grader, const Run *run, Diagnostics *diagnostics)
{
    Verdict verdict;
    if (!run_strict_verdict(run, grader->round > 0, &verdict, diagnostics))
        return false;
    VEC_EACH (finding, &run->device->findings.list)
        if ((*finding)->severity == SEVERITY_ERROR)
            miss(grader, &grader->grade->goals.items[GOAL_FINDINGS],
                 arena_printf(grader->arena, "%s on line %u: %s",
                              finding_kind_name((*finding)->kind), (*finding)->location.line,
                              (*finding)->message));
    VEC_EACH (failure, &verdict.failures)
        miss(grader, goal_of(grader, run, failure->node), failure->message);
    return true;
}

typedef struct Element {
    const uint8_t *bytes;
    size_t size;
} Element;

static int compare_elements(const void *a, const void *b)
{
    const Element *left = a, *right = b;
    return memcmp(left->bytes, right->bytes, left->size);
}

// The zeros that end the solution's list stay where they are, so a list with holes differs.
static Data sorted(Arena *arena, const Data *data, const Buffer *solution)
{
    size_t size = solution->element->size, used = solution->size;
    while (used && !solution->bytes[used - 1])
        used--;
    size_t count = MIN(divide_up(used, size), data->buffer->size / size);
    Element *elements = ARENA_ARRAY(arena, Element, count);
    for (size_t i = 0; i < count; i++)
        elements[i] = (Element){data->buffer->bytes + i * size, size};
    qsort(elements, count, sizeof *elements, compare_elements);
    Buffer *copy = arena_copy(arena, data->buffer, sizeof *copy);
    copy->bytes = arena_copy(arena, copy->bytes, copy->size);
    for (size_t i = 0; i < count; i++)
        memcpy(copy->bytes + i * size, elements[i].bytes, size);
    return (Data){data->name, .buffer = copy};
}

static bool is_in_any_order(const Exercise *exercise, const Data *data)
{
    const Node *names = exercise_key(exercise, "any-order");
    for (uint32_t i = 0; i < node_count(names); i++)
        if (strcmp(node_at(names, i)->text, data->name) == 0)
            return data->buffer;
    return false;
}

static const char *difference_from(const Grader *grader, const Run *run, const Data *wanted)
{
    Arena *arena = run->arena;
    const Data *given = run_data(run, wanted->name, NULL);
    if (!given)
        return arena_printf(arena, "there is no `%s`", wanted->name);
    bool sorts = is_in_any_order(grader->exercise, wanted) && given->buffer;
    Data left = sorts ? sorted(arena, given, wanted->buffer) : *given;
    Data right = sorts ? sorted(arena, wanted, wanted->buffer) : *wanted;
    OutputPair pair = {wanted->name,
                       data_difference(arena, &left, &right, comparison_tolerance(run->workload))};
    return data_agree(&pair.difference)
               ? NULL
               : describe_difference(arena, &(ComparedRun){.label = "this"},
                                     &(ComparedRun){.label = "the solution"}, &pair);
}

static double count_instructions(const Run *run)
{
    Stats stats = device_stats(run->device);
    return (double)counts_instructions(&stats.total);
}

static void compare_with_solution(const Grader *grader, const Run *run)
{
    const Run *solution = grader->exercise->runs[grader->round];
    Grade *grade = grader->grade;
    VEC_EACH (data, &solution->data) {
        const char *difference = data->is_output ? difference_from(grader, run, data) : NULL;
        if (difference)
            miss(grader, &grade->goals.items[GOAL_RESULTS], difference);
    }
    double cost = count_instructions(run) / count_instructions(solution);
    grade->cost = fmax(grade->cost, cost);
    if (!(cost <= grader->exercise->cost))
        miss(grader, &grade->goals.items[GOAL_COST],
             isnan(cost) ? "instructions are not counted without timing"
                         : arena_printf(grader->arena,
                                        "it runs %.1f times the solution's instructions, and may "
                                        "run %g times",
                                        cost, grader->exercise->cost));
}

static Grade blank_grade(Arena *arena, const Exercise *exercise)
{
    Grade grade = {.diagnostics = {.arena = arena}};
    VEC_EACH (goal, &exercise->goals)
        VEC_PUSH(arena, &grade.goals, *goal);
    return grade;
}

const char *grade_failure(const Grade *grade)
{
    VEC_EACH (goal, &grade->goals)
        if (goal->failure)
            return goal->failure;
    return NULL;
}

Grade grade_submission(Arena *arena, const Exercise *exercise, const char *submission)
{
    Grade grade = blank_grade(arena, exercise);
    Grader grader = {arena, exercise, &grade, 0};
    Workload *workloads[GRADING_ROUNDS] = {0};
    for (bool goes_on = true; goes_on && grader.round < GRADING_ROUNDS; grader.round++) {
        Run *run =
            run_round(arena, exercise, submission, grader.round, workloads, &grade.diagnostics);
        if (run && check_expectations(&grader, run, &grade.diagnostics))
            compare_with_solution(&grader, run);
        else
            VEC_EACH (goal, &grade.goals)
                miss(&grader, goal, "it did not run");
        goes_on = run && !first_error(&grade.diagnostics) && !run->device->stopped;
        run_destroy(run);
    }
    for (uint32_t i = 0; workloads[0] && i < workloads[0]->files.count; i++)
        VEC_PUSH(arena, &grade.sources, arena_string(arena, workloads[0]->files.items[i]));
    while (grader.round--)
        workload_destroy(workloads[grader.round]);
    grade.passed = !grade_failure(&grade);
    return grade;
}

static const char *describe_bounds(Arena *arena, const char *figure, Bounds bounds)
{
    if (isinf(bounds.min) || isinf(bounds.max))
        return arena_printf(arena, "%s at %s %g", figure, isinf(bounds.max) ? "least" : "most",
                            isinf(bounds.max) ? bounds.min : bounds.max);
    return bounds.min < bounds.max
               ? arena_printf(arena, "%s from %g to %g", figure, bounds.min, bounds.max)
               : arena_printf(arena, "%s %g", figure, bounds.min);
}

static bool read_goals(Exercise *exercise, Diagnostics *diagnostics)
{
    Arena *arena = exercise->arena;
    const Node *keys = exercise->workloads[0]->plan->keys;
    const Node *stats = node_get(node_get(keys, "expect"), "stats");
    if (!node_real(exercise_key(exercise, "cost"), &exercise->cost, diagnostics) ||
        !node_text(exercise_key(exercise, "task"), &exercise->task, diagnostics))
        return false;
    VEC_PUSH(arena, &exercise->goals, (Goal){.text = "no hang, race or other fault"});
    VEC_PUSH(arena, &exercise->goals, (Goal){.text = "the right results, on fresh inputs too"});
    VEC_PUSH(arena, &exercise->goals,
             (Goal){.text = arena_printf(arena, "at most %g times the solution's instructions",
                                         exercise->cost)});
    EACH_CHILD (figure, stats) {
        Bounds bounds;
        if (!read_bounds(figure, (Tolerance){0}, &bounds, diagnostics))
            return false;
        VEC_PUSH(arena, &exercise->goals,
                 (Goal){describe_bounds(arena, figure->key, bounds), figure, NULL});
    }
    return true;
}

// The inputs would otherwise be the same in every round, and an answer could be written in.
static bool check_inputs_are_fresh(const Exercise *exercise, Diagnostics *diagnostics)
{
    ComparedRun other = {.run = exercise->runs[2]};
    compare_outputs(exercise->arena, &(ComparedRun){.run = exercise->runs[1]}, &other);
    if (!outputs_agree_with_first(&other))
        return true;
    fail(diagnostics, exercise_key(exercise, "solution")->place,
         "the solution gives the same results on every seed, so a fixed answer would pass");
    return add_hint(diagnostics,
                    "give the inputs `fill: random`, with no `seed`, under `exercise: args:`");
}

static bool run_solution(Exercise *exercise, const char *solution, Diagnostics *diagnostics)
{
    for (uint32_t round = 0; round < GRADING_ROUNDS; round++) {
        Run *run = exercise->runs[round] =
            run_round(exercise->arena, exercise, solution, round, exercise->workloads, diagnostics);
        if (!run || (!round && !read_goals(exercise, diagnostics)))
            return false;
        Grade grade = blank_grade(exercise->arena, exercise);
        Grader grader = {exercise->arena, exercise, &grade, round};
        if (!check_expectations(&grader, run, diagnostics))
            return false;
        compare_with_solution(&grader, run);
        if (grade_failure(&grade))
            return fail(diagnostics, (Place){.file = solution},
                        "the solution fails its exercise: %s", grade_failure(&grade));
    }
    return check_inputs_are_fresh(exercise, diagnostics);
}

static bool take_settings(Exercise *exercise, const Settings *settings, Diagnostics *diagnostics)
{
    Arena *arena = exercise->arena;
    uint32_t seed = 0;
    if (getentropy(&seed, sizeof seed) != 0)
        return fail(diagnostics, NOWHERE, "there is no source of random numbers");
    exercise->seed = seed;
    for (uint32_t i = 0; settings && i < settings->count; i++) {
        Setting setting = {arena_string(arena, settings->items[i].name),
                           arena_string(arena, settings->items[i].value)};
        if (strcmp(setting.name, "data-seed") != 0)
            VEC_PUSH(arena, &exercise->settings, setting);
        else if (!node_uint64(
                     node_scalar(arena, node_copy(arena, NULL), setting.name, setting.value), 0,
                     INT64_MAX, &exercise->seed, diagnostics))
            return false;
    }
    VEC_PUSH(arena, &exercise->settings, (Setting){"untrusted", "true"});
    VEC_PUSH(arena, &exercise->settings, (Setting){"I", path_folder(arena, exercise->path)});
    return true;
}

Exercise *exercise_open(const char *path, const Settings *settings, Diagnostics *diagnostics)
{
    Arena *arena = arena_create();
    Exercise *exercise = ARENA_NEW(arena, Exercise);
    *exercise = (Exercise){arena, arena_string(arena, path), .cost = default_cost};
    const Plan *plan = take_settings(exercise, settings, diagnostics)
                           ? plan_read(arena, exercise->path, &exercise->settings, diagnostics)
                           : NULL;
    if (plan && !plan->solution) {
        fail(diagnostics, (Place){.file = path}, "this is no exercise: it names no solution");
        add_hint(diagnostics, "add `exercise: {solution: FILE}` to a launch file");
    }
    if (plan && plan->solution && run_solution(exercise, plan->solution, diagnostics))
        return exercise;
    exercise_close(exercise);
    return NULL;
}

void exercise_close(Exercise *exercise)
{
    if (!exercise)
        return;
    for (uint32_t round = GRADING_ROUNDS; round--;) {
        run_destroy(exercise->runs[round]);
        workload_destroy(exercise->workloads[round]);
    }
    arena_destroy(exercise->arena);
}
