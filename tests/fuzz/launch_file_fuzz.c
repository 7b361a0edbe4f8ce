// Launch files, bound to shaders that have every kind of resource. The input's own `program` and
// `compiler` are never run, and without a slash it can name no file outside the current folder.
#include <string.h>

#include "launch/binding/bind.h"
#include "launch/verdict.h"
#include "tests/fuzz/harness.h"

static const char compute[] =
    "struct S { float3 p; uint n; };\n"
    "kernel void k(global float *input, global struct S *lights, local int *scratch, float scale,\n"
    "              read_only image2d_t image, sampler_t smooth) {}\n";

static const char pixel[] =
    "#version 450\n"
    "layout(binding = 0) uniform Camera { mat3 view; float weights[3]; vec2 scale; };\n"
    "layout(binding = 1) buffer Block { uint count; vec3 result[]; };\n"
    "layout(binding = 2) uniform sampler2D textures[2];\n"
    "layout(binding = 3) uniform samplerCube sky;\n"
    "layout(binding = 4, r32ui) uniform uimage3D image;\n"
    "layout(location = 0) in vec2 uv;\n"
    "layout(location = 1) flat in int layer;\n"
    "layout(location = 0) out vec4 color;\n"
    "void main() { color = texture(textures[layer], uv); }\n";

static void try_plan(Arena *arena, const Plan *plan, const Workload *fixture,
                     Diagnostics *diagnostics)
{
    const Program **programs = ARENA_ARRAY(arena, const Program *, plan->dispatches.count);
    for (uint32_t dispatch = 0; dispatch < plan->dispatches.count; dispatch++)
        programs[dispatch] = fixture->dispatches.items[0].program;
    Workload workload = *fixture;
    workload.plan = plan;
    workload.simulation.fast = true;
    Device *device = device_create(&workload.simulation);
    DataSet set = {0};
    if (read_lesson(arena, plan, programs, &workload.lesson, diagnostics) &&
        bind_plan(device, plan, programs, &set, diagnostics))
        run_verdict(&(Run){arena, &workload, device, set.data, set.aliases, .has_defaults = false},
                    &(Verdict){0}, diagnostics);
    device_destroy(device);
}

void fuzz(Bytes input, Arena *arena, Diagnostics *diagnostics)
{
    static const Workload *fixtures[2];
    if (!fixtures[0]) {
        fixtures[0] = fuzz_fixture("fixture.cl", compute);
        fixtures[1] = fuzz_fixture("fixture.frag", pixel);
    }
    if (memchr(input.data, '/', input.size) || memchr(input.data, '\\', input.size))
        return;
    fuzz_write("input.yaml", input.data, input.size);
    const Plan *plan = plan_read(arena, "input.yaml", &(Settings){0}, diagnostics);
    if (!plan)
        return;
    try_plan(arena, plan, fixtures[node_get(plan->keys, "global") == NULL], diagnostics);
    plan_reference(arena, plan, NULL, diagnostics);
}
