// HLSL goes to dxc if there is one, and otherwise to glslang.
#include <string.h>

#include "frontend/compilers/glslang.h"
#include "frontend/compilers/hlsl/outline.h"
#include "frontend/compilers/sources.h"

static bool outline_with_glslang(Job *job, const char *program, Outline *outline)
{
    StringList command = {0};
    ADD_ARGUMENTS(job, &command, program, "-D", "-E", "-S", "comp");
    add_user_arguments(job, &command);
    ADD_ARGUMENTS(job, &command, copy_path(job, 0));
    ProcessResult result = run_compiler(job, &command, 1);
    *outline = outline_hlsl(job->arena, (const char *)result.output.data);
    return process_succeeded(&result) || report_compiler(job, &result, program, result.errors);
}

bool compile_hlsl(Job *job)
{
    Outline outline;
    Stage stage;
    StringList command = glslang_command(job);
    if (!command.count || !write_copies(job) ||
        !outline_with_glslang(job, command.items[0], &outline) ||
        !choose_entry(job, &outline, &stage))
        return false;
    ADD_ARGUMENTS(job, &command, "-D", "-e", job->module->entry, "-fhlsl_functionality1",
                  "--hlsl-dx-position-w");
    ProcessResult result = glslang_run(job, command, stage);
    return glslang_finish(job, &result);
}
