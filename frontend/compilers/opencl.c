// OpenCL C goes through clang and llvm-spirv. Each spends most of its time loading its libraries,
// so they start together, joined by a pipe.
#include <string.h>
#include <strings.h>

#include "frontend/compilers/llvm.h"
#include "frontend/compilers/sources.h"
#include "frontend/compilers/tokens.h"

// The starts of names that OpenCL C 1.2 lacks.
static const char *const VERSION_2_NAMES[] = {
    "sub_group_",          "get_sub_group", "get_num_sub_groups", "get_max_sub_group",
    "work_group_",         "memory_order",  "memory_scope",       "atomic_fetch",
    "atomic_load",         "atomic_store",  "get_enqueued",       "get_global_linear_id",
    "get_local_linear_id", "__generic",
};

// What 2.0 reserves or gives another meaning. There, a plain pointer is no longer a private one.
static const char VERSION_1_WORDS[] =
    " private __private generic pipe queue_t clk_event_t ndrange_t reserve_id_t __OPENCL_VERSION__ "
    "__OPENCL_C_VERSION__ ";

static ProcessResult translate(Job *job, const Llvm *tools, int version, const char *debug)
{
    StringList commands[2] = {0};
    ADD_ARGUMENTS(job, &commands[0], tools->clang, "-x", "cl", "-target", "spir64", "-c",
                  "-emit-llvm", "-O0", debug, "-o", "-",
                  arena_printf(job->arena, "-cl-std=CL%d.%d", version / 100, version / 10 % 10),
                  arena_printf(job->arena, "-D__OPENCL_VERSION__=%d", version), "-Xclang",
                  "-finclude-default-header", "-Xclang", "-fdeclare-opencl-builtins",
                  "-cl-kernel-arg-info",
                  "-fgnu89-inline",           // or a plain inline function has no body
                  "-fno-discard-value-names", // block names tell where lanes reconverge
                  "-fno-caret-diagnostics", "-fno-color-diagnostics", "-fno-crash-diagnostics");
    add_preprocessor_options(job, &commands[0]);
    add_flags_and_input(job, &commands[0]);
    ADD_ARGUMENTS(job, &commands[1], tools->translator, "-", "-o", "-");
    if (sources_mention(job, "sub_group_rotate") ||
        sources_mention(job,
                        "sub_group_clustered_rotate")) // a translator before 15 refuses the option
        ADD_ARGUMENTS(job, &commands[1], "--spirv-ext=+SPV_KHR_subgroup_rotate");
    if (list_contains(&job->request->flags, "-cl-kernel-arg-info")) // for clGetKernelArgInfo
        ADD_ARGUMENTS(job, &commands[1], "--preserve-ocl-kernel-arg-type-metadata-through-string");
    return run_compiler(job, commands, COUNT_OF(commands));
}

static ProcessResult translate_with_most_detail(Job *job, const Llvm *tools, int version)
{
    ProcessResult result = translate(job, tools, version, "-g");
    bool translator_failed = !process_succeeded(&result) && result.command == 1;
    return translator_failed ? translate(job, tools, version, "-gline-tables-only") : result;
}

static bool has_version_1_word(const Job *job)
{
    VEC_EACH (file, &job->module->files)
        EACH_TOKEN (token, file->text)
            if (token_is_listed(&token, VERSION_1_WORDS))
                return true;
    return false;
}

// 2.0 takes all of 1.2 but for a few words, and no name shows that a kernel relies on its generic
// pointers. So 2.0 it is, unless those words are there and none of its own.
static int language_version(const Job *job)
{
    for (uint32_t i = job->request->flags.count; i--;) {
        const char *flag = job->request->flags.items[i];
        if (strncasecmp(flag, "-cl-std=CL", strlen("-cl-std=CL")) == 0 &&
            strlen(flag) == strlen("-cl-std=CL1.2"))
            return (flag[strlen(flag) - 3] - '0') * 100 + (flag[strlen(flag) - 1] - '0') * 10;
    }
    for (size_t i = 0; i < COUNT_OF(VERSION_2_NAMES); i++)
        if (sources_mention(job, VERSION_2_NAMES[i]))
            return 200;
    return has_version_1_word(job) ? 120 : 200;
}

bool compile_opencl(Job *job)
{
    Llvm tools = {0};
    if (job->request->has_stage && job->request->stage != STAGE_COMPUTE)
        return fail(job->diagnostics, job_place(job), "OpenCL C has no pixel stage");
    if (!find_llvm(job, "OpenCL C", &tools) || !write_copies(job))
        return false;
    int version = language_version(job);
    ProcessResult result = translate_with_most_detail(job, &tools, version);
    job->module->opencl_version = (uint32_t)version;
    return report_compiler(job, &result, result.command ? tools.translator : tools.clang,
                           result.errors) &&
           take_spirv(job, result.output);
}
