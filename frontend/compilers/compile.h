// From a file to SPIR-V, by way of a real compiler in a child process: glslang for GLSL, dxc or
// glslang for HLSL, clang and llvm-spirv for OpenCL C. The result is unoptimised, carries line
// information, and means what its source language says: HLSL's meanings are spelled out in plain
// SPIR-V (see hlsl/corrections.h), so that neither our reader nor a Vulkan device needs to know.
#pragma once

#include "base/confinement.h"
#include "isa/program.h"

typedef struct EntryPoint {
    const char *name;
    Stage stage;
    const char *unsupported_stage; // such as "vertex"; NULL for the compute and pixel stages
} EntryPoint;

typedef VEC(EntryPoint) EntryPoints;

typedef VEC(SourceFile) SourceFiles;

// Only `path` is required.
typedef struct CompileRequest {
    const char *path;  // .hlsl, .comp, .frag, .glsl, .cl, .cu, .hip or .spv, in any letter case
    const char *entry; // NULL to infer it
    bool has_stage;    // false to infer it
    Stage stage;
    StringList defines; // "NAME" or "NAME=VALUE"
    StringList include_folders;
    const char *compiler;           // a program's name or path; NULL to find one
    StringList flags;               // passed on to the compiler as they are
    uint32_t seconds;               // that a compiler may take; 0 for the default
    const Confinement *confinement; // of the files that may be included; or NULL
    SourceFiles texts;        // files that are given, and stand before any of the same path on disk
    const SourceFile *edited; // stands in for the file of that path; or NULL
} CompileRequest;

typedef struct SpirvModule {
    // In host byte order. The header and every instruction's length are sound; nothing else about
    // a .spv file has been checked. Each resource has a binding of its own, in set 0.
    const uint32_t *words;
    uint32_t word_count;
    Language language;
    // The entry point that was asked for or inferred. NULL leaves the choice among the module's
    // entry points to its reader, as with the kernels of an OpenCL file.
    const char *entry;
    // The main file first. The module's OpStrings name them by exactly these paths. Functions that
    // we supply have no lines and no debug information: their code belongs to the caller's line.
    // For a .spv file this is that file alone, without text.
    VEC(SourceFile) files;
    StringList copies;         // of the files, as the compiler got them (see sources.h)
    StringList defines, flags; // the request's
    const char *compiler;      // such as "glslang" or "clang-15"; NULL for a .spv file
    const char *compiler_path;
    uint32_t opencl_version; // of the language, as it was compiled: 120 or 200
    // The sizes that HLSL's [WaveSize] allows and prefers; 0 where it says nothing.
    uint32_t min_wave_size, max_wave_size, preferred_wave_size;
    bool waves_include_helpers; // HLSL's [WaveOpsIncludeHelperLanes]
} SpirvModule;

// Whether the name ends as a shader's does, counting the kinds that we refuse by name.
bool is_shader_path(const char *path);
// CUDA or HIP.
bool is_cuda_path(const char *path);
// False where one module holds every kernel of the file.
bool entry_needs_compiler(const CompileRequest *request);
// NULL after recording why not. The compiler's warnings are recorded too.
const SpirvModule *compile_to_spirv(Arena *arena, const CompileRequest *request,
                                    Diagnostics *diagnostics);
// Goes only as far as it must to learn the entry points. It adds those that the source shows, which
// for a header is none, and returns NULL; or it returns a module to ask; or it records an error.
const SpirvModule *find_source_entry_points(Arena *arena, const CompileRequest *request,
                                            EntryPoints *entry_points, Diagnostics *diagnostics);
// Asks the compiler, and gives "glslang 12.0.0" or the like; NULL for a .spv file.
const char *compiler_version(Arena *arena, const SpirvModule *module);
// The defines and all the files as one text, for a device's own compiler; NULL if that is too long.
const char *single_source(Arena *arena, const SpirvModule *module);

#define NEEDS_DXC                                                                           \
    "needs dxc, on PATH or named with --compiler. dxc comes with the Vulkan SDK, and from " \
    "github.com/microsoft/DirectXShaderCompiler/releases"
