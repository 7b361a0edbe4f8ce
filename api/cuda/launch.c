// Launching a kernel: its configuration, its arguments, and what a fault does to later calls.
#include <inttypes.h>
#include <string.h>

#include "api/cuda/runtime.h"
#include "model/occupancy.h"

typedef struct Configuration {
    dim3 grid, block;
    size_t shared;
    cudaStream_t stream;
} Configuration;

typedef struct Launch {
    Runtime *runtime;
    Arena *arena;
    Kernel *kernel;
    Configuration configuration;
    void **arguments;
    const Shader *shader;
} Launch;

// An argument's expression may itself launch a kernel.
enum { MOST_NESTED = 16 };
static _Thread_local Configuration pushed[MOST_NESTED];
static _Thread_local uint32_t pushed_count;

// NOLINTBEGIN(bugprone-reserved-identifier): clang calls them by these names
int __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream)
{
    pushed[pushed_count++ % MOST_NESTED] = (Configuration){grid, block, shared, stream};
    return 0;
}

int __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, cudaStream_t *stream)
{
    const Configuration *last = &pushed[--pushed_count % MOST_NESTED];
    *grid = last->grid, *block = last->block, *shared = last->shared, *stream = last->stream;
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier)

static Kernel *kernel_at(const Runtime *runtime, const void *function)
{
    uint32_t found = hash_get(&runtime->by_host_function, (void *)&function, sizeof function);
    return found ? &runtime->kernels.items[found - 1] : NULL;
}

static cudaError_t not_a_kernel(Runtime *runtime)
{
    return misuse(runtime, cudaErrorInvalidDeviceFunction, "the function is not a __global__ one");
}

static const Shader *compile(Runtime *runtime, const Kernel *kernel, uint32_t threads,
                             FrontendOptions options)
{
    Diagnostics diagnostics = {.arena = runtime->arena};
    ShaderRequest request = kernel->module->request;
    request.source.entry = kernel->symbol;
    request.options.specializations = options.specializations;
    request.options.specialization_count = options.specialization_count;
    request.group_size = threads;
    const Shader *shader = device_compile(runtime->host->device, &request, &diagnostics);
    if (!shader)
        stop_program(runtime, &diagnostics);
    return shader;
}

static size_t dynamic_shared_limit(const Runtime *runtime, const Kernel *kernel,
                                   const Shader *shader)
{
    size_t whole = default_shared_limit(runtime->host->device->options.gpu);
    return kernel->shared_limit
               ? kernel->shared_limit
               : whole - MIN(whole, interface_bytes(&shader->program->interface, RESOURCE_LDS));
}

static uint32_t blocks_per_sm(const Runtime *runtime, const Shader *shader, uint32_t threads,
                              size_t shared)
{
    const Program *program = shader->program;
    Demand demand = {program->wave_size,
                     threads,
                     program->vgprs.count,
                     program->sgprs.count,
                     interface_bytes(&shader->program->interface, RESOURCE_LDS) + shared,
                     program->early_load_vgprs};
    Diagnostics unheard = {.arena = arena_create()};
    Occupancy occupancy = {0};
    bool fits = occupancy_of(runtime->host->device->options.gpu, demand, &occupancy, &unheard);
    arena_destroy(unheard.arena);
    return fits ? occupancy.groups_per_cu : 0;
}

static uint64_t volume(dim3 size)
{
    uint64_t product = (uint64_t)size.x * size.y;
    return __builtin_mul_overflow(product, size.z, &product) ? UINT64_MAX : product;
}

static bool fits_within(dim3 size, const int most[3])
{
    return volume(size) && size.x <= (unsigned)most[0] && size.y <= (unsigned)most[1] &&
           size.z <= (unsigned)most[2];
}

