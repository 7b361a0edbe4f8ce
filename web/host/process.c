// The page runs glslang, or replays what a compiler made when the site was built. There are no
// signals and no time limits: the page ends the whole worker instead.
#include "base/process.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "cli/command.h"
#include "web/host/page.h"

#define OUTPUT_PATH "/tmp/output"
#define ERRORS_PATH "/tmp/errors"

// In place of the C library's. One name serves, and makes a compiler's command the same each time.
char *mkdtemp(char *template)
{
    return mkdir(template, 0700) == 0 ? template : NULL;
}

const char *find_program(Arena *arena, const char *name)
{
    return page_has_program(name) ? arena_string(arena, name) : NULL;
}

static int run_pipeline(const char *const *const *commands, uint32_t count)
{
    json_t *pipeline = json_array();
    for (uint32_t i = 0; i < count; i++) {
        json_array_append_new(pipeline, json_array());
        for (const char *const *word = commands[i]; *word; word++)
            json_array_append_new(json_array_get(pipeline, i), report_string(*word));
    }
    char *text = json_dumps(pipeline, 0);
    int status = page_run(text, OUTPUT_PATH, ERRORS_PATH);
    free(text);
    json_decref(pipeline);
    return status;
}

ProcessResult process_run(Arena *arena, const char *const *const *commands, uint32_t count,
                          uint32_t seconds)
{
    (void)seconds;
    int status = run_pipeline(commands, count);
    Diagnostics unused = {.arena = arena};
    return (ProcessResult){
        .end = status >= 0              ? PROCESS_EXITED
               : status == PAGE_CRASHED ? PROCESS_CRASHED
                                        : PROCESS_NOT_STARTED,
        .code = status,
        .output = file_read(arena, OUTPUT_PATH, MAX_TEXT_FILE_SIZE, &unused),
        .errors = (char *)file_read(arena, ERRORS_PATH, MAX_TEXT_FILE_SIZE, &unused).data};
}

void process_call_all(const ProcessPool *pool)
{
    for (void *job; (job = pool->next_job(pool->context));) {
        ProcessResult result = {.errors = ""};
        char *bytes = NULL;
        FILE *output = open_memstream(&bytes, &result.output.size);
        result.code = !(output && pool->work(job, output));
        if (output)
            fclose(output);
        result.output.data = (uint8_t *)bytes;
        pool->done(pool->context, job, &result);
        free(bytes);
    }
}

const char *process_describe_end(Arena *arena, const ProcessResult *result)
{
    switch (result->code) {
    case PAGE_CRASHED:
        return "crashed, or ran out of memory";
    case PAGE_LACKS_PROGRAM:
        return "is too large for a web page, so OpenCL C and CUDA run here only as the lessons "
               "have them. Use HLSL or GLSL, or the desktop program";
    case PAGE_CANNOT_LOAD:
        return "could not be fetched; check the connection";
    default:
        return arena_printf(arena, "ended with status %d", result->code);
    }
}

sigset_t hold_interrupts(void)
{
    return (sigset_t){0};
}

void release_interrupts(const sigset_t *before)
{
    (void)before;
}
