#include "launch/verdict.h"

#include <string.h>

#include "launch/expect.h"
#include "sim/timing/figures.h"

// Numbers in a launch file are written with a few digits.
static const Tolerance default_tolerance = {.absolute = 1e-6, .relative = 1e-5};

typedef struct Checking {
    const Run *run;
    Verdict *verdict;
    Diagnostics *diagnostics;
    bool same_input, same_machine; // as the launch file's
} Checking;

static void record(Checking *checking, bool applies, const Node *node, const char *failure)
{
    Verdict *verdict = checking->verdict;
    verdict->checked += applies;
    verdict->skipped += !applies;
    if (applies && failure)
        VEC_PUSH(checking->run->arena, &verdict->failures, (Failure){node->place, failure, node});
    if (!applies && !list_contains(&verdict->skipped_names, node->key))
        VEC_PUSH(checking->run->arena, &verdict->skipped_names, node->key);
}

static bool check_values(Checking *checking, const Node *values, Tolerance tolerance)
{
    const Run *run = checking->run;
    EACH_CHILD (spec, values) {
        const char *failure = NULL;
        const Data *data =
            checking->same_input ? run_data(run, spec->key, checking->diagnostics) : NULL;
        if (checking->same_input &&
            (!data || !check_expected_values(run->device, run->workload->plan, spec, data,
                                             tolerance, &failure, checking->diagnostics)))
            return false;
        record(checking, checking->same_input, spec, failure);
    }
    return true;
}

typedef struct Wanted {
    FindingKind kind;
    const char *cause, *severity; // NULL for any
    uint32_t line;                // 0 for any
} Wanted;

static bool read_wanted(const Node *node, Wanted *wanted, Diagnostics *diagnostics)
{
    const Node *kind = node->kind == NODE_MAP ? node_get(node, "kind") : node;
    if (!kind)
        return node_fail(node, "a `kind`", diagnostics);
    uint32_t unused = 0;
    return (kind == node ||
            node_map(node, WORDS("kind", "cause", "severity", "line"), diagnostics)) &&
           finding_kind_parse(kind->text, &wanted->kind, kind->place, diagnostics) &&
           node_choice(node_get(node, "severity"), WORDS("note", "warning", "error"), &unused,
                       diagnostics) &&
           node_text(node_get(node, "severity"), &wanted->severity, diagnostics) &&
           node_text(node_get(node, "cause"), &wanted->cause, diagnostics) &&
           node_uint(node_get(node, "line"), 1, UINT32_MAX, &wanted->line, diagnostics);
}

static bool matches(const Finding *finding, const Wanted *wanted)
{
    const char *cause = hang_cause_name(finding->cause);
    return finding->kind == wanted->kind &&
           (!wanted->line || finding->location.line == wanted->line) &&
           (!wanted->cause || (cause && !strcmp(cause, wanted->cause))) &&
           (!wanted->severity || !strcmp(severity_name(finding->severity), wanted->severity));
}

static const char *missing(const Run *run, const Wanted *wanted)
{
    const FindingList *lists[] = {&run->device->findings.list, &run->device->findings.coverage};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (finding, lists[i])
            if (matches(*finding, wanted))
                return NULL;
    return arena_printf(run->arena, "the expected `%s` was not found",
                        finding_kind_name(wanted->kind));
}

// The list is complete: an error or a warning of any other kind is a failure too.
static bool check_findings(Checking *checking, const Node *list)
{
    const Run *run = checking->run;
    uint32_t kinds = 0, count = list && strcmp(list->text, "none") == 0 ? 0 : node_count(list);
    for (uint32_t i = 0; i < count; i++) {
        Wanted wanted = {0};
        if (!read_wanted(node_at(list, i), &wanted, checking->diagnostics))
            return false;
        kinds |= 1U << wanted.kind;
        record(checking, checking->same_machine, node_at(list, i), missing(run, &wanted));
    }
    const char *failure = NULL;
    VEC_EACH (finding, &run->device->findings.list)
        if (!failure && (*finding)->severity != SEVERITY_NOTE && !((kinds >> (*finding)->kind) & 1))
            failure = arena_printf(run->arena, "the `%s` on line %u was not expected",
                                   finding_kind_name((*finding)->kind), (*finding)->location.line);
    if (list && (failure || !count))
        record(checking, checking->same_machine, list, failure);
    return true;
}

static bool check_figure(Checking *checking, const Figures *figures, const Node *node)
{
    Arena *arena = checking->run->arena;
    Bounds bounds;
    if (!read_bounds(node, (Tolerance){0}, &bounds, checking->diagnostics))
        return false;
    const char **keys = ARENA_ARRAY(arena, const char *, figures->count + 1);
    for (uint32_t i = 0; i < figures->count; i++) {
        const Figure *figure = &figures->items[i];
        if (strcmp(keys[i] = figure->key, node->key) == 0) {
            record(checking, true, node, breach_of(arena, figure->key, figure->value, bounds));
            return true;
        }
    }
    return fail_unknown(checking->diagnostics, node->place, "statistic", node->key, keys);
}

static bool check_stats(Checking *checking, const Node *stats)
{
    const Run *run = checking->run;
    if (!stats)
        return true;
    if (!checking->same_machine || !is_timed(&run->workload->simulation)) {
        VEC_EACH (node, &stats->children)
            record(checking, false, *node, NULL);
        return true;
    }
    Stats sum = device_stats(run->device);
    Figures figures = stats_figures(run->arena, &sum);
    VEC_EACH (node, &stats->children)
        if (!check_figure(checking, &figures, *node))
            return false;
    return true;
}

static bool check_all(Checking *checking, bool with_values)
{
    const Workload *workload = checking->run->workload;
    const Node *expect = node_get(workload->plan->keys, "expect");
    Diagnostics *diagnostics = checking->diagnostics;
    Tolerance tolerance = workload->has_tolerance ? workload->tolerance : default_tolerance;
    *checking->verdict = (Verdict){0};
    return node_map(expect, WORDS("values", "tolerance", "findings", "stats"), diagnostics) &&
           node_map(node_get(expect, "values"), NULL, diagnostics) &&
           node_map(node_get(expect, "stats"), NULL, diagnostics) &&
           read_tolerance(node_get(expect, "tolerance"), &tolerance, diagnostics) &&
           (!with_values || check_values(checking, node_get(expect, "values"), tolerance)) &&
           check_findings(checking, node_get(expect, "findings")) &&
           check_stats(checking, node_get(expect, "stats"));
}

bool run_verdict(const Run *run, Verdict *verdict, Diagnostics *diagnostics)
{
    Deviation deviation = run->workload->plan->deviation;
    return check_all(&(Checking){run, verdict, diagnostics, deviation != DEVIATES_IN_INPUT,
                                 deviation == DEVIATES_NOWHERE},
                     true);
}

bool run_strict_verdict(const Run *run, bool other_data, Verdict *verdict, Diagnostics *diagnostics)
{
    const Workload *workload = run->workload;
    bool lost_checks = workload->simulation.fast && settings_find(&workload->settings, "fast");
    if (!check_all(&(Checking){run, verdict, diagnostics, true, !lost_checks}, !other_data))
        return false;
    if (verdict->skipped)
        VEC_PUSH(run->arena, &verdict->failures,
                 (Failure){node_get(workload->plan->keys, "expect")->place,
                           arena_printf(run->arena,
                                        "%u of these could not be checked without timing and all "
                                        "the checks",
                                        verdict->skipped),
                           NULL});
    return true;
}
