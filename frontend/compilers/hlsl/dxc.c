#include "frontend/compilers/hlsl/dxc.h"

#include "frontend/compilers/hlsl/outline.h"
#include "frontend/compilers/sources.h"

static ProcessResult run(Job *job, StringList *command)
{
    add_preprocessor_options(job, command);
    add_flags_and_input(job, command);
    return run_compiler(job, command, 1);
}

// Should preprocessing fail, the main file's own text will do, and compiling tells what is wrong.
static Outline outline_with_dxc(Job *job, const char *program)
{
    const char *path = path_join(job->arena, job->folder.path, "preprocessed");
    StringList command = {0};
    ADD_ARGUMENTS(job, &command, program, "-P", "-Fi", path);
    run(job, &command);
    Diagnostics ignored = {.arena = job->arena};
    const char *text = file_read_text(job->arena, path, &ignored);
    return outline_hlsl(job->arena, text ? text : job->module->copies.items[0]);
}

bool compile_with_dxc(Job *job, const char *program)
{
    use_compiler(job, program);
    Outline outline = outline_with_dxc(job, program);
    Stage stage;
    if (!choose_entry(job, &outline, &stage))
        return false;
    StringList command = {0};
    ADD_ARGUMENTS(job, &command, program, "-spirv", "-T",
                  stage == STAGE_PIXEL ? "ps_6_7" : "cs_6_7", "-E", job->module->entry, "-O0",
                  "-Zi", "-fspv-reflect",
                  "-fspv-target-env=vulkan1.3", // where `discard` demotes
                  "-fvk-use-dx-layout", "-fvk-use-dx-position-w", "-Fo", output_path(job));
    if (sources_mention(job, "float16_t") || sources_mention(job, "int16_t") ||
        sources_mention(job, "uint16_t"))
        ADD_ARGUMENTS(job, &command, "-enable-16bit-types");
    ProcessResult result = run(job, &command);
    return report_compiler(job, &result, program, result.errors) &&
           take_spirv_file(job, output_path(job));
}
