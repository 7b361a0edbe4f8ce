#include "model/finding.h"

#include <string.h>

#include "base/text.h"
#include "model/words.h"

static const char *const KIND_NAMES[FINDING_KIND_COUNT] = {
    [FINDING_HANG] = "hang",
    [FINDING_STEP_LIMIT] = "step-limit",
    [FINDING_OUT_OF_BOUNDS] = "out-of-bounds",
    [FINDING_BARRIER_DIVERGENCE] = "barrier-divergence",
    [FINDING_NONUNIFORM_RESOURCE] = "nonuniform-resource",
    [FINDING_DATA_RACE] = "data-race",
    [FINDING_UNINITIALIZED] = "uninitialized",
    [FINDING_INACTIVE_LANE_READ] = "inactive-lane-read",
    [FINDING_DIVERGENT_DERIVATIVE] = "divergent-derivative",
    [FINDING_BANK_CONFLICT] = "bank-conflict",
    [FINDING_UNCOALESCED] = "uncoalesced",
    [FINDING_UNDEFINED_OPERATION] = "undefined-operation",
    [FINDING_MISALIGNED] = "misaligned",
    [FINDING_NAN] = "nan",
    [FINDING_INFINITY] = "infinity",
    [FINDING_DEVICE_LIMIT] = "device-limit",
    [FINDING_NOT_PORTABLE] = "not-portable",
    [FINDING_ASSERTION] = "assertion",
    [FINDING_NEVER_RAN] = "never-ran",
    [FINDING_NEVER_DIVERGED] = "never-diverged",
    [FINDING_LONGEST_LOOP] = "longest-loop",
};

const char *finding_kind_name(FindingKind kind)
{
    return KIND_NAMES[kind];
}

const char *hang_cause_name(HangCause cause)
{
    static const char *const names[] = {
        [HANG_HELPER_LANES] = "helper-lanes",
        [HANG_SPIN_LOCK] = "spin-lock",
        [HANG_RESIDENCY] = "residency",
        [HANG_NO_PROGRESS] = "no-progress",
    };
    return names[cause];
}

bool finding_kind_parse(const char *name, FindingKind *kind, Place place, Diagnostics *diagnostics)
{
    Text all = {.arena = diagnostics->arena};
    for (uint32_t i = 0; i < FINDING_KIND_COUNT; i++) {
        if (strcmp(name, KIND_NAMES[i]) == 0) {
            *kind = (FindingKind)i;
            return true;
        }
        text_printf(&all, "%s%s", i ? ", " : "", KIND_NAMES[i]);
    }
    fail(diagnostics, place, "unknown kind of finding `%s`", name);
    const char *closest = closest_word(name, KIND_NAMES, FINDING_KIND_COUNT);
    return closest ? add_hint(diagnostics, "did you mean `%s`?", closest)
                   : add_hint(diagnostics, "the kinds are %s", text_string(&all));
}

#define VISIT_ITEMS(vec)                                                                     \
    ((vec)->items = visit_array(context, (vec)->items, &(vec)->count, sizeof *(vec)->items), \
     (vec)->capacity = (vec)->count)

void finding_visit(Finding *finding, void *context, ArrayVisitor *visit_array,
                   StringVisitor *visit_words, StringVisitor *visit_code)
{
    LanePicture *picture = &finding->picture;
    visit_words(context, &finding->message);
    visit_words(context, &finding->who);
    visit_words(context, &finding->hint);
    visit_code(context, &finding->example);
    visit_code(context, &finding->fix.diff);
    visit_code(context, &finding->fix.text);
    VISIT_ITEMS(&finding->labels);
    VEC_EACH (label, &finding->labels)
        visit_words(context, &label->text);
    VISIT_ITEMS(&finding->reasons);
    VEC_EACH (reason, &finding->reasons)
        visit_words(context, reason);
    VISIT_ITEMS(&picture->rows);
    VEC_EACH (row, &picture->rows)
        visit_words(context, &row->label);
    for (uint32_t mark = 0; mark < MARK_COUNT; mark++)
        visit_words(context, &picture->legend[mark]);
    VISIT_ITEMS(&picture->values);
    VEC_EACH (row, &picture->values) {
        visit_code(context, &row->label);
        for (uint32_t lane = 0; lane < MAX_LANES; lane++)
            visit_code(context, &row->cells[lane]);
    }
}

// The context of these three is a Findings that has the copy's arena and the original's language.
static void *own_array(void *context, void *items, uint32_t *count, size_t size)
{
    return *count ? arena_copy(((Findings *)context)->arena, items, *count * size) : NULL;
}

static void own_words(void *context, const char **string)
{
    const Findings *owner = context;
    if (*string)
        *string = in_words_of(owner->arena, owner->language, *string);
}

static void own_code(void *context, const char **string)
{
    if (*string)
        *string = arena_string(((Findings *)context)->arena, *string);
}

static Finding *copy_finding(Arena *arena, Language language, const Finding *original,
                             uint32_t dispatch)
{
    Finding *finding = arena_copy(arena, original, sizeof *original);
    finding->dispatch = dispatch == NO_INDEX ? original->dispatch : dispatch;
    finding_visit(finding, &(Findings){.arena = arena, .language = language}, own_array, own_words,
                  own_code);
    return finding;
}

void findings_append(Findings *to, const Findings *from, uint32_t dispatch)
{
    VEC_EACH (finding, &from->list)
        VEC_PUSH(to->arena, &to->list, copy_finding(to->arena, from->language, *finding, dispatch));
    VEC_EACH (finding, &from->coverage)
        VEC_PUSH(to->arena, &to->coverage,
                 copy_finding(to->arena, from->language, *finding, dispatch));
}

uint32_t findings_count(const Findings *findings, Severity severity)
{
    uint32_t count = 0;
    VEC_EACH (finding, &findings->list)
        count += (*finding)->severity == severity;
    return count;
}

static const Finding *find_in(const FindingList *list, FindingKind kind)
{
    VEC_EACH (finding, list)
        if ((*finding)->kind == kind)
            return *finding;
    return NULL;
}

const Finding *findings_find(const Findings *findings, FindingKind kind)
{
    const Finding *finding = find_in(&findings->list, kind);
    return finding ? finding : find_in(&findings->coverage, kind);
}

Place finding_place(const Finding *finding)
{
    return source_place(finding->source, finding->location);
}
