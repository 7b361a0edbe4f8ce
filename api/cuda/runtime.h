// The CUDA runtime, which `wavestep exec` links into a .cu or .hip program. It stands on the Host
// (api/host/), and does each call's work before it returns. What programs see of it is declared in
// frontend/compilers/cuda/include/.
//
// A pointer's value is the one that kernels use: a buffer's identity above its offset. For managed
// and pinned memory the identity is chosen so that this is also where the host has the bytes. So
// any pointer can be stored in any memory, and the host faults on one that is the device's alone.
//
// Every call begins with ENTER, and returns through `end_call` or `misuse`.
#pragma once

#include "api/host/host.h"
#include "base/hash.h"
#include "base/recovery.h"

typedef struct dim3 {
    unsigned x, y, z;
} dim3;

#include "frontend/compilers/cuda/include/runtime_api.h"

enum { CALL_DEPTH = 12, PITCH_ALIGNMENT = 512 };

// The return addresses of a call, which give its line when that is needed.
typedef struct CallSite {
    void *frames[CALL_DEPTH];
} CallSite;

typedef struct Memory {
    uint8_t *address; // as kernels have it
    size_t size;
    cudaMemoryType type;
    Buffer *buffer;
    const char *variable; // its name, if it is one
    bool is_registered;   // the program's own memory, under cudaHostRegister
    bool is_freed;
    CallSite made, freed;
} Memory;

typedef struct DeviceVariable {
    const char *symbol;
    Resource resource;
    Memory *memory;
} DeviceVariable;

// One source file's device code.
typedef struct Module {
    ShaderRequest request; // with the compiled module
    VEC(DeviceVariable) variables;
} Module;

typedef struct Kernel {
    const Module *module;
    const char *symbol;
    size_t shared_limit; // of dynamic shared memory, once the program has set it
} Kernel;

typedef struct Runtime {
    Host *host;
    Arena *arena;
    bool is_hip;
    const char *program;       // its file
    const void *program_start; // where that is loaded
    // Of a kernel. Once the host has waited for it, every call fails with it.
    cudaError_t coming_fault, fault;
    Text printed; // by kernels, since the host last waited
    VEC(Memory *) memories;
    VEC(Memory *) registered;
    uint32_t mappings; // made so far
    uint64_t total_memory;
    VEC(const Module *) modules;
    VEC(Kernel) kernels;
    VEC(struct Handle) handles;
    VEC(Place) places;
    // Each gives a position in one of the lists above, plus one.
    HashTable by_identity, by_host_function, by_call_site;
    HashTable by_host_symbol; // gives an identity
} Runtime;

// Takes the lock.
Runtime *begin_call(void);
// As `begin_call`, for a function that returns an error, and so can say that memory has run out.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENTER(runtime)                         \
    Runtime *runtime = begin_call();           \
    if (runtime->host->is_exhausted)           \
        return end_without_memory(runtime, 0); \
    IF_MEMORY_RUNS_OUT (recovery, NULL)        \
    return end_without_memory(runtime, recovery.needed)
// NOLINTEND(bugprone-macro-parentheses)
cudaError_t end_without_memory(Runtime *runtime, double bytes);
// Gives the lock back. Returns the fault of an earlier kernel if there is one, or else `error`.
cudaError_t end_call(Runtime *runtime, cudaError_t error);
// Ends the call with an error, and warns the user at the program's line.
cudaError_t misuse(Runtime *runtime, cudaError_t error, const char *format, ...) PRINTF_LIKE(3);
// For what wavestep cannot do. The program ends, since its results would be wrong.
_Noreturn void stop_program(Runtime *runtime, Diagnostics *diagnostics);
// As the host waits for kernels, it gets what they have printed, and hears of a fault.
void wait_for_kernels(Runtime *runtime);

// `inside` is any address in the program's own file.
void note_program(Runtime *runtime, const void *inside);
CallSite current_call_site(void);
Place place_of_call(Runtime *runtime, const CallSite *site);

// NULL, with an error, if it cannot be had.
Memory *allocate_memory(Runtime *runtime, size_t size, cudaMemoryType type,
                        Diagnostics *diagnostics);
// What the pointer points into or near, freed or not; NULL for the host's own memory.
Memory *memory_at(const Runtime *runtime, const void *pointer);
Memory *memory_with_identity(const Runtime *runtime, uint32_t identity);
int64_t offset_in(const Memory *memory, const void *pointer);
// "the 400 bytes allocated at a.cu:12", or a variable's name.
const char *describe_memory(Runtime *runtime, Arena *arena, const Memory *memory);
void free_all_memory(Runtime *runtime);
void reset_variables(const Module *module);

bool is_stream(const Runtime *runtime, cudaStream_t stream);
cudaDeviceProp device_properties(const Runtime *runtime);

// Per block, until cudaFuncSetAttribute allows a kernel more.
static inline size_t default_shared_limit(const Gpu *gpu)
{
    return gpu->independent_threads ? MIN(gpu->lds_per_group, 48 << 10) : gpu->lds_per_group;
}
