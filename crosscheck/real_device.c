#include "crosscheck/real_device.h"

#include <dlfcn.h>
#include <math.h>
#include <spirv/unified1/spirv.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/process.h"
#include "crosscheck/backend.h"

enum { STATUS_FAILED = 3, STATUS_LACKS, LISTING_SECONDS = 30, MAX_LAST_WORDS = 300 };

static const Backend *const BACKENDS[] = {
    [API_OPENCL] = &opencl_backend, [API_VULKAN] = &vulkan_backend};

typedef struct DeviceJob {
    Arena *arena;
    DeviceApi api;
    const RealDevice *device;
    Run *run;
    uint32_t repeats;
} DeviceJob;

const char *api_name(DeviceApi api)
{
    return BACKENDS[api]->name;
}

const char *real_device_id(Arena *arena, const RealDevice *device)
{
    return arena_printf(arena, "%s:%u", lower_case(arena, api_name(device->api)), device->index);
}

const char *sub_groups_name(SubGroups sub_groups)
{
    static const char *const NAMES[] = {"native", "inline PTX", "one lane"};
    return NAMES[sub_groups];
}

bool real_device_matches(Arena *arena, const RealDevice *device, const char *wanted)
{
    const char *id = real_device_id(arena, device);
    wanted = lower_case(arena, wanted);
    if (!wanted[strspn(wanted, "0123456789")])
        return strcmp(strchr(id, ':') + 1, wanted) == 0;
    // Nobody calls these two by the names that they report.
    const char *nickname = strstr(device->platform, "Portable Computing") ? "pocl"
                           : strstr(device->name, "llvmpipe")             ? "lavapipe"
                                                                          : "";
    const char *words = arena_printf(arena, "%s %s %s %s %s", id, device->name, device->platform,
                                     nickname, device->is_gpu ? "gpu" : "cpu");
    return strstr(lower_case(arena, words), wanted);
}

void child_end(Child *child, bool lacks, const char *message)
{
    fputs(message, child->reply);
    fflush(child->reply);
    _exit(lacks ? STATUS_LACKS : STATUS_FAILED);
}

void child_run_dispatch(Child *child, void (*dispatch)(void *context), void *context)
{
    double best = INFINITY;
    for (uint32_t i = 0; i < child->repeats; i++) {
        double start = wall_seconds();
        dispatch(context);
        best = fmin(best, wall_seconds() - start);
    }
    child->seconds += best;
}

void *child_open_library(Child *child, const char *const *names)
{
    for (const char *const *name = names; *name; name++) {
        void *library = dlopen(*name, RTLD_NOW | RTLD_LOCAL);
        if (library)
            return library;
    }
    child_fail(child, "%s cannot be loaded", names[0]);
}

void (*library_function(void *library, const char *name))(void)
{
    return (void (*)(void))dlsym(library, name);
}

const char *why_child_ended(Arena *arena, const ProcessResult *result)
{
    if (result->end == PROCESS_EXITED &&
        (result->code == STATUS_FAILED || result->code == STATUS_LACKS))
        return (const char *)result->output.data;
    const char *end = process_describe_end(arena, result);
    int length = (int)MIN(strcspn(result->errors, "\n"), MAX_LAST_WORDS);
    return length ? arena_printf(arena, "%s, saying: %.*s", end, length, result->errors) : end;
}

static bool list_in_child(void *context, FILE *reply)
{
    const DeviceJob *job = context;
    RealDevices devices = {0};
    BACKENDS[job->api]->list(&(Child){.arena = job->arena, .reply = reply}, &devices);
    return !devices.count ||
           fwrite(devices.items, sizeof(RealDevice), devices.count, reply) == devices.count;
}

const char *real_devices_find(Arena *arena, DeviceApi api, RealDevices *devices)
{
    ProcessResult result = process_call(arena, list_in_child,
                                        &(DeviceJob){.arena = arena, .api = api}, LISTING_SECONDS);
    size_t count = process_succeeded(&result) ? result.output.size / sizeof(RealDevice) : 0;
    for (size_t i = 0; i < count; i++) {
        RealDevice device;
        memcpy(&device, result.output.data + i * sizeof device, sizeof device);
        VEC_PUSH(arena, devices, device);
    }
    if (count)
        return NULL;
    const char *cause =
        process_succeeded(&result) ? "no driver offers one" : why_child_ended(arena, &result);
    return arena_printf(arena, "there is no %s device (%s); for one on the CPU, install %s",
                        api_name(api), cause, BACKENDS[api]->packages);
}

static bool run_in_child(void *context, FILE *reply)
{
    const DeviceJob *job = context;
    BACKENDS[job->api]->run(&(Child){job->arena, reply, 1, 0}, job->device, job->run);
    VEC_EACH (data, &job->run->data) {
        Buffer buffer = data_as_buffer(job->arena, data);
        if (data->is_output && fwrite(buffer.bytes, 1, buffer.size, reply) != buffer.size)
            return false;
    }
    return true;
}

static bool take_outputs(Run *run, Bytes reply)
{
    size_t taken = 0;
    VEC_EACH (data, &run->data) {
        Buffer buffer = data_as_buffer(run->arena, data);
        if (!data->is_output || !buffer.size)
            continue;
        if (buffer.size > reply.size - taken)
            return false;
        memcpy(buffer.bytes, reply.data + taken, buffer.size);
        taken += buffer.size;
    }
    return true;
}

DeviceOutcome real_device_run(const RealDevice *device, Run *run, uint32_t seconds,
                              const char **reason)
{
    DeviceJob job = {run->arena, device->api, device, run, 1};
    ProcessResult result = process_call(run->arena, run_in_child, &job, seconds);
    if (process_succeeded(&result) && take_outputs(run, result.output))
        return DEVICE_RAN;
    *reason = why_child_ended(run->arena, &result);
    return result.end == PROCESS_EXITED && result.code == STATUS_LACKS ? DEVICE_LACKS
                                                                       : DEVICE_FAILED;
}

static bool time_in_child(void *context, FILE *reply)
{
    const DeviceJob *job = context;
    Child child = {job->arena, reply, job->repeats, 0};
    BACKENDS[job->api]->run(&child, job->device, job->run);
    return fwrite(&child.seconds, sizeof child.seconds, 1, reply) == 1;
}

double real_device_time(const RealDevice *device, Run *run, uint32_t repeats, uint32_t seconds,
                        const char **reason)
{
    DeviceJob job = {run->arena, device->api, device, run, repeats};
    ProcessResult result = process_call(run->arena, time_in_child, &job, seconds);
    double time = NAN;
    if (process_succeeded(&result) && result.output.size == sizeof time)
        memcpy(&time, result.output.data, sizeof time);
    else
        *reason = why_child_ended(run->arena, &result);
    return time;
}

bool uses_wave_operations(const SpirvModule *module)
{
    if (module->language == LANGUAGE_OPENCL)
        VEC_EACH (copy, &module->copies)
            if (strstr(*copy, "sub_group"))
                return true;
    // Capabilities come first, in two words each.
    for (uint32_t at = 5;
         at + 1 < module->word_count && (module->words[at] & SpvOpCodeMask) == SpvOpCapability;
         at += 2) {
        uint32_t capability = module->words[at + 1];
        if ((capability >= SpvCapabilityGroupNonUniform &&
             capability <= SpvCapabilityGroupNonUniformQuad) ||
            capability == SpvCapabilitySubgroupBallotKHR ||
            capability == SpvCapabilitySubgroupVoteKHR)
            return true;
    }
    return false;
}
