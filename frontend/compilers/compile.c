#include "frontend/compilers/compile.h"

#include <string.h>

#include "frontend/compilers/editor.h"
#include "frontend/compilers/sources.h"
#include "frontend/compilers/tokens.h"

static const struct {
    const char *extension;
    Language language;
} LANGUAGES[] = {
    {".hlsl", LANGUAGE_HLSL},    {".hlsli", LANGUAGE_HLSL}, {".fx", LANGUAGE_HLSL},
    {".compute", LANGUAGE_HLSL}, {".comp", LANGUAGE_GLSL},  {".frag", LANGUAGE_GLSL},
    {".glsl", LANGUAGE_GLSL},    {".cl", LANGUAGE_OPENCL},  {".cu", LANGUAGE_CUDA},
    {".cuh", LANGUAGE_CUDA},     {".hip", LANGUAGE_CUDA},
};

static const struct {
    const char *extension, *stage;
} OTHER_STAGES[] = {
    {".vert", "vertex"},       {".geom", "geometry"},     {".tesc", "tessellation"},
    {".tese", "tessellation"}, {".mesh", "mesh"},         {".task", "task"},
    {".rgen", "ray tracing"},  {".rint", "ray tracing"},  {".rahit", "ray tracing"},
    {".rchit", "ray tracing"}, {".rmiss", "ray tracing"}, {".rcall", "ray tracing"},
};

static const struct {
    const char *extension, *language;
} OTHER_LANGUAGES[] = {
    {".metal", "Metal"},           {".wgsl", "WGSL"}, {".slang", "Slang"}, {".dxil", "DXIL"},
    {".cso", "Direct3D bytecode"},
};

static bool (*const DRIVERS[])(Job *) = {[LANGUAGE_HLSL] = compile_hlsl,
                                         [LANGUAGE_GLSL] = compile_glsl,
                                         [LANGUAGE_OPENCL] = compile_opencl,
                                         [LANGUAGE_CUDA] = compile_cuda};

static bool language_of(const char *path, Language *language)
{
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++) {
        *language = LANGUAGES[i].language;
        if (path_has_extension(path, LANGUAGES[i].extension))
            return true;
    }
    return false;
}

static const char *other_stage_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(OTHER_STAGES); i++)
        if (path_has_extension(path, OTHER_STAGES[i].extension))
            return OTHER_STAGES[i].stage;
    return NULL;
}

static const char *other_language_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(OTHER_LANGUAGES); i++)
        if (path_has_extension(path, OTHER_LANGUAGES[i].extension))
            return OTHER_LANGUAGES[i].language;
    return NULL;
}

bool is_shader_path(const char *path)
{
    Language language;
    return language_of(path, &language) || path_has_extension(path, ".spv") ||
           other_stage_of(path) || other_language_of(path);
}

bool is_cuda_path(const char *path)
{
    Language language;
    return language_of(path, &language) && language == LANGUAGE_CUDA;
}

bool entry_needs_compiler(const CompileRequest *request)
{
    if (is_cuda_path(request->path))
        return request->entry && strpbrk(request->entry, "<:") &&
               !strstr(request->entry, "<lambda>");
    return !path_has_extension(request->path, ".cl");
}

static bool refuse_file(Job *job)
{
    const char *path = job->request->path;
    if (other_stage_of(path))
        return refuse_stage(job, job_place(job), other_stage_of(path));
    if (other_language_of(path))
        fail(job->diagnostics, job_place(job), "%s is not supported", other_language_of(path));
    else
        fail(job->diagnostics, job_place(job), "cannot tell the language from this file's name");
    return add_hint(job->diagnostics, "wavestep reads HLSL (.hlsl), GLSL (.comp, .frag, .glsl), "
                                      "OpenCL C (.cl), CUDA (.cu), HIP (.hip) and SPIR-V (.spv)");
}

// The copies' text goes too: the module's files have the original, and glslang damages any that is
// not ASCII.
static void restore_paths(const Job *job, SpirvEditor *editor)
{
    EACH_NODE (node, editor) {
        if (node->op == SpvOpSource)
            node->count = MIN(node->count, 3);
        if (node->op == SpvOpSourceContinued)
            edit_remove(node);
        const char *string = node->op == SpvOpString ? node_string(node, 0) : "";
        CopyMention copy = find_copy_mention(job, string);
        if (copy.start && !*copy.end)
            edit_rewrite(editor, node, SpvOpString,
                         string_words(job->arena, job->module->files.items[copy.file].path));
    }
}

