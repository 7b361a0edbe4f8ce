#include "launch/lesson.h"

#include <stdlib.h>
#include <string.h>

#include "isa/program.h"
#include "launch/file/plan.h"

static bool has_at_most(const Node *list, uint32_t most, Diagnostics *diagnostics)
{
    return node_count(list) <= most ||
           fail(diagnostics, list->place, "`%s` takes at most %u names", list->key, most);
}

static bool read_names(Arena *arena, const Node *list, uint32_t most, StringList *names,
                       Diagnostics *diagnostics)
{
    for (uint32_t i = 0; i < node_count(list); i++) {
        VEC_PUSH(arena, names, "");
        if (!node_text(node_at(list, i), &VEC_LAST(names), diagnostics))
            return false;
    }
    return has_at_most(list, most, diagnostics);
}

// `pane` adds one to the usual two.
static bool read_panes(Arena *arena, const Node *node, StringList *panes, Diagnostics *diagnostics)
{
    const char *extra = NULL;
    if (!read_names(arena, node_get(node, "panes"), MAX_LESSON_PANES, panes, diagnostics) ||
        !node_text(node_get(node, "pane"), &extra, diagnostics))
        return false;
    if (panes->count)
        return !extra ||
               fail(diagnostics, node_get(node, "pane")->place, "give `pane` or `panes`, not both");
    VEC_PUSH(arena, panes, "lanes");
    VEC_PUSH(arena, panes, "source");
    if (extra && !is_one_of(extra, WORDS("lanes", "source")))
        VEC_PUSH(arena, panes, extra);
    return true;
}

static bool read_data(Arena *arena, const Node *list, Lesson *lesson, Diagnostics *diagnostics)
{
    for (uint32_t i = 0; i < node_count(list); i++) {
        const Node *item = node_at(list, i);
        const Node *name = item->kind == NODE_MAP ? node_get(item, "name") : item;
        LessonData data = {0};
        if ((item->kind == NODE_MAP && !node_map(item, WORDS("name", "width"), diagnostics)) ||
            !node_text(name, &data.name, diagnostics) ||
            !node_uint(node_get(item, "width"), 1, UINT16_MAX, &data.width, diagnostics))
            return false;
        if (!data.name)
            return fail(diagnostics, item->place, "this entry of `data` needs a `name`");
        VEC_PUSH(arena, &lesson->data, data);
    }
    return has_at_most(list, MAX_LESSON_DATA, diagnostics);
}

bool read_lesson_text(Arena *arena, const Node *node, Lesson *lesson, Diagnostics *diagnostics)
{
    static const char *const keys[] = {"title", "question", "watch",    "try",   "beside",  "pass",
                                       "wave",  "colour",   "pane",     "panes", "figures", "data",
                                       "stop",  "visit",    "captions", NULL};
    return node_map(node, keys, diagnostics) &&
           node_text(node_get(node, "title"), &lesson->title, diagnostics) &&
           node_text(node_get(node, "question"), &lesson->question, diagnostics) &&
           node_text(node_get(node, "watch"), &lesson->watch, diagnostics) &&
           node_text(node_get(node, "try"), &lesson->try_this, diagnostics) &&
           node_text(node_get(node, "colour"), &lesson->colour, diagnostics) &&
           read_panes(arena, node, &lesson->panes, diagnostics) &&
           read_names(arena, node_get(node, "figures"), MAX_LESSON_FIGURES, &lesson->figures,
                      diagnostics) &&
           read_data(arena, node_get(node, "data"), lesson, diagnostics) &&
           node_uint(node_get(node, "visit"), 1, UINT32_MAX, &lesson->visit, diagnostics) &&
           node_uint64(node_get(node, "wave"), 0, UINT64_MAX, &lesson->wave, diagnostics) &&
           node_path(arena, node_get(node, "beside"), &lesson->beside, diagnostics) &&
           node_map(node_get(node, "captions"), NULL, diagnostics);
}

// The first line of the file that holds the fragment, or 0.
static uint32_t line_holding(const SourceFile *file, const char *fragment)
{
    const char *found = file->text ? strstr(file->text, fragment) : NULL;
    uint32_t line = 1;
    for (const char *at = file->text; found && at < found; at++)
        line += *at == '\n';
    return found ? line : 0;
}

static bool is_number(const char *text)
{
    return !text[strspn(text, "0123456789")];
}

// By a number in the main file, or by a fragment of any. The line is 0 if there is none.
static Caption find_line(Arena *arena, const Program *const *programs, uint32_t dispatch,
                         const char *wanted)
{
    const SourceMap *source = &programs[dispatch]->source;
    Caption place = {.dispatch = dispatch};
    if (is_number(wanted)) {
        uint32_t line = (uint32_t)strtoul(wanted, NULL, 10);
        place.line = source_line(arena, source, 0, line) ? line : 0;
        return place;
    }
    while (place.file < source->files.count &&
           !(place.line = line_holding(&source->files.items[place.file], wanted)))
        place.file++;
    return place;
}

static bool place_caption(Arena *arena, const Node *node, const Program *const *programs,
                          uint32_t dispatch_count, Lesson *lesson)
{
    uint32_t before = lesson->captions.count;
    for (uint32_t dispatch = 0; dispatch < dispatch_count; dispatch++) {
        if (is_number(node->key) && dispatch != lesson->dispatch)
            continue;
        Caption caption = find_line(arena, programs, dispatch, node->key);
        caption.text = node->text;
        if (caption.line)
            VEC_PUSH(arena, &lesson->captions, caption);
    }
    return lesson->captions.count > before;
}

static bool read_stop(Arena *arena, const Plan *plan, const Program *const *programs,
                      Lesson *lesson, Diagnostics *diagnostics)
{
    const Node *node = node_get(node_get(plan->keys, "lesson"), "stop");
    const char *wanted = NULL;
    if (!node_text(node, &wanted, diagnostics))
        return false;
    lesson->stops_at_end = wanted && strcmp(wanted, "end") == 0;
    if (!wanted || lesson->stops_at_end)
        return true;
    lesson->stop = find_line(arena, programs, lesson->dispatch, wanted);
    if (!lesson->stop.line && !plan->program_replaced)
        diagnose(diagnostics, SEVERITY_WARNING, node->place,
                 "no line of the source matches the stop at `%s`", wanted);
    return true;
}

bool read_lesson(Arena *arena, const Plan *plan, const Program *const *programs, Lesson *lesson,
                 Diagnostics *diagnostics)
{
    const Node *node = node_get(plan->keys, "lesson"), *captions = node_get(node, "captions");
    uint32_t dispatch = plan->dispatches.count;
    if (!read_lesson_text(arena, node, lesson, diagnostics) ||
        !node_uint(node_get(node, "pass"), 1, plan->dispatches.count, &dispatch, diagnostics))
        return false;
    lesson->dispatch = node ? dispatch - 1 : 0;
    EACH_CHILD (caption, captions) {
        if (caption->kind != NODE_SCALAR)
            return node_fail(caption, "the caption's text", diagnostics);
        // Editing the shader is what a lesson asks for, so a caption that loses its line is no
        // error.
        if (!place_caption(arena, caption, programs, plan->dispatches.count, lesson) &&
            !plan->program_replaced)
            diagnose(diagnostics, SEVERITY_WARNING, caption->place,
                     "no line of the source matches the caption for `%s`", caption->key);
    }
    return read_stop(arena, plan, programs, lesson, diagnostics);
}
