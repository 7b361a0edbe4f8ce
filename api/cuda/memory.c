// Allocating, freeing, and finding what a pointer points into.
#include <stdlib.h>
#include <sys/mman.h>

#include "api/cuda/runtime.h"

// The identities of memory that the host can reach. Their addresses lie where neither the system
// nor a sanitizer puts anything.
enum { FIRST_MAPPED = 0x2000, MAPPED_COUNT = 0x2800 };

static uint8_t *address_of_identity(uint32_t identity)
{
    return (uint8_t *)((uintptr_t)identity << 32); // NOLINT(performance-no-int-to-ptr)
}

Memory *memory_with_identity(const Runtime *runtime, uint32_t identity)
{
    uint32_t found = hash_get(&runtime->by_identity, &identity, sizeof identity);
    return found ? runtime->memories.items[found - 1] : NULL;
}

static Memory *keep(Runtime *runtime, Buffer *buffer, cudaMemoryType type)
{
    Memory *memory = ARENA_NEW(runtime->arena, Memory);
    *memory = (Memory){address_of_identity(buffer->identity), buffer->size, type, buffer,
                       .made = current_call_site()};
    VEC_PUSH(runtime->arena, &runtime->memories, memory);
    *hash_at(runtime->arena, &runtime->by_identity, &buffer->identity, sizeof buffer->identity) =
        runtime->memories.count;
    return memory;
}

static const char *next_name(Runtime *runtime)
{
    return arena_printf(runtime->arena, "allocation %u", runtime->memories.count + 1);
}

