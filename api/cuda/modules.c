// What clang's start-up code registers, before main: each source file, its kernels and its
// variables.
#include <string.h>

#include "api/cuda/runtime.h"
#include "frontend/frontend.h"

// clang's wrapper around what it takes for the device's binary. Ours is the source's path.
typedef struct FatBinary {
    uint32_t magic, version;
    const char *path;
} FatBinary;

// An initial pointer counts the module's variables from 1, and must name a buffer.
static void relocate(const Module *module, const Type *type, uint8_t *bytes)
{
    uint32_t number = 0;
    if (type->kind == TYPE_POINTER)
        memcpy(&number, bytes + sizeof number, sizeof number);
    if (number && number <= module->variables.count)
        memcpy(bytes + sizeof number, &module->variables.items[number - 1].memory->buffer->identity,
               sizeof number);
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++)
        relocate(module, type->members[i].type, bytes + type->members[i].offset);
    for (uint32_t i = 0;
         type->kind == TYPE_ARRAY && !type_is_scalar(type->element) && i < type->count; i++)
        relocate(module, type->element, bytes + (size_t)i * type->stride);
}

void reset_variables(const Module *module)
{
    VEC_EACH (variable, &module->variables) {
        Buffer *buffer = variable->memory->buffer;
        memcpy(buffer->bytes, variable->resource.initial, variable->resource.size);
        buffer_mark_set(buffer, 0, variable->resource.size);
        relocate(module, variable->resource.type, buffer->bytes);
    }
}

static void place_variable(Runtime *runtime, DeviceVariable *variable, cudaMemoryType type)
{
    Diagnostics diagnostics = {.arena = runtime->arena};
    variable->memory = allocate_memory(runtime, variable->resource.size, type, &diagnostics);
    if (!variable->memory)
        stop_program(runtime, &diagnostics);
    variable->memory->variable = variable->memory->buffer->name = variable->resource.name;
}

// NULL for one that the device's code does not have, such as threadIdx.
static DeviceVariable *variable_named(const Module *module, const char *symbol)
{
    VEC_EACH (variable, &module->variables)
        if (strcmp(variable->symbol, symbol) == 0)
            return variable;
    return NULL;
}

static void name_by_address(Runtime *runtime, const void *address, const Memory *memory)
{
    *hash_at(runtime->arena, &runtime->by_host_symbol, (void *)&address, sizeof address) =
        memory->buffer->identity;
}

// NOLINTBEGIN(bugprone-reserved-identifier): clang calls them by these names

Module *__hipRegisterFatBinary(const FatBinary *binary)
{
    Runtime *runtime = begin_call();
    note_program(runtime, binary);
    Diagnostics diagnostics = {.arena = runtime->arena};
    Module *module = ARENA_NEW(runtime->arena, Module);
    module->request = host_request(runtime->host, runtime->arena, binary->path);
    const SpirvModule *code =
        compile_to_spirv(runtime->arena, &module->request.source, &diagnostics);
    ModuleVariables variables = {0};
    if (!code || !list_module_variables(runtime->arena, code, &variables, &diagnostics))
        stop_program(runtime, &diagnostics);
    host_refuse(runtime->host, &diagnostics);
    module->request.module = code;
    if (!runtime->host->options.has_wave_size)
        module->request.options.wave_size = 0;
    runtime->is_hip = code->max_wave_size > 32;
    VEC_EACH (each, &variables) {
        VEC_PUSH(runtime->arena, &module->variables,
                 (DeviceVariable){each->symbol, each->resource, NULL});
        place_variable(runtime, &VEC_LAST(&module->variables), cudaMemoryTypeDevice);
    }
    reset_variables(module);
    VEC_PUSH(runtime->arena, &runtime->modules, module);
    end_call(runtime, cudaSuccess);
    return module;
}

void __hipUnregisterFatBinary(const Module *module)
{
    (void)module;
}

// clang passes more arguments to these three, which say nothing new.
void __hipRegisterFunction(const Module *module, const void *host_function, const char *symbol)
{
    Runtime *runtime = begin_call();
    VEC_PUSH(runtime->arena, &runtime->kernels, (Kernel){module, symbol, 0});
    *hash_at(runtime->arena, &runtime->by_host_function, (void *)&host_function,
             sizeof host_function) = runtime->kernels.count;
    end_call(runtime, cudaSuccess);
}

void __hipRegisterVar(const Module *module, const void *shadow, const char *symbol)
{
    Runtime *runtime = begin_call();
    const DeviceVariable *variable = variable_named(module, symbol);
    if (variable)
        name_by_address(runtime, shadow, variable->memory);
    end_call(runtime, cudaSuccess);
}

void __hipRegisterManagedVar(const Module *module, void **pointer, void *initial,
                             const char *symbol)
{
    Runtime *runtime = begin_call();
    DeviceVariable *variable = variable_named(module, symbol);
    *pointer = initial;
    if (variable) {
        place_variable(runtime, variable, cudaMemoryTypeManaged);
        reset_variables(module);
        *pointer = variable->memory->address;
        name_by_address(runtime, *pointer, variable->memory);
    }
    end_call(runtime, cudaSuccess);
}

// NOLINTEND(bugprone-reserved-identifier)

cudaError_t wavestep_cuda_symbol(const void *symbol, void **address, size_t *size)
{
    ENTER(runtime);
    const Memory *memory = memory_with_identity(
        runtime, hash_get(&runtime->by_host_symbol, (void *)&symbol, sizeof symbol));
    if (!memory)
        return misuse(runtime, cudaErrorInvalidSymbol,
                      "the symbol is no __device__ or __constant__ variable (pass the variable "
                      "itself, without & or quotes)");
    *address = memory->address;
    *size = memory->size;
    return end_call(runtime, cudaSuccess);
}
