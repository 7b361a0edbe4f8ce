#include "frontend/frontend.h"

#include "frontend/lower.h"
#include "frontend/spirv/entry_point.h"
#include "frontend/spirv/module/module.h"
#include "model/allow_comments.h"

// Reads whichever of these is not NULL.
typedef struct Wanted {
    EntryPoints *entry_points;
    ModuleVariables *variables;
    Program *program;
} Wanted;

// Catches the reader's longjmp.
static bool try_reading(Reader *r, Wanted wanted)
{
    if (setjmp(r->give_up))
        return false;
    index_spirv_module(r);
    if (wanted.entry_points)
        *wanted.entry_points = find_entry_points(r);
    if (wanted.variables)
        *wanted.variables = read_module_variables(r);
    if (wanted.program)
        read_entry_point(r);
    return !wanted.program || lower_function(r->arena, r->function, r->options, r->diagnostics);
}

static bool read_module(Arena *arena, const SpirvModule *module, const FrontendOptions *options,
                        Wanted wanted, Diagnostics *diagnostics)
{
    Arena *scratch = arena_create();
    Program *program = wanted.program ? wanted.program : ARENA_NEW(scratch, Program);
    program->interface.language = module->language;
    Function function = {.arena = scratch, .program = program};
    Reader reader = {.arena = arena,
                     .scratch = scratch,
                     .module = module,
                     .diagnostics = diagnostics,
                     .options = options,
                     .program = program,
                     .function = &function,
                     .builder.function = &function};
    bool sound = try_reading(&reader, wanted);
    ir_free_values(&function);
    arena_destroy(scratch);
    return sound;
}

bool list_entry_points(Arena *arena, const SpirvModule *module, EntryPoints *entry_points,
                       Diagnostics *diagnostics)
{
    return read_module(arena, module, &(FrontendOptions){0}, (Wanted){.entry_points = entry_points},
                       diagnostics);
}

bool list_module_variables(Arena *arena, const SpirvModule *module, ModuleVariables *variables,
                           Diagnostics *diagnostics)
{
    return read_module(arena, module, &(FrontendOptions){0}, (Wanted){.variables = variables},
                       diagnostics);
}

Program *build_program(Arena *arena, const SpirvModule *module, const FrontendOptions *options,
                       Diagnostics *diagnostics)
{
    Program *program = ARENA_NEW(arena, Program);
    program->wave_size = options->wave_size;
    program->helpers = options->helpers;
    if (!read_module(arena, module, options, (Wanted){.program = program}, diagnostics))
        return NULL;
    VEC_EACH (file, &program->source.files)
        check_allow_comments(file, diagnostics);
    return program;
}
