// What every call goes through: the lock, the last error, and messages at the program's own line.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): dladdr
#include <dlfcn.h>
#include <execinfo.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/cuda/runtime.h"
#include "base/process.h"
#include "frontend/compilers/cuda/program.h"

enum { SYMBOLIZER_SECONDS = 20 };

static const struct {
    cudaError_t error;
    const char *name, *hip_name, *text;
} ERRORS[] = {
#define CUDA_ERROR(name, number, text) {cuda##name, "cuda" #name, "hip" #name, text},
#include "frontend/compilers/cuda/include/errors.def"
#undef CUDA_ERROR
};

// CUDA's calls have no handle to keep these in.
static Runtime the_runtime;
static _Thread_local cudaError_t last_error;

static void flush_at_exit(void)
{
    Runtime *runtime = begin_call();
    if (runtime->printed.length && !runtime->host->is_exhausted)
        host_report(runtime->host, "unflushed",
                    &(Diagnostic){.severity = SEVERITY_WARNING,
                                  .message = "the program ends without waiting for a kernel that "
                                             "prints, so on a GPU that output may be lost",
                                  .hint = "call cudaDeviceSynchronize() after the launch"});
    wait_for_kernels(runtime);
    host_unlock(runtime->host);
}

Runtime *begin_call(void)
{
    Host *host = host_lock();
    if (!host) {
        fputs("wavestep: error: this program runs only under `wavestep exec`\n", stderr);
        _exit(2);
    }
    if (!the_runtime.host) {
        the_runtime = (Runtime){host, host->arena, .printed.arena = host->arena,
                                .total_memory = host->device->bytes_left};
        host->held_output = &the_runtime.printed;
        atexit(flush_at_exit);
    }
    return &the_runtime;
}

cudaError_t end_call(Runtime *runtime, cudaError_t error)
{
    error = runtime->fault ? runtime->fault : error;
    last_error = error ? error : last_error;
    host_unlock(runtime->host);
    return error;
}

cudaError_t end_without_memory(Runtime *runtime, double bytes)
{
    host_exhaust(runtime->host, bytes);
    runtime->fault = runtime->coming_fault = cudaErrorMemoryAllocation;
    return end_call(runtime, cudaSuccess);
}

void wait_for_kernels(Runtime *runtime)
{
    if (runtime->printed.length)
        fwrite(runtime->printed.chars, 1, runtime->printed.length, stdout);
    runtime->printed.length = 0;
    runtime->fault = runtime->coming_fault;
}

cudaError_t misuse(Runtime *runtime, cudaError_t error, const char *format, ...)
{
    if (runtime->fault)
        return end_call(runtime, error);
    Arena *arena = arena_create();
    va_list arguments;
    va_start(arguments, format);
    const char *problem = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    CallSite site = current_call_site();
    Diagnostic message = {.severity = SEVERITY_WARNING,
                          .place = place_of_call(runtime, &site),
                          .message = arena_printf(arena, "%s, so the call fails with %s", problem,
                                                  cudaGetErrorName(error))};
    host_report(runtime->host,
                arena_printf(arena, "%s:%u %s", message.place.file ? message.place.file : "",
                             message.place.line, format),
                &message);
    arena_destroy(arena);
    return end_call(runtime, error);
}

void stop_program(Runtime *runtime, Diagnostics *diagnostics)
{
    CallSite site = current_call_site();
    VEC_EACH (message, &diagnostics->list)
        message->place = message->place.file ? message->place : place_of_call(runtime, &site);
    host_refuse(runtime->host, diagnostics);
    wait_for_kernels(runtime);
    fflush(NULL);
    _exit(2);
}

CallSite current_call_site(void)
{
    CallSite site = {0};
    backtrace(site.frames, CALL_DEPTH);
    return site;
}

// addr2line gives two lines for each frame: the function, and FILE:LINE. The first that is neither
// ours, nor the system's, nor the stub that clang makes for a kernel is the call.
static Place first_users_line(Runtime *runtime, char *lines)
{
    char *rest = NULL;
    for (char *function = strtok_r(lines, "\n", &rest), *file;
         function && (file = strtok_r(NULL, "\n", &rest)); function = strtok_r(NULL, "\n", &rest)) {
        char *colon = strrchr(file, ':');
        uint32_t line = colon ? (uint32_t)strtoul(colon + 1, NULL, 10) : 0;
        if (line && !strstr(function, "__device_stub__") && strstr(file, USERS_FILE_MARK)) {
            file = strstr(file, USERS_FILE_MARK) + strlen(USERS_FILE_MARK);
            return (Place){arena_copy(runtime->arena, file, colon - file), line, 0};
        }
    }
    return NOWHERE;
}

static Place look_up_call(Runtime *runtime, const CallSite *site)
{
    Arena *arena = arena_create();
    const char *command[CALL_DEPTH + 4] = {find_program(arena, "addr2line"), "-fie",
                                           runtime->program};
    uint32_t count = 3;
    for (uint32_t i = 0; i < CALL_DEPTH; i++) {
        Dl_info found;
        if (site->frames[i] && dladdr(site->frames[i], &found) &&
            found.dli_fbase == runtime->program_start)
            command[count++] =
                arena_printf(arena, "%tx", (char *)site->frames[i] - (char *)found.dli_fbase - 1);
    }
    const char *const *pipeline = command;
    Place place = NOWHERE;
    if (command[0] && count > 3)
        place = first_users_line(
            runtime, (char *)process_run(arena, &pipeline, 1, SYMBOLIZER_SECONDS).output.data);
    arena_destroy(arena);
    return place;
}

void note_program(Runtime *runtime, const void *inside)
{
    Dl_info found = {0};
    dladdr(inside, &found);
    runtime->program_start = found.dli_fbase;
    runtime->program =
        path_join(runtime->arena, executable_folder(runtime->arena), CUDA_PROGRAM_NAME);
}

Place place_of_call(Runtime *runtime, const CallSite *site)
{
    uint32_t *known = hash_at(runtime->arena, &runtime->by_call_site, site, sizeof *site);
    if (!*known) {
        VEC_PUSH(runtime->arena, &runtime->places, look_up_call(runtime, site));
        *known = runtime->places.count;
    }
    return runtime->places.items[*known - 1];
}

cudaError_t cudaPeekAtLastError(void)
{
    end_call(begin_call(), cudaSuccess);
    return last_error;
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}

const char *cudaGetErrorString(cudaError_t error)
{
    for (size_t i = 0; i < COUNT_OF(ERRORS); i++)
        if (ERRORS[i].error == error)
            return ERRORS[i].text;
    return "unrecognized error code";
}

const char *cudaGetErrorName(cudaError_t error)
{
    for (size_t i = 0; i < COUNT_OF(ERRORS); i++)
        if (ERRORS[i].error == error)
            return the_runtime.is_hip ? ERRORS[i].hip_name : ERRORS[i].name;
    return "unrecognized error code";
}