// NULL if the GPU can launch it.
static const char *problem_with_sizes(const Launch *launch)
{
    cudaDeviceProp device = device_properties(launch->runtime);
    dim3 grid = launch->configuration.grid, block = launch->configuration.block;
    const int *most = device.maxThreadsDim;
    if (!fits_within(block, most) || volume(block) > (unsigned)device.maxThreadsPerBlock)
        return arena_printf(launch->arena,
                            "its block is %u x %u x %u threads, but a block has 1 to %d in all, "
                            "and at most %d in z",
                            block.x, block.y, block.z, device.maxThreadsPerBlock, most[2]);
    most = device.maxGridSize;
    if (!fits_within(grid, most))
        return arena_printf(
            launch->arena,
            "its grid is %u x %u x %u blocks, but a grid has from 1 x 1 x 1 to %d x %d x %d",
            grid.x, grid.y, grid.z, most[0], most[1], most[2]);
    return NULL;
}

static void *pointer_argument(const Launch *launch, const Resource *resource)
{
    void *pointer = NULL;
    if (resource->kind == RESOURCE_BUFFER)
        memcpy((void *)&pointer, launch->arguments[resource->argument], sizeof pointer);
    return pointer;
}

static Memory *memory_behind(const Launch *launch, const Resource *resource)
{
    const DeviceVariable *variable = NULL;
    if (resource->kind != RESOURCE_TABLE)
        return memory_at(launch->runtime, pointer_argument(launch, resource));
    VEC_EACH (each, &launch->kernel->module->variables)
        variable = each->resource.binding == resource->binding ? each : variable;
    return variable && !resource->read_only ? variable->memory : NULL;
}

static bool is_written_by_another_name(const Launch *launch, const Resource *resource,
                                       const Memory *memory)
{
    VEC_EACH (other, &launch->shader->program->interface.resources)
        if (other->written && !resource->written && memory_behind(launch, other) == memory)
            return true;
    return false;
}

// A kernel is compiled for pointers to the starts of separate buffers, unless it is told otherwise.
static FrontendOptions describe_pointers(const Launch *launch)
{
    Arena *arena = launch->runtime->arena;
    VEC(Specialization) facts = {0};
    VEC_EACH (resource, &launch->shader->program->interface.resources) {
        const Memory *memory =
            resource->kind == RESOURCE_BUFFER ? memory_behind(launch, resource) : NULL;
        int64_t offset = memory ? offset_in(memory, pointer_argument(launch, resource)) : 0;
        if (offset)
            VEC_PUSH(arena, &facts,
                     (Specialization){arena_printf(arena, "%s" OFFSET_SUFFIX, resource->name),
                                      arena_printf(arena, "%" PRId64, offset)});
        if (memory && is_written_by_another_name(launch, resource, memory))
            VEC_PUSH(
                arena, &facts,
                (Specialization){arena_printf(arena, "%s" ALIASED_SUFFIX, resource->name), "true"});
    }
    return (FrontendOptions){.specializations = facts.items, .specialization_count = facts.count};
}

// NULL for a resource that the program brings with it.
static Buffer *buffer_for(const Launch *launch, const Resource *resource)
{
    Memory *memory = memory_behind(launch, resource);
    if (memory && memory->is_freed)
        memory->buffer->absence = describe_memory(launch->runtime, launch->runtime->arena, memory);
    if (memory || resource->argument == NO_INDEX)
        return memory ? memory->buffer : NULL;
    Buffer *buffer = ARENA_NEW(launch->arena, Buffer);
    *buffer = (Buffer){.name = resource->name, .element = resource->type};
    if (resource->kind == RESOURCE_CONSTANTS) {
        buffer->size = resource->type->size;
        buffer->bytes =
            arena_copy(launch->arena, launch->arguments[resource->argument], buffer->size);
        return buffer;
    }
    buffer->element = resource->type->element;
    buffer->absence = pointer_argument(launch, resource)
                          ? "host memory, which a kernel cannot reach"
                          : "nothing: it is null";
    return buffer;
}

