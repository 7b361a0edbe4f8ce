#include "launch/fixes/fixes.h"

#include <string.h>

#include "launch/comparison.h"
#include "launch/fixes/proposals.h"

// Each costs a few runs of the whole launch.
enum { MOST_FINDINGS_TRIED = 4 };

// Takes over the workload. NULL unless it ran.
static Run *run_trial(Workload *workload, Diagnostics *unheard)
{
    Run *run = run_adopt(workload, unheard);
    if (run && device_wait(run->device, unheard))
        return run;
    run_destroy(run);
    return NULL;
}

// An edit moves lines, so findings are matched by kind.
static uint32_t count_kind(const Findings *findings, FindingKind kind)
{
    uint32_t count = 0;
    VEC_EACH (finding, &findings->list)
        count += (*finding)->kind == kind && (*finding)->severity != SEVERITY_NOTE;
    return count;
}

// `reference` got further than a run that hung, so what it found is not new.
static bool mends(Run *edited, const Finding *finding, const Findings *before, Run *reference)
{
    const Findings *after = &edited->device->findings;
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        if (count_kind(after, kind) + (kind == finding->kind) >
            MAX(count_kind(before, kind),
                reference ? count_kind(&reference->device->findings, kind) : 0))
            return false;
    ComparedRun compared = {.run = edited};
    if (reference)
        compare_outputs(edited->arena, &(ComparedRun){.run = reference}, &compared);
    return outputs_agree_with_first(&compared);
}

static const char *apply(Arena *arena, const SourceFile *file, const Proposal *proposal)
{
    Text text = {.arena = arena};
    const char *rest = file->text;
    VEC_EACH (edit, &proposal->edits) {
        if (edit->line > file->lines.count || file->lines.items[edit->line - 1] < rest)
            return NULL;
        const char *start = file->lines.items[edit->line - 1];
        text_append(&text, rest, (size_t)(start - rest));
        text_printf(&text, edit->is_added ? "%s\n" : "%s", edit->text);
        rest = start + (edit->is_added ? 0 : strcspn(start, "\n"));
    }
    text_add(&text, rest);
    return text_string(&text);
}

// A unified diff, in which an added line is followed by the line that it goes before.
static const char *make_diff(Arena *arena, const SourceMap *source, const Proposal *proposal)
{
    Text text = {.arena = arena};
    uint32_t added = 0;
    VEC_EACH (edit, &proposal->edits) {
        const char *old = source_line(arena, source, proposal->file, edit->line);
        text_printf(&text, "@@ -%u +%u%s @@\n", edit->line, edit->line + added,
                    edit->is_added ? ",2" : "");
        if (edit->is_added)
            text_printf(&text, "+%s\n %s\n", edit->text, old);
        else
            text_printf(&text, "-%s\n+%s\n", old, edit->text);
        added += edit->is_added;
    }
    return text_string(&text);
}

static void offer(Arena *arena, Finding *finding, const Proposal *proposal, const char *edited,
                  bool compared)
{
    finding->fix = (Fix){proposal->file, make_diff(arena, finding->source, proposal),
                         arena_string(arena, edited)};
    finding->example = arena_string(arena, VEC_LAST(&proposal->edits).text +
                                               strspn(VEC_LAST(&proposal->edits).text, " \t"));
    finding->hint = arena_printf(
        arena, "%s This edit was tried on a copy: the finding is gone, %s.", proposal->hint,
        compared ? "nothing new is found, and the outputs equal those with `--helpers include`"
                 : "and nothing new is found");
}

static void try_proposals(const Workload *workload, Findings *findings, Finding *finding,
                          Run *reference, Diagnostics *unheard)
{
    Proposals proposals =
        propose_fixes(unheard->arena, &workload->dispatches.items[finding->dispatch], finding);
    VEC_EACH (proposal, &proposals) {
        const SourceFile *file = &finding->source->files.items[proposal->file];
        SourceFile edited = {file->path, .text = apply(unheard->arena, file, proposal)};
        Run *trial =
            run_trial(edited.text ? workload_edit(workload, &edited, unheard) : NULL, unheard);
        bool works = trial && mends(trial, finding, findings, reference);
        run_destroy(trial);
        if (works) {
            offer(findings->arena, finding, proposal, edited.text, reference);
            return;
        }
    }
}

void try_fixes(const Workload *workload, Findings *findings)
{
    uint32_t tried = 0;
    VEC_EACH (item, &findings->list) {
        Finding *finding = *item;
        bool hangs = finding->cause == HANG_HELPER_LANES;
        if ((!hangs && finding->kind != FINDING_NONUNIFORM_RESOURCE) ||
            tried++ >= MOST_FINDINGS_TRIED)
            continue;
        Diagnostics unheard = {.arena = arena_create()};
        Settings with_helpers = settings_with(unheard.arena, NULL, "helpers", "include");
        Run *reference =
            run_trial(hangs ? workload_vary(workload, &with_helpers, &unheard) : NULL, &unheard);
        if (!hangs || (reference && !reference->device->stopped))
            try_proposals(workload, findings, finding, reference, &unheard);
        run_destroy(reference);
        arena_destroy(unheard.arena);
    }
}
