// Finds the instructions that a breakpoint's line or function stands for, in every dispatch.

#include "debugger/expression/declarations.h"
#include "debugger/stops/resolved.h"

typedef struct Search {
    Session *session;
    ResolvedBreakpoint *resolved;
    uint32_t dispatch;
    const Program *program;
    const bool *is_statement;
} Search;

typedef void DispatchVisitor(const Search *search, void *result);

static void each_dispatch(Session *session, ResolvedBreakpoint *resolved, DispatchVisitor *visit,
                          void *result)
{
    const Device *device = session_device(session);
    for (uint32_t dispatch = 0; dispatch < device->queue.count; dispatch++) {
        const Program *program = device->queue.items[dispatch].program;
        arena_set_used(session->scratch, 0);
        visit(&(Search){session, resolved, dispatch, program,
                        find_statement_code(session->scratch, program)},
              result);
    }
}

// The path of the statement at `pc`, if it is in the requested file.
static const char *requested_file(const Search *search, uint32_t pc)
{
    const char *path =
        source_place(&search->program->source, search->program->code.items[pc].location).file;
    bool matches = path && ends_with_parts(path, search->resolved->breakpoint.request.file, "/");
    return matches && search->is_statement[pc] ? path : NULL;
}

static void find_nearest_line(const Search *search, void *result)
{
    Place *nearest = result;
    for (uint32_t pc = 0; pc < search->program->code.count; pc++) {
        const char *path = requested_file(search, pc);
        uint32_t line = search->program->code.items[pc].location.line;
        nearest->file = path ? path : nearest->file;
        if (path && line >= search->resolved->breakpoint.request.line && line < nearest->line)
            nearest->line = line;
    }
}

static void mark_line(const Search *search, void *result)
{
    const Place *place = result;
    for (uint32_t pc = 0; pc < search->program->code.count; pc++)
        search->resolved->code[search->dispatch][pc] =
            search->program->code.items[pc].location.line == place->line &&
            requested_file(search, pc);
}

static bool locate_line(Session *session, ResolvedBreakpoint *resolved, Diagnostics *diagnostics)
{
    BreakpointRequest *request = &resolved->breakpoint.request;
    const SourceMap *source = &session_program(session)->source;
    if (!request->file && source->files.count == 0)
        return fail(diagnostics, NOWHERE, "this program has no line information");
    request->file = request->file ? request->file : source->files.items[0].path;
    Place place = {.line = UINT32_MAX};
    each_dispatch(session, resolved, find_nearest_line, &place);
    if (!place.file)
        return fail(diagnostics, NOWHERE, "no code comes from a file named `%s`", request->file);
    if (place.line == UINT32_MAX)
        return fail(diagnostics, NOWHERE, "`%s` has no code on or after line %u", request->file,
                    request->line);
    each_dispatch(session, resolved, mark_line, &place);
    request->file = place.file;
    request->line = place.line;
    resolved->needs_line_entry = true;
    return true;
}

static void note_place(ResolvedBreakpoint *resolved, const Program *program, uint32_t pc)
{
    Place place = source_place(&program->source, program->code.items[pc].location);
    resolved->breakpoint.request.file = place.file;
    resolved->breakpoint.request.line = place.line;
}

// The first statement of each inlined copy.
static void mark_function(const Search *search, void *result)
{
    const SourceMap *source = &search->program->source;
    bool *entered = ARENA_ARRAY(search->session->scratch, bool, source->scopes.count + 1);
    for (uint32_t pc = 0; pc < search->program->code.count; pc++) {
        uint32_t scope =
            source_function_scope(source, search->program->code.items[pc].location.scope);
        if (!scope || entered[scope] || !search->is_statement[pc] ||
            !is_short_for(search->resolved->breakpoint.request.function,
                          source->scopes.items[scope].function))
            continue;
        entered[scope] = search->resolved->code[search->dispatch][pc] = *(bool *)result = true;
        note_place(search->resolved, search->program, pc);
    }
}

static bool locate_function(Session *session, ResolvedBreakpoint *resolved,
                            Diagnostics *diagnostics)
{
    bool found = false;
    each_dispatch(session, resolved, mark_function, &found);
    if (found)
        return true;
    const char *name = resolved->breakpoint.request.function;
    VEC(const char *) names = {0};
    VEC_EACH (scope, &session_program(session)->source.scopes)
        if (scope->function)
            VEC_PUSH(session->scratch, &names, scope->function);
    const char *closest = closest_word(name, names.items, names.count);
    fail(diagnostics, NOWHERE, "the program calls no function `%s`", name);
    return closest && add_hint(diagnostics, "did you mean `%s`?", closest);
}

static bool locate_instruction(Session *session, ResolvedBreakpoint *resolved,
                               Diagnostics *diagnostics)
{
    const Program *program = session_program(session);
    uint32_t pc = resolved->breakpoint.request.pc;
    if (pc >= program->code.count)
        return fail(diagnostics, NOWHERE, "there is no instruction %u: the last is %u", pc,
                    program->code.count - 1);
    resolved->code[session_run(session)->dispatch][pc] = true;
    note_place(resolved, program, pc);
    return true;
}

bool locate_breakpoint(Session *session, ResolvedBreakpoint *resolved, Diagnostics *diagnostics)
{
    const Device *device = session_device(session);
    resolved->code = ARENA_ARRAY(session->arena, bool *, device->queue.count);
    for (uint32_t dispatch = 0; dispatch < device->queue.count; dispatch++)
        resolved->code[dispatch] =
            ARENA_ARRAY(session->arena, bool, device->queue.items[dispatch].program->code.count);
    if (resolved->breakpoint.request.function)
        return locate_function(session, resolved, diagnostics);
    if (resolved->breakpoint.request.line)
        return locate_line(session, resolved, diagnostics);
    return locate_instruction(session, resolved, diagnostics);
}