static Dispatch make_dispatch(const Launch *launch)
{
    const Program *program = launch->shader->program;
    Dispatch dispatch = dispatch_of(launch->arena, program);
    dim3 grid = launch->configuration.grid, block = launch->configuration.block;
    if (volume(grid) > UINT32_MAX / volume(block)) {
        Diagnostics diagnostics = {.arena = launch->arena};
        fail(&diagnostics, NOWHERE,
             "this launch has more than %u threads, which is wavestep's limit", UINT32_MAX);
        stop_program(launch->runtime, &diagnostics);
    }
    dispatch.grid = (Grid){grid.z * block.z > 1 ? 3 : 1 + (grid.y * block.y > 1),
                           {grid.x * block.x, grid.y * block.y, grid.z * block.z},
                           .local = {block.x, block.y, block.z}};
    for (uint32_t i = 0; i < program->interface.resources.count; i++) {
        const Resource *resource = &program->interface.resources.items[i];
        Buffer *buffer = buffer_for(launch, resource);
        if (buffer)
            dispatch_bind(launch->arena, &dispatch, i, (Slot){.buffer = buffer});
        if (resource->kind == RESOURCE_LDS && !resource->size)
            dispatch.bindings[i].lds_size = launch->configuration.shared;
    }
    return dispatch;
}

// A first exercise often has one thread walk a whole array, so the default grows with the data.
static uint64_t step_limit(const Launch *launch)
{
    enum { STEPS_PER_BYTE = 4 };
    uint64_t limit = launch->runtime->host->options.simulation.max_steps;
    if (limit != DEFAULT_MAX_STEPS)
        return limit;
    uint64_t bytes = 0, threads = volume(launch->configuration.grid);
    threads *= volume(launch->configuration.block);
    VEC_EACH (resource, &launch->shader->program->interface.resources) {
        const Memory *memory = memory_behind(launch, resource);
        bytes += memory ? memory->buffer->size : 0;
    }
    return MAX(limit, STEPS_PER_BYTE * bytes / threads);
}

// As on a GPU, an access just outside its buffer goes unnoticed by the program.
static cudaError_t fault_of(const Host *host, HostResult result)
{
    if (host->last_errors & 1U << FINDING_ASSERTION)
        return cudaErrorAssert;
    if (host->last_errors & 1U << FINDING_MISALIGNED)
        return cudaErrorMisalignedAddress;
    if (result == HOST_STOPPED ||
        host->last_errors & (1U << FINDING_HANG | 1U << FINDING_STEP_LIMIT))
        return cudaErrorLaunchTimeout;
    return host->last_was_wild ? cudaErrorIllegalAddress : cudaSuccess;
}

static cudaError_t run(Launch *launch, bool together)
{
    Runtime *runtime = launch->runtime;
    const Configuration *given = &launch->configuration;
    const char *problem = problem_with_sizes(launch);
    launch->shader = compile(runtime, launch->kernel, 0, (FrontendOptions){0});
    const char *name = launch->shader->name;
    if (problem)
        return misuse(runtime, cudaErrorInvalidValue, "`%s` does not run: %s", name, problem);
    size_t limit = dynamic_shared_limit(runtime, launch->kernel, launch->shader);
    if (given->shared > limit)
        return misuse(runtime, cudaErrorInvalidValue,
                      "`%s` does not run: it asks for %zu bytes of dynamic shared memory, and may "
                      "have %zu unless cudaFuncSetAttribute allows more",
                      name, given->shared, limit);
    if (!is_stream(runtime, given->stream))
        return misuse(runtime, cudaErrorInvalidResourceHandle,
                      "`%s` does not run: its stream does not exist", name);
    uint32_t threads = volume(given->block);
    launch->shader = compile(runtime, launch->kernel, threads, describe_pointers(launch));
    uint32_t resident = together ? blocks_per_sm(runtime, launch->shader, threads, given->shared) *
                                       runtime->host->device->options.gpu->cus
                                 : 0;
    if (together && volume(given->grid) > resident)
        return misuse(runtime, cudaErrorCooperativeLaunchTooLarge,
                      "`%s` does not run: only %u of its blocks fit on the GPU at once", name,
                      resident);
    if (runtime->coming_fault)
        return end_call(runtime, cudaSuccess);
    Dispatch dispatch = make_dispatch(launch);
    CompileRequest source = launch->kernel->module->request.source;
    source.entry = launch->kernel->symbol;
    runtime->host->device->options.max_steps = step_limit(launch);
    HostResult result = host_run(runtime->host, &source, launch->shader, &dispatch);
    if (result == HOST_REFUSED) { // all but the memory for it has been checked by now
        runtime->host->is_exhausted = true;
        return end_without_memory(runtime, 0);
    }
    runtime->coming_fault = fault_of(runtime->host, result);
    return end_call(runtime, cudaSuccess);
}