static Language declared_language(SpirvEditor *editor)
{
    enum { DXC = 14 }; // in Khronos's list of generators; with debug scopes it gives no OpSource
    if (editor->generator >> 16 == DXC)
        return LANGUAGE_HLSL;
    EACH_NODE (node, editor)
        if (node->op == SpvOpSourceExtension && !strcmp(node_string(node, 0), CUDA_SOURCE_MARK))
            return LANGUAGE_CUDA;
    EACH_NODE (node, editor) {
        if (node->op == SpvOpCapability && node->operands[0] == SpvCapabilityKernel)
            return LANGUAGE_OPENCL;
        if (node->op == SpvOpSource && node->operands[0] == SpvSourceLanguageHLSL)
            return LANGUAGE_HLSL;
    }
    return LANGUAGE_GLSL;
}

// Registers t0, s0, u0 and b0 all become binding 0, but a device needs one for each resource.
static void number_bindings(SpirvEditor *editor)
{
    uint32_t next = 0;
    EACH_NODE (node, editor) {
        if (node->op != SpvOpDecorate || node->count < 3)
            continue;
        if (node->operands[1] == SpvDecorationDescriptorSet)
            node->operands[2] = 0;
        else if (node->operands[1] == SpvDecorationBinding)
            node->operands[2] = next++;
    }
}

static void finish_module(Job *job, bool compiled)
{
    SpirvModule *module = job->module;
    SpirvEditor *editor = edit_begin(arena_create(), (Words){module->words, module->word_count});
    if (compiled)
        restore_paths(job, editor);
    else
        module->language = declared_language(editor);
    number_bindings(editor);
    Words words = edit_finish(editor);
    module->words = arena_copy(job->arena, words.items, words.count * sizeof *words.items);
    module->word_count = words.count;
    arena_destroy(editor->arena);
}

// Some projects name their HLSL files after the stage, as if they were GLSL.
static bool looks_like_hlsl(const Job *job)
{
    if (path_has_extension(job->request->path, ".glsl") || sources_mention(job, "gl_"))
        return false;
    Tokens tokens = tokenize(job->arena, job->module->files.items[0].text);
    return !token_is_directive(tokens.items, "version") && !find_token(tokens, "layout") &&
           !find_token(tokens, "vec4");
}

// A header need not compile by itself, so the compiler cannot be asked.
static bool is_header(const Job *job)
{
    static const char *const SIGNS[] = {"main",  "numthreads", "SV_",      "sv_",       "Sv_",
                                        "COLOR", "kernel",     "__kernel", "__global__"};
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        if (sources_mention(job, SIGNS[i]))
            return false;
    return true;
}

static bool compile_source(Job *job)
{
    if (!language_of(job->request->path, &job->module->language))
        return refuse_file(job);
    if (!load_sources(job) || (job->listing && is_header(job)) ||
        !temporary_create(&job->folder, job->arena, job->diagnostics))
        return false;
    if (job->module->language == LANGUAGE_GLSL && looks_like_hlsl(job))
        job->module->language = LANGUAGE_HLSL;
    bool compiled = DRIVERS[job->module->language](job);
    temporary_remove(&job->folder);
    return compiled;
}

const SpirvModule *find_source_entry_points(Arena *arena, const CompileRequest *request,
                                            EntryPoints *entry_points, Diagnostics *diagnostics)
{
    Job job = {.arena = arena,
               .request = request,
               .diagnostics = diagnostics,
               .module = ARENA_NEW(arena, SpirvModule),
               .listing = entry_points};
    job.module->entry = request->entry;
    job.module->defines = request->defines;
    job.module->flags = request->flags;
    VEC_PUSH(arena, &job.module->files, (SourceFile){.path = arena_string(arena, request->path)});
    bool is_source = !path_has_extension(request->path, ".spv");
    if (!(is_source ? compile_source(&job) : take_spirv_file(&job, request->path)))
        return NULL;
    finish_module(&job, is_source);
    return job.module;
}

const SpirvModule *compile_to_spirv(Arena *arena, const CompileRequest *request,
                                    Diagnostics *diagnostics)
{
    return find_source_entry_points(arena, request, NULL, diagnostics);
}
