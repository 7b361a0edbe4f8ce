// What ten times a shader's length costs, from source to checked result, in CPU time and less the
// external compiler's.
#include <math.h>
#include <string.h>

#include "base/temporary.h"
#include "base/text.h"
#include "bench/support/kernels.h"
#include "bench/support/measure.h"

enum { SHORT_SHADER = 1000, MOST_RATIO = 12, ROUNDS = 5 };

// `shared` holds the declarations and `start` begins the entry point, which gets the name `id`.
typedef struct Generator {
    const char *file, *shared, *start;
} Generator;

typedef enum Growth { IN_BRANCHES, IN_VARIABLES, IN_FUNCTIONS, GROWTH_COUNT } Growth;

typedef struct LongShader {
    const Generator *generator;
    Growth growth;
    uint32_t statements;
} LongShader;

static const char *const GROWTH_NAMES[] = {"a branch in each", "a variable in each",
                                           "structs and functions"};

static const Generator generators[] = {
    {"long.cl", "#define TAG struct\n",
     "__kernel void run(__global const float *data, __global float *result)\n{\n"
     "    uint id = get_global_id(0);\n"},
    {"long.comp",
     "#version 450\n#define TAG\nlayout(local_size_x = 256) in;\n"
     "readonly buffer A { float data[]; };\nbuffer B { float result[]; };\n",
     "void main()\n{\n    uint id = gl_GlobalInvocationID.x;\n"},
    {"long.hlsl", "#define TAG\nStructuredBuffer<float> data;\nRWStructuredBuffer<float> result;\n",
     "[numthreads(256, 1, 1)]\nvoid main(uint id : SV_DispatchThreadID)\n{\n"},
};

// As in an engine's headers, the same few names are declared again and again.
static void write_function(Text *text, uint32_t i)
{
    text_printf(text,
                "struct S%u { float v; int n; };\nfloat f%u(float x)\n{\n    TAG S%u s;\n"
                "    s.n = %u;\n    s.n += 1;\n    s.v = max(x, 0.%u1f);\n"
                "    return s.v * 0.5f + float_of(s.n << 1);\n}\n",
                i, i, i, i, i);
}

static const char *write_source(Arena *arena, const LongShader *shader)
{
    enum { FUNCTION_STATEMENTS = 5 };
    bool has_functions = shader->growth == IN_FUNCTIONS;
    uint32_t count = shader->statements / (has_functions ? FUNCTION_STATEMENTS : 1);
    Text text = {.arena = arena};
    text_printf(&text, "%sfloat float_of(int n) { return n; }\n", shader->generator->shared);
    for (uint32_t i = 0; has_functions && i < count; i++)
        write_function(&text, i);
    text_printf(&text, "%s    float x0 = data[id];\n", shader->generator->start);
    for (uint32_t i = 0; i < count; i++) {
        if (shader->growth == IN_VARIABLES)
            text_printf(&text, "    float x%u = x%u", i + 1, i);
        else if (has_functions)
            text_printf(&text, "    x0 = f%u(x0)", i);
        else
            text_printf(&text, "    if (x0 > 0.%u1f) x0 = x0", i % 7);
        text_printf(&text, " * 0.7f + data[id + %u] * 0.4f;\n", i);
    }
    text_printf(&text, "    result[id] = x%u;\n}\n", shader->growth == IN_VARIABLES ? count : 0);
    return text_string(&text);
}

static double seconds_for(const void *context)
{
    const LongShader *shader = context;
    Arena *arena = arena_create();
    Diagnostics diagnostics = {.arena = arena};
    const char *source = write_source(arena, shader);
    TemporaryFolder folder;
    if (!temporary_create(&folder, arena, &diagnostics))
        return NAN;
    const char *path = path_join(arena, folder.path, shader->generator->file);
    Settings settings = settings_with(arena, NULL, "global", "1024");
    file_write(path, source, strlen(source), &diagnostics);
    double start = own_cpu_seconds();
    Workload *workload = load_or_exit(path, &settings);
    temporary_remove(&folder);
    simulate_or_exit(create_or_exit(workload));
    return own_cpu_seconds() - start;
}

// A round has ten short runs and a long one, so that other work on the machine weighs on both
// alike.
static double median_ratio(LongShader shader)
{
    LongShader longer = {shader.generator, shader.growth, 10 * shader.statements};
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double shorter = 0;
        for (int i = 0; i < 10; i++)
            shorter += measure_apart(seconds_for, &shader) / 10;
        ratios[round] = measure_apart(seconds_for, &longer) / shorter;
    }
    sort_figures(ratios, ROUNDS);
    return ratios[ROUNDS / 2];
}

// An argument such as "long.hlsl" picks one language.
int main(int argc, char **argv)
{
    bool is_linear = true;
    printf("%d statements against %d\n", 10 * SHORT_SHADER, SHORT_SHADER);
    for (size_t i = 0; i < GROWTH_COUNT * COUNT_OF(generators); i++) {
        LongShader shader = {&generators[i / GROWTH_COUNT], i % GROWTH_COUNT, SHORT_SHADER};
        if (argc > 1 && strcmp(argv[1], shader.generator->file) != 0)
            continue;
        double ratio = median_ratio(shader);
        printf("%-10s %-24s %4.1f times the time\n", shader.generator->file,
               GROWTH_NAMES[shader.growth], ratio);
        is_linear &= ratio <= MOST_RATIO;
    }
    return !is_linear;
}
