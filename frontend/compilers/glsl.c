// GLSL goes to glslang, under Vulkan's rules or, if it was written for OpenGL, relaxed ones.
#include <string.h>

#include "frontend/compilers/glslang.h"
#include "frontend/compilers/sources.h"
#include "frontend/compilers/tokens.h"

// Names that give a stage away, for files that end in .glsl.
static const struct {
    const char *prefix, *stage;
} OTHER_STAGES[] = {
    {"SetMeshOutputs", "mesh"},     {"gl_Mesh", "mesh"},           {"EmitMeshTasks", "task"},
    {"gl_LaunchID", "ray tracing"}, {"rayPayload", "ray tracing"}, {"EmitVertex", "geometry"},
    {"gl_Tess", "tessellation"},    {"gl_Position", "vertex"},
};
static const char *const COMPUTE_NAMES[] = {"local_size_", "gl_GlobalInvocation",
                                            "gl_LocalInvocation", "gl_WorkGroup"};

static bool named_as(const Job *job, const char *extension)
{
    const char *path = job->request->path;
    return path_has_extension(path, extension) ||
           path_has_extension(path, arena_printf(job->arena, "%s.glsl", extension));
}

static bool infer_stage(Job *job, Stage *stage)
{
    *stage = job->request->has_stage  ? job->request->stage
             : named_as(job, ".comp") ? STAGE_COMPUTE
                                      : STAGE_PIXEL;
    if (job->request->has_stage || named_as(job, ".comp") || named_as(job, ".frag"))
        return true;
    for (size_t i = 0; i < COUNT_OF(OTHER_STAGES); i++)
        if (sources_mention(job, OTHER_STAGES[i].prefix) && !sources_mention(job, "gl_Frag"))
            return refuse_stage(job, job_place(job), OTHER_STAGES[i].stage);
    for (size_t i = 0; i < COUNT_OF(COMPUTE_NAMES); i++)
        if (sources_mention(job, COMPUTE_NAMES[i]))
            *stage = STAGE_COMPUTE;
    return true;
}

// Gives the main file a version if it has none, and the extension that #include needs.
static void complete_header(Job *job)
{
    const char *text = job->module->copies.items[0], *version = "#version 460\n";
    const Token *first = tokenize(job->arena, text).items;
    uint32_t next_line = 1;
    if (token_is_directive(first, "version")) {
        if (job->module->copies.count == 1 && !sources_mention(job, "include"))
            return;
        const char *rest = first->start + strcspn(first->start, "\n") + 1;
        version = arena_copy(job->arena, text, (size_t)(rest - text));
        next_line = first->line + 1;
        text = rest;
    }
    job->module->copies.items[0] =
        arena_printf(job->arena, "%s#extension GL_GOOGLE_include_directive : enable\n#line %u\n%s",
                     version, next_line, text);
}

// A complaint, and the flags that answer it.
static const struct {
    const char *complaint, *flags[3];
} SECOND_TRIES[] = {
    {"when using GLSL for Vulkan", {"-R"}},
    {"current targeted SPIR-V version", {"--target-env", "vulkan1.3"}},
};

bool compile_glsl(Job *job)
{
    Stage stage;
    if (!infer_stage(job, &stage))
        return false;
    StringList command = glslang_command(job);
    complete_header(job);
    if (!command.count || !write_copies(job))
        return false;
    const char *entry = job->request->entry;
    if (entry && strcmp(entry, "main") != 0) {
        fail(job->diagnostics, job_place(job), "there is no entry point '%s'", entry);
        return add_hint(job->diagnostics, "a GLSL shader always starts at 'main'");
    }
    add_preprocessor_options(job, &command);
    ProcessResult result = glslang_run(job, command, stage);
    for (size_t i = 0; i < COUNT_OF(SECOND_TRIES); i++) {
        if (!strstr(result.errors, SECOND_TRIES[i].complaint))
            continue;
        add_arguments(job, &command, SECOND_TRIES[i].flags);
        result = glslang_run(job, command, stage);
    }
    return glslang_finish(job, &result);
}
