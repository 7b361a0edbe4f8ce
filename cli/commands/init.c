#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/command.h"
#include "launch/file/plan.h"
#include "launch/run.h"
#include "launch/template.h"

static bool output_goes_to(Arena *arena, const char *folder)
{
    struct stat output, other;
    DIR *entries =
        fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode) ? opendir(folder) : NULL;
    bool found = false;
    for (struct dirent *entry = NULL; entries && !found && (entry = readdir(entries));)
        found = stat(path_join(arena, folder, entry->d_name), &other) == 0 &&
                other.st_ino == output.st_ino && other.st_dev == output.st_dev;
    if (entries)
        closedir(entries);
    return found;
}

// Paths in a launch file are relative to it, and only the shell knows where it will lie.
static const char *path_from_output(Arena *arena, const char *path)
{
    if (isatty(STDOUT_FILENO) || output_goes_to(arena, path_folder(arena, path)))
        return path_name(path);
    char *absolute = realpath(path, NULL);
    path = arena_string(arena, absolute ? absolute : path);
    free(absolute);
    return path;
}

static void print_launch_file(Invocation *invocation, const Run *run)
{
    Text text = {.arena = invocation->arena};
    write_launch_file(&text, path_from_output(text.arena, run->workload->path),
                      run->workload->plan->keys, run->device->queue.items);
    if (invocation->json) {
        report_print_one(invocation, "launch_file", report_string(text_string(&text)));
    } else {
        fputs(text_string(&text), stdout);
    }
}

static ExitStatus init(Invocation *invocation)
{
    Diagnostics *diagnostics = invocation->diagnostics;
    const char *path = invocation_path(invocation, 0);
    if (is_launch_path(path)) {
        fail(diagnostics, NOWHERE, "%s is a launch file already; `init` takes a shader", path);
        return EXIT_UNUSABLE;
    }
    Workload *workload = invocation_load(invocation, 0);
    uint32_t of_the_compiler = diagnostics->list.count;
    Run *run = run_adopt(workload, diagnostics);
    ExitStatus status = run ? EXIT_CLEAN : EXIT_UNUSABLE;
    if (run) {
        diagnostics->list.count = of_the_compiler; // the file itself shows the defaults
        print_launch_file(invocation, run);
    }
    run_destroy(run);
    return status;
}

const Command init_command = {
    .name = "init",
    .operands = "FILE",
    .summary = "Print a launch file for a shader, to edit",
    .examples = "wavestep init blur.hlsl > blur.yaml\n"
                "wavestep init kernels.cl --entry scan --global 4096 > scan.yaml\n",
    .min_files = 1,
    .max_files = 1,
    .takes_launch_options = true,
    .run = init,
};
