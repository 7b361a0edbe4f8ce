#include <string.h>

#include "api/lessons.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/command.h"

const char *invocation_path(Invocation *invocation, uint32_t file)
{
    return resolve_lesson(invocation->arena, invocation->files.items[file]);
}

static void refuse_lesson(Invocation *invocation, const char *name)
{
    LessonFiles lessons = {0};
    StringList names = {0};
    list_lessons(invocation->arena, &lessons, &(Diagnostics){.arena = invocation->arena});
    VEC_EACH (lesson, &lessons)
        VEC_PUSH(invocation->arena, &names, lesson->name);
    const char *closest = closest_word(name, names.items, names.count);
    fail(invocation->diagnostics, NOWHERE, "there is no file or lesson `%s`", name);
    if (closest)
        add_hint(invocation->diagnostics, "did you mean `%s`?", closest);
    else
        add_hint(invocation->diagnostics, "`wavestep lessons` lists the lessons");
}

Workload *invocation_load(Invocation *invocation, uint32_t file)
{
    const char *path = invocation_path(invocation, file);
    if (!strpbrk(path, "./") && !file_exists(path)) {
        refuse_lesson(invocation, path);
        return NULL;
    }
    Workload *workload = workload_load(path, &invocation->launch, invocation->diagnostics);
    invocation->json |= workload && workload->json;
    return workload;
}
