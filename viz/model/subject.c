#include "viz/model/subject.h"

#include "api/debugging.h"
#include "base/file.h"
#include "sim/debug/history.h"
#include "viz/model/pictures.h"

static void read_code(Subject *subject)
{
    subject->code = ARENA_ARRAY(subject->arena, CodeFile *, subject->workload->passes.count);
    for (uint32_t pass = 0; pass < subject->workload->passes.count; pass++) {
        const SourceMap *source = &subject->workload->passes.items[pass].program->source;
        subject->code[pass] = ARENA_ARRAY(subject->arena, CodeFile, source->files.count + 1);
        for (uint32_t file = 0; file < source->files.count; file++)
            subject->code[pass][file] = code_file_read(subject->arena, source, file);
    }
}

Subject *subject_load(const char *path, const Settings *settings)
{
    Arena *arena = arena_create();
    Subject *subject = ARENA_NEW(arena, Subject);
    *subject = (Subject){.arena = arena, .diagnostics.arena = arena};
    subject->workload = workload_load(path, settings, &subject->diagnostics);
    subject->run = subject->workload ? run_create(subject->workload, &subject->diagnostics) : NULL;
    if (!subject->run)
        return subject;
    read_code(subject);
    subject->session = run_debug(subject->run, &subject->diagnostics);
    return subject;
}

void subject_destroy(Subject *subject)
{
    if (!subject)
        return;
    session_destroy(subject->session);
    run_destroy(subject->run);
    workload_destroy(subject->workload);
    arena_destroy(subject->arena);
}

void subject_keep_endings(Subject *subject)
{
    enum { LARGEST_BUFFER = 16 << 20 };
    Ending *ending = subject->endings =
        ARENA_ARRAY(subject->arena, Ending, subject->run->data.count + 1);
    VEC_EACH (data, &subject->run->data) {
        if (data->is_output && data->image) {
            ending->picture =
                picture_of_image(subject->arena, data->image, whole_image(data->image));
        } else if (data->is_output && data->buffer->size <= LARGEST_BUFFER) {
            ending->buffer = *data->buffer;
            ending->buffer.bytes =
                arena_copy(subject->arena, data->buffer->bytes, data->buffer->size);
            for (ending->used = data->buffer->size;
                 ending->used && !data->buffer->bytes[ending->used - 1];)
                ending->used--;
        }
        ending++;
    }
}

const char *subject_title(const Subject *subject)
{
    const Workload *workload = subject->workload;
    return workload->lesson.title ? workload->lesson.title : path_name(workload->path);
}

const Program *subject_program(const Subject *subject)
{
    return subject->workload->passes.items[session_focus(subject->session).pass].program;
}

CodeLine subject_line(const Subject *subject, Location location)
{
    uint32_t file = MIN(location.file, subject_program(subject)->source.files.count);
    return code_line(&subject->code[session_focus(subject->session).pass][file], location.line);
}

const Finding *subject_worst_finding(const Subject *subject)
{
    const Finding *worst = NULL;
    VEC_EACH (finding, &session_findings(subject->session)->list)
        if ((*finding)->severity > (worst ? worst->severity : SEVERITY_NOTE))
            worst = *finding;
    return worst;
}

const Finding *subject_hang(const Subject *subject)
{
    const WaveHistory *history = session_history(subject->session);
    if (!history->complete || history->truncated || history->instructions.count == 0)
        return NULL;
    // One finding stands for all the waves that hang in one place, so go by where this one stopped.
    Focus focus = session_focus(subject->session);
    const Program *program = subject->workload->passes.items[history->pass].program;
    uint32_t last = VEC_LAST(&history->instructions).pc;
    if (history->pass != focus.pass || history->wave != focus.wave ||
        program->code.items[last].opcode == OP_END)
        return NULL;
    const Finding *hang = NULL;
    VEC_EACH (finding, &session_findings(subject->session)->list)
        if ((*finding)->kind == FINDING_HANG && (*finding)->pass == focus.pass &&
            (!hang || (*finding)->pc == last))
            hang = *finding;
    return hang;
}

const char *subject_lesson_caption(const Subject *subject, Location location)
{
    VEC_EACH (caption, &subject->workload->lesson.captions)
        if (caption->pass == session_focus(subject->session).pass &&
            caption->file == location.file && caption->line == location.line)
            return caption->text;
    return NULL;
}
