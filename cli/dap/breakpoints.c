// Each of the protocol's requests replaces a whole group of breakpoints.
#include "debugger/breakpoints.h"

#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/dap/adapter.h"

// The client's path for a file, as the program spells it.
static const char *program_path(const Adapter *adapter, const char *path)
{
    VEC_EACH (dispatch, &adapter->run->workload->dispatches)
        VEC_EACH (file, &dispatch->program->source.files)
            if (is_same_file(file->path, path))
                return file->path;
    return path;
}

static const char *nonempty_at(const json_t *object, const char *key)
{
    const char *text = string_at(object, key);
    return text && *text ? text : NULL;
}

// "5" and ">= 5" stop from the fifth hit on, and "> 5" from the sixth.
static bool parse_hits(const char *text, uint64_t *ignored, Diagnostics *diagnostics)
{
    const char *at = text + strspn(text, " ");
    bool beyond = at[0] == '>' && at[1] != '=';
    at += *at == '>' ? 2 - beyond : 0;
    at += strspn(at, " ");
    size_t digits = strspn(at, "0123456789");
    if (digits == 0 || at[digits + strspn(at + digits, " ")])
        return fail(diagnostics, NOWHERE, "a hit count is N, >= N or > N, not `%s`", text);
    uint64_t count = strtoull(at, NULL, 10);
    *ignored = beyond || count == 0 ? count : count - 1;
    return true;
}

static bool read_place(const Adapter *adapter, const RequestedBreakpoint *requested,
                       BreakpointRequest *request, Diagnostics *diagnostics)
{
    const char *address = string_at(requested->request, "instructionReference");
    request->watch = string_at(requested->request, "dataId");
    request->function = string_at(requested->request, "name");
    if (request->watch || request->function)
        return true;
    int64_t pc = 0;
    if (address) {
        bool known =
            parse_instruction_address(address, integer_at(requested->request, "offset"), &pc);
        request->pc = (uint32_t)pc;
        return (known && pc == request->pc) ||
               fail(diagnostics, NOWHERE, "there is no such instruction");
    }
    json_int_t line = integer_at(requested->request, "line") - adapter->line_shift;
    request->file = program_path(adapter, requested->group);
    request->line = (uint32_t)line;
    return line > 0 || fail(diagnostics, NOWHERE, "there is no such line");
}

static const Breakpoint *grant(Adapter *adapter, const RequestedBreakpoint *requested,
                               Diagnostics *diagnostics)
{
    BreakpointRequest request = {.condition = nonempty_at(requested->request, "condition")};
    const char *hits = nonempty_at(requested->request, "hitCondition");
    if (!adapter->session) {
        fail(diagnostics, NOWHERE, "no program has been launched yet");
        return NULL;
    }
    bool understood = read_place(adapter, requested, &request, diagnostics) &&
                      (!hits || parse_hits(hits, &request.ignore_count, diagnostics));
    return understood ? session_add_breakpoint(adapter->session, &request, diagnostics) : NULL;
}

// Returns the protocol's Breakpoint.
static json_t *try_breakpoint(Adapter *adapter, RequestedBreakpoint *requested)
{
    Diagnostics diagnostics = {.arena = request_arena(adapter)};
    const Breakpoint *granted = grant(adapter, requested, &diagnostics);
    requested->number = granted ? granted->number : 0;
    json_t *result = json_pack("{s:i, s:b}", "id", (int)requested->id, "verified", granted != NULL);
    if (granted && granted->request.line)
        adapter_locate(adapter, result, "source",
                       (Place){granted->request.file, granted->request.line, 0});
    if (granted)
        return result;
    json_object_set_new(result, "message", report_string(diagnostics_text(&diagnostics)));
    json_object_set_new(result, "reason", json_string(adapter->session ? "failed" : "pending"));
    return result;
}

void adapter_set_breakpoints(Adapter *adapter)
{
    VEC_EACH (requested, &adapter->requested_breakpoints)
        adapter_event(adapter, "breakpoint",
                      json_pack("{s:s, s:o}", "reason", "changed", "breakpoint",
                                try_breakpoint(adapter, requested)));
}

static void drop_group(Adapter *adapter, const char *group)
{
    uint32_t kept = 0;
    VEC_EACH (requested, &adapter->requested_breakpoints) {
        if (strcmp(requested->group, group) != 0) {
            adapter->requested_breakpoints.items[kept++] = *requested;
            continue;
        }
        if (requested->number)
            session_delete_breakpoint(adapter->session, requested->number);
        json_decref(requested->request);
    }
    adapter->requested_breakpoints.count = kept;
}

static bool replace_group(Adapter *adapter, const char *group, json_t *arguments, json_t *body)
{
    drop_group(adapter, group);
    group = arena_string(adapter->arena, group);
    json_t *requests = json_object_get(arguments, "breakpoints"), *results = json_array();
    for (size_t i = 0; i < json_array_size(requests); i++) {
        VEC_PUSH(adapter->arena, &adapter->requested_breakpoints,
                 (RequestedBreakpoint){++adapter->last_breakpoint_id, group,
                                       json_incref(json_array_get(requests, i)), 0});
        json_array_append_new(results,
                              try_breakpoint(adapter, &VEC_LAST(&adapter->requested_breakpoints)));
    }
    return json_object_set_new(body, "breakpoints", results) == 0;
}

static bool set_on_lines(Adapter *adapter, json_t *arguments, json_t *body)
{
    const char *path = string_at(json_object_get(arguments, "source"), "path");
    return path ? replace_group(adapter, path, arguments, body)
                : fail(adapter->diagnostics, NOWHERE, "the source has no path");
}

static bool set_on_functions(Adapter *adapter, json_t *arguments, json_t *body)
{
    return replace_group(adapter, "<functions>", arguments, body);
}

static bool set_on_instructions(Adapter *adapter, json_t *arguments, json_t *body)
{
    return replace_group(adapter, "<instructions>", arguments, body);
}

static bool set_on_data(Adapter *adapter, json_t *arguments, json_t *body)
{
    return replace_group(adapter, "<data>", arguments, body);
}

static bool set_on_findings(Adapter *adapter, json_t *arguments, json_t *body)
{
    (void)body;
    adapter->stop_at_warnings = json_array_size(json_object_get(arguments, "filters")) > 0;
    return true;
}

const Request breakpoint_requests[] = {
    {"setBreakpoints", set_on_lines, NEEDS_NOTHING},
    {"setFunctionBreakpoints", set_on_functions, NEEDS_NOTHING},
    {"setInstructionBreakpoints", set_on_instructions, NEEDS_NOTHING},
    {"setDataBreakpoints", set_on_data, NEEDS_NOTHING},
    {"setExceptionBreakpoints", set_on_findings, NEEDS_NOTHING},
    {0},
};