// An identity is used again as late as possible, so that a use after free is still known as one.
static Buffer *map_buffer(Runtime *runtime, size_t size, Diagnostics *diagnostics)
{
    for (uint32_t tries = 0; tries < MAPPED_COUNT; tries++) {
        uint32_t identity = FIRST_MAPPED + runtime->mappings++ % MAPPED_COUNT;
        Memory *before = memory_with_identity(runtime, identity);
        if (before && !before->is_freed)
            continue;
        if (before)
            before->buffer->identity = 0;
        void *wanted = address_of_identity(identity);
        void *got =
            mmap(wanted, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (got == wanted)
            return device_borrow(runtime->host->device, next_name(runtime), got, size, identity);
        if (got != MAP_FAILED)
            munmap(got, size + 1);
    }
    fail(diagnostics, NOWHERE,
         "no more managed or pinned memory can be had; wavestep holds up to %d allocations of it "
         "at a time",
         MAPPED_COUNT);
    return NULL;
}

Memory *allocate_memory(Runtime *runtime, size_t size, cudaMemoryType type,
                        Diagnostics *diagnostics)
{
    if (size > MAX_BUFFER_SIZE) {
        fail(diagnostics, NOWHERE,
             "this allocates %zu MiB, and wavestep's limit for one allocation is %u MiB",
             size >> 20, MAX_BUFFER_SIZE >> 20);
        return NULL;
    }
    Buffer *buffer = type == cudaMemoryTypeDevice
                         ? host_allocate(runtime->host, next_name(runtime), size, diagnostics)
                         : map_buffer(runtime, size, diagnostics);
    return buffer ? keep(runtime, buffer, type) : NULL;
}

static Memory *registered_around(const Runtime *runtime, const void *pointer, size_t size)
{
    VEC_EACH (each, &runtime->registered) {
        uintptr_t start = (uintptr_t)(*each)->buffer->bytes;
        if (!(*each)->is_freed && (uintptr_t)pointer + size > start &&
            (uintptr_t)pointer < start + (*each)->size)
            return *each;
    }
    return NULL;
}

Memory *memory_at(const Runtime *runtime, const void *pointer)
{
    Memory *memory = memory_with_identity(runtime, ((uintptr_t)pointer + (1U << 31)) >> 32);
    return memory ? memory : registered_around(runtime, pointer, 1);
}

int64_t offset_in(const Memory *memory, const void *pointer)
{
    uintptr_t on_host = (uintptr_t)pointer - (uintptr_t)memory->buffer->bytes;
    return memory->is_registered && on_host < memory->size ? (int64_t)on_host
                                                           : (int32_t)(uintptr_t)pointer;
}

static const char *at_call(Runtime *runtime, Arena *arena, const CallSite *site)
{
    Place place = place_of_call(runtime, site);
    return place.file ? arena_printf(arena, " at %s:%u", place.file, place.line) : "";
}

const char *describe_memory(Runtime *runtime, Arena *arena, const Memory *memory)
{
    if (memory->variable)
        return arena_printf(arena, "the %zu bytes of `%s`", memory->size, memory->variable);
    return arena_printf(arena, "the %zu bytes allocated%s%s%s", memory->size,
                        at_call(runtime, arena, &memory->made),
                        memory->is_freed ? " and freed" : "",
                        memory->is_freed ? at_call(runtime, arena, &memory->freed) : "");
}

static void release(Runtime *runtime, Memory *memory)
{
    if (memory->buffer->bytes == memory->address)
        munmap(memory->address, memory->size + 1);
    device_free(runtime->host->device, memory->buffer);
    memory->is_freed = true;
    memory->freed = current_call_site();
}

void free_all_memory(Runtime *runtime)
{
    VEC_EACH (memory, &runtime->memories)
        if (!(*memory)->is_freed && !(*memory)->variable)
            release(runtime, *memory);
}

cudaError_t wavestep_cuda_allocate(void **pointer, size_t size, cudaMemoryType type)
{
    ENTER(runtime);
    if (!pointer)
        return misuse(runtime, cudaErrorInvalidValue, "there is no place for the new pointer");
    *pointer = NULL;
    if (size > runtime->host->device->bytes_left)
        return misuse(runtime, cudaErrorMemoryAllocation,
                      "this asks for %zu MiB, and the device has %zu left", size >> 20,
                      (size_t)runtime->host->device->bytes_left >> 20);
    Diagnostics diagnostics = {.arena = runtime->arena};
    const Memory *memory = size ? allocate_memory(runtime, size, type, &diagnostics) : NULL;
    if (size > MAX_BUFFER_SIZE)
        stop_program(runtime, &diagnostics);
    host_refuse(runtime->host, &diagnostics);
    *pointer = memory ? memory->address : NULL;
    return end_call(runtime, size && !memory ? cudaErrorMemoryAllocation : cudaSuccess);
}

static cudaError_t free_memory(void *pointer, bool is_pinned)
{
    ENTER(runtime);
    wait_for_kernels(runtime);
    Memory *memory = memory_at(runtime, pointer);
    if (!pointer)
        return end_call(runtime, cudaSuccess);
    if (!memory || memory->variable || memory->is_registered)
        return misuse(runtime, cudaErrorInvalidValue,
                      "this frees a pointer that CUDA did not allocate");
    const char *problem = memory->is_freed             ? "this frees, for a second time,"
                          : pointer != memory->address ? "this frees a pointer into the middle of"
                          : is_pinned == (memory->type == cudaMemoryTypeHost) ? NULL
                          : is_pinned ? "cudaFree, not cudaFreeHost, must free"
                                      : "cudaFreeHost, not cudaFree, must free";
    if (problem)
        return misuse(runtime, cudaErrorInvalidValue, "%s %s", problem,
                      describe_memory(runtime, runtime->arena, memory));
    release(runtime, memory);
    return end_call(runtime, cudaSuccess);
}

cudaError_t cudaFree(void *pointer)
{
    return free_memory(pointer, false);
}

cudaError_t cudaFreeHost(void *pointer)
{
    return free_memory(pointer, true);
}

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags)
{
    (void)flags;
    ENTER(runtime);
    if (!pointer || !size || size > MAX_BUFFER_SIZE)
        return misuse(runtime, cudaErrorInvalidValue, "%zu bytes at %p cannot be registered", size,
                      pointer);
    if (memory_at(runtime, pointer) || registered_around(runtime, pointer, size))
        return misuse(runtime, cudaErrorHostMemoryAlreadyRegistered,
                      "CUDA already knows this memory");
    Memory *memory =
        keep(runtime, device_borrow(runtime->host->device, next_name(runtime), pointer, size, 0),
             cudaMemoryTypeHost);
    memory->is_registered = true;
    VEC_PUSH(runtime->arena, &runtime->registered, memory);
    return end_call(runtime, cudaSuccess);
}

cudaError_t cudaHostUnregister(void *pointer)
{
    ENTER(runtime);
    Memory *memory = registered_around(runtime, pointer, 1);
    if (!memory)
        return misuse(runtime, cudaErrorHostMemoryNotRegistered, "this memory is not registered");
    release(runtime, memory);
    return end_call(runtime, cudaSuccess);
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer)
{
    ENTER(runtime);
    const Memory *memory = memory_at(runtime, pointer);
    *attributes = (cudaPointerAttributes){.hostPointer = (void *)pointer};
    int64_t offset = memory ? offset_in(memory, pointer) : 0;
    if (memory && !memory->is_freed)
        *attributes = (cudaPointerAttributes){
            memory->type, 0, memory->address + offset,
            memory->type == cudaMemoryTypeDevice ? NULL : memory->buffer->bytes + offset};
    return end_call(runtime, cudaSuccess);
}
