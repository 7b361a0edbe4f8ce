// GLSL goes to glslang, under Vulkan's rules or, if it was written for OpenGL, relaxed ones.
#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

#include "frontend/compilers/glslang.h"
#include "frontend/compilers/sources.h"
#include "frontend/compilers/tokens.h"

// Names that give a stage away, for files that end in .glsl.
static const struct {
    const char *prefix, *stage;
} OTHER_STAGES[] = {
    {"SetMeshOutputs", "mesh"},     {"gl_Mesh", "mesh"},           {"EmitMeshTasks", "task"},
    {"gl_LaunchID", "ray tracing"}, {"rayPayload", "ray tracing"}, {"EmitVertex", "geometry"},
    {"gl_Tess", "tessellation"},    {"gl_Position", "vertex"},
};
static const char *const COMPUTE_NAMES[] = {"local_size_", "gl_GlobalInvocation",
                                            "gl_LocalInvocation", "gl_WorkGroup"};

static bool named_as(const Job *job, const char *extension)
{
    const char *path = job->request->path;
    return path_has_extension(path, extension) ||
           path_has_extension(path, arena_printf(job->arena, "%s.glsl", extension));
}

static bool infer_stage(Job *job, Stage *stage)
{
    *stage = job->request->has_stage  ? job->request->stage
             : named_as(job, ".comp") ? STAGE_COMPUTE
                                      : STAGE_PIXEL;
    if (job->request->has_stage || named_as(job, ".comp") || named_as(job, ".frag"))
        return true;
    for (size_t i = 0; i < COUNT_OF(OTHER_STAGES); i++)
        if (sources_mention(job, OTHER_STAGES[i].prefix) && !sources_mention(job, "gl_Frag"))
            return refuse_stage(job, job_place(job), OTHER_STAGES[i].stage);
    for (size_t i = 0; i < COUNT_OF(COMPUTE_NAMES); i++)
        if (sources_mention(job, COMPUTE_NAMES[i]))
            *stage = STAGE_COMPUTE;
    return true;
}

// What GLSL before 1.40, and WebGL 1, say otherwise.
static const char OLD_NAMES[] = "#define varying in\n"
                                "#define texture2D texture\n"
                                "#define texture3D texture\n"
                                "#define textureCube texture\n"
                                "#define texture2DLod textureLod\n"
                                "#define textureCubeLod textureLod\n"
                                "#define texture2DProj textureProj\n"
                                "#define gl_FragColor fragment_color\n"
                                "#define gl_FragData fragment_data\n";

// Vulkan takes GLSL from 1.40, and GLSL ES from 3.10.
static const char *newer_version(const Token *version)
{
    unsigned long number = version ? strtoul(version->start, NULL, 10) : 0;
    if (number == 300)
        return "#version 310 es\n";
    return number < 140 ? "#version 460\n" : NULL;
}

static const char *old_declarations(const Job *job)
{
    if (sources_mention(job, "gl_FragColor"))
        return arena_printf(job->arena, "%sout vec4 fragment_color;\n", OLD_NAMES);
    if (sources_mention(job, "gl_FragData"))
        return arena_printf(job->arena, "%sout vec4 fragment_data[4];\n", OLD_NAMES);
    return "";
}

// Gives the main file a version that Vulkan takes, and the extension that #include needs.
static void complete_header(Job *job)
{
    const char *text = job->module->copies.items[0], *rest = text;
    Token hash = first_token(text), directive = next_token(hash);
    const Token first[] = {hash, directive, next_token(directive)};
    bool has_version = token_is_directive(first, "version");
    const char *newer = newer_version(has_version ? first + 2 : NULL);
    if (!newer && job->module->copies.count == 1 && !sources_mention(job, "include"))
        return;
    if (has_version)
        rest = first->start + strcspn(first->start, "\n") + 1;
    job->module->copies.items[0] = arena_printf(
        job->arena, "%s#extension GL_GOOGLE_include_directive : enable\n%s#line %u\n%s",
        newer ? newer : (const char *)arena_copy(job->arena, text, (size_t)(rest - text)),
        newer && !strstr(newer, "es") ? old_declarations(job) : "",
        has_version ? first->line + 1 : 1, rest);
}

// Since SPIR-V 1.5 a broadcast's lane need only be uniform, but glslang 12 insists on a constant.
// So the two functions are declared anew, as the instructions that they are.
static void redeclare_broadcasts(Job *job)
{
    static const char *const types[] = {"float", "vec2",  "vec3",  "vec4",  "int",   "ivec2",
                                        "ivec3", "ivec4", "uint",  "uvec2", "uvec3", "uvec4",
                                        "bool",  "bvec2", "bvec3", "bvec4"};
    static const struct {
        const char *name;
        uint32_t opcode, capability;
    } functions[] = {
        {"subgroupBroadcast", SpvOpGroupNonUniformBroadcast, SpvCapabilityGroupNonUniformBallot},
        {"subgroupQuadBroadcast", SpvOpGroupNonUniformQuadBroadcast,
         SpvCapabilityGroupNonUniformQuad}};
    const char *text = job->module->copies.items[0];
    Token version = first_token(text);
    const char *rest = version.start + strcspn(version.start, "\n");
    Text all = {.arena = job->arena};
    text_printf(&all, "%.*s\n#extension GL_EXT_spirv_intrinsics : enable\n", (int)(rest - text),
                text);
    for (size_t f = 0; f < COUNT_OF(functions); f++) {
        const char *name = functions[f].name;
        for (size_t i = 0; i < COUNT_OF(types); i++) {
            const char *precision = *types[i] == 'b' ? "" : "highp ";
            text_printf(&all,
                        "spirv_instruction(capabilities = [%u], id = %u) %s%s wavestep_%s(uint, "
                        "%s%s, uint);\n",
                        functions[f].capability, functions[f].opcode, precision, types[i], name,
                        precision, types[i]);
        }
        text_printf(&all, "#define %s(value, id) wavestep_%s(%uu, value, uint(id))\n", name, name,
                    SpvScopeSubgroup);
    }
    text_printf(&all, "#line %u%s", version.line + 1, rest);
    job->module->copies.items[0] = text_string(&all);
}

bool compile_glsl(Job *job)
{
    Stage stage;
    if (!infer_stage(job, &stage))
        return false;
    if (job->listing)
        return list_entry(job, "main", stage, NULL);
    StringList command = glslang_command(job);
    complete_header(job);
    if (!command.count || !write_copies(job))
        return false;
    const char *entry = job->request->entry;
    if (entry && strcmp(entry, "main") != 0) {
        fail(job->diagnostics, job_place(job), "there is no entry point '%s'", entry);
        return add_hint(job->diagnostics, "a GLSL shader always starts at 'main'");
    }
    add_preprocessor_options(job, &command);
    ProcessResult result = glslang_run(job, command, stage);
    if (strstr(result.errors, "when using GLSL for Vulkan")) {
        ADD_ARGUMENTS(job, &command, "-R");
        result = glslang_run(job, command, stage);
    }
    if (strstr(result.errors, "'id' : argument must be compile-time constant")) {
        redeclare_broadcasts(job);
        if (!write_copies(job))
            return false;
        result = glslang_run(job, command, stage);
    }
    return glslang_finish(job, &result);
}
