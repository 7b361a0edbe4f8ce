// OpenCL C, through the clang that read it for us, now with its AMDGPU back end and ROCm's
// built-in functions.
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/temporary.h"
#include "crosscheck/native/compilers.h"

enum { LONGEST_COMPLAINT = 300 };

// clang looks for them only where ROCm's own installer puts them, so a distribution's are linked
// into `folder`. Those of Debian 12 know no gfx1100, which can use gfx1030's.
static const char *gather_device_libraries(Arena *arena, const char *folder)
{
    glob_t found;
    const char *option = "--rocm-path=/opt/rocm";
    if (!glob("/usr/lib/*/amdgcn/bitcode/*.bc", 0, NULL, &found) ||
        !glob("/usr/lib/llvm-*/lib/clang/*/amdgcn/bitcode/*.bc", 0, NULL, &found)) {
        for (char **path = found.gl_pathv; *path; path++)
            (void)!symlink(*path, path_join(arena, folder, path_name(*path)));
        (void)!symlink("oclc_isa_version_1030.bc",
                       path_join(arena, folder, "oclc_isa_version_1100.bc"));
        option = arena_printf(arena, "--rocm-device-lib-path=%s", folder);
    }
    globfree(&found);
    return option;
}

static ProcessResult run_clang(const NativeJob *job, const char *path, uint32_t wave_size)
{
    Arena *arena = job->arena;
    const SpirvModule *module = job->shader->module;
    const char *const fixed[] = {
        module->compiler_path,
        "-xcl",
        "--target=amdgcn-amd-amdhsa",
        arena_printf(arena, "-mcpu=%s", job->chip->name),
        wave_size == 64 ? "-mwavefrontsize64" : "-mno-wavefrontsize64",
        "-mcode-object-version=5",
        gather_device_libraries(arena, path_folder(arena, path)),
        module->opencl_version >= 200 ? "-cl-std=CL2.0" : "-cl-std=CL1.2",
        arena_printf(arena, "-D__OPENCL_VERSION__=%u", module->opencl_version),
        "-fgnu89-inline",
        "-fno-crash-diagnostics",
        "-gline-tables-only",
        "-O3",
        "-S",
        "-o-",
        path};
    StringList command = {0};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        VEC_PUSH(arena, &command, fixed[i]);
    VEC_EACH (flag, &module->flags)
        if (!strncmp(*flag, "-cl-", 4) || !strncmp(*flag, "-D", 2))
            VEC_PUSH(arena, &command, *flag);
    VEC_PUSH(arena, &command, NULL);
    return process_run(arena, (const char *const *const[]){command.items}, 1, NATIVE_SECONDS);
}

static bool explain_failure(const NativeJob *job, const ProcessResult *result)
{
    const char *clang = job->shader->module->compiler, *error = strstr(result->errors, "error: ");
    if (strstr(result->errors, "ROCm device library")) {
        fail(job->diagnostics, job->file, "%s lacks AMD's built-in functions for %s", clang,
             job->chip->name);
        return add_hint(job->diagnostics,
                        "install the package rocm-device-libs or rocm-device-libs-17");
    }
    if (!error)
        return fail(job->diagnostics, job->file, "compiling for %s, %s %s", job->chip->name, clang,
                    process_describe_end(job->arena, result));
    fail(job->diagnostics, job->file, "compiling for %s, %s gave an %.*s", job->chip->name, clang,
         (int)MIN(strcspn(error, "\n"), LONGEST_COMPLAINT), error);
    return strstr(error, "undeclared identifier 'sub_group_") &&
           add_hint(job->diagnostics,
                    "of the sub-group extensions, AMD's built-in functions have only "
                    "cl_khr_subgroups; the same code in GLSL or HLSL can go through ACO");
}

// A `.loc` directive ends with a comment: "; blur.cl:12:5".
static Location read_location(const NativeJob *job, const char *directive)
{
    const SourceMap *source = &job->shader->program->source;
    for (uint32_t file = 0; file < source->files.count; file++) {
        const char *name =
            arena_printf(job->arena, "%s:", path_name(source->files.items[file].path));
        const char *at = strstr(directive, name);
        if (at && (at[-1] == ' ' || at[-1] == '/'))
            return (Location){.file = file, .line = (uint32_t)strtoul(at + strlen(name), NULL, 10)};
    }
    return (Location){0};
}

static uint32_t number_after(const char *text, const char *label)
{
    const char *at = strstr(text, label);
    return at ? (uint32_t)strtoul(at + strlen(label), NULL, 10) : 0;
}

// The kernel's code runs from its label to the first `.section`; comments with its figures follow.
static bool read_kernel(const NativeJob *job, const char *assembly, NativeCode *code)
{
    const char *entry = job->shader->program->interface.entry;
    const char *at = strstr(assembly, arena_printf(job->arena, "\n%s:", entry));
    const char *end = at ? strstr(at, "\t.section") : NULL;
    if (!end)
        return fail(job->diagnostics, job->file, "%s made no code for `%s`", code->compiler, entry);
    Location location = {0};
    for (; at < end; at += strcspn(at, "\n") + 1) {
        char *line = arena_copy(job->arena, at, strcspn(at, "\n"));
        if (!strncmp(line, "\t.loc\t", strlen("\t.loc\t")))
            location = read_location(job, line);
        else
            native_add_line(job->arena, code, line, location);
    }
    code->vgprs = code->allocated_vgprs = number_after(end, "; NumVgprs: ");
    code->sgprs = code->allocated_sgprs = number_after(end, "NumSgprs: ");
    code->scratch_bytes = number_after(end, "; ScratchSize: ");
    return true;
}

bool compile_with_clang(const NativeJob *job, NativeCode *code)
{
    const SpirvModule *module = job->shader->module;
    const char *source =
        path_has_extension(job->file.file, ".cl") ? single_source(job->arena, module) : NULL;
    if (!source)
        return fail(job->diagnostics, job->file,
                    "a native compiler takes HLSL, GLSL, a shader's SPIR-V or OpenCL C source");
    TemporaryFolder folder;
    if (!temporary_create(&folder, job->arena, job->diagnostics))
        return false;
    const char *path = path_join(job->arena, folder.path, path_name(job->file.file));
    bool written = file_write(path, source, strlen(source), job->diagnostics);
    ProcessResult result = written ? run_clang(job, path, code->wave_size) : (ProcessResult){0};
    temporary_remove(&folder);
    code->compiler = compiler_version(job->arena, module);
    return written &&
           (process_succeeded(&result) ? read_kernel(job, (const char *)result.output.data, code)
                                       : explain_failure(job, &result));
}