static cudaError_t launch_kernel(const void *function, Configuration configuration,
                                 void **arguments, bool together)
{
    ENTER(runtime);
    Kernel *kernel = kernel_at(runtime, function);
    if (!kernel)
        return not_a_kernel(runtime);
    Launch launch = {runtime, arena_create(), kernel, configuration, arguments, NULL};
    cudaError_t error = run(&launch, together);
    arena_destroy(launch.arena);
    return error;
}

cudaError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                            size_t shared, cudaStream_t stream)
{
    return launch_kernel(kernel, (Configuration){grid, block, shared, stream}, arguments, false);
}

cudaError_t wavestep_cuda_launch_together(const void *kernel, dim3 grid, dim3 block,
                                          void **arguments, size_t shared, cudaStream_t stream)
{
    return launch_kernel(kernel, (Configuration){grid, block, shared, stream}, arguments, true);
}

cudaError_t wavestep_cuda_describe_kernel(cudaFuncAttributes *attributes, const void *kernel)
{
    ENTER(runtime);
    const Kernel *found = kernel_at(runtime, kernel);
    if (!found)
        return not_a_kernel(runtime);
    const Shader *shader = compile(runtime, found, 0, (FrontendOptions){0});
    cudaDeviceProp device = device_properties(runtime);
    *attributes = (cudaFuncAttributes){
        .sharedSizeBytes = interface_bytes(&shader->program->interface, RESOURCE_LDS),
        .localSizeBytes = interface_bytes(&shader->program->interface, RESOURCE_SCRATCH),
        .maxThreadsPerBlock = device.maxThreadsPerBlock,
        .numRegs = (int)shader->program->vgprs.count,
        .ptxVersion = 10 * device.major,
        .binaryVersion = 10 * device.major,
        .maxDynamicSharedSizeBytes = (int)dynamic_shared_limit(runtime, found, shader)};
    return end_call(runtime, cudaSuccess);
}

cudaError_t wavestep_cuda_allow_shared(const void *kernel, int bytes)
{
    ENTER(runtime);
    Kernel *found = kernel_at(runtime, kernel);
    if (!found)
        return not_a_kernel(runtime);
    const Shader *shader = compile(runtime, found, 0, (FrontendOptions){0});
    uint64_t fixed = interface_bytes(&shader->program->interface, RESOURCE_LDS);
    uint32_t most = runtime->host->device->options.gpu->lds_per_group;
    if (bytes < 0 || fixed + bytes > most)
        return misuse(runtime, cudaErrorInvalidValue,
                      "a block can have %u bytes of shared memory, not %zu + %d", most, fixed,
                      bytes);
    found->shared_limit = bytes;
    return end_call(runtime, cudaSuccess);
}

cudaError_t wavestep_cuda_blocks_per_sm(int *blocks, const void *kernel, int block_size,
                                        size_t shared)
{
    ENTER(runtime);
    const Kernel *found = kernel_at(runtime, kernel);
    if (!found)
        return not_a_kernel(runtime);
    if (block_size < 1)
        return misuse(runtime, cudaErrorInvalidValue, "a block cannot have %d threads", block_size);
    *blocks = (int)blocks_per_sm(runtime, compile(runtime, found, 0, (FrontendOptions){0}),
                                 block_size, shared);
    return end_call(runtime, cudaSuccess);
}
