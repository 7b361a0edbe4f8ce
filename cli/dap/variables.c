// Variables and expressions. A value expands into its parts and, where they differ, its lanes.
#include <string.h>

#include "cli/command.h"
#include "cli/dap/adapter.h"
#include "cli/debugger/console.h"
#include "debugger/lanes.h"
#include "sim/machine/wave.h"

// A client that does not ask for pages gets no more elements than this.
enum { MOST_CHILDREN = 4096, LONGEST_SUMMARY = 1000 };

static Radix requested_radix(const json_t *arguments)
{
    return json_is_true(json_object_get(json_object_get(arguments, "format"), "hex"))
               ? RADIX_HEX
               : RADIX_DECIMAL;
}

static LaneMask lanes_to_list(const Handle *handle)
{
    bool differs = handle->lane == ALL_LANES && !wave_value_is_uniform(handle->value);
    return differs ? wave_value_lanes(handle->value) : 0;
}

static bool has_elements(const WaveValue *value)
{
    TypeKind kind = wave_value_type(value)->kind;
    return kind == TYPE_ARRAY || kind == TYPE_POINTER;
}

static const char *summarise(const Adapter *adapter, const Handle *handle, Radix radix)
{
    Text text = {.arena = request_arena(adapter)};
    if (handle->lane == ALL_LANES)
        wave_value_add_folded(&text, handle->value, radix);
    else
        wave_value_add_lane(&text, handle->value, handle->lane, radix);
    const char *cut =
        text.length > LONGEST_SUMMARY ? strchr(text.chars + LONGEST_SUMMARY, ' ') : NULL;
    return cut ? arena_printf(text.arena, "%.*s ...", (int)(cut - text.chars), text.chars)
               : text_string(&text);
}

// The keys that a Variable and the result of an evaluation share.
static void describe_value(Adapter *adapter, json_t *object, const char *key, Handle handle,
                           Radix radix)
{
    uint32_t children = wave_value_child_count(handle.value),
             lanes = count_lanes(lanes_to_list(&handle));
    json_object_set_new(object, key, report_string(summarise(adapter, &handle, radix)));
    json_object_set_new(object, "type", report_string(wave_value_type(handle.value)->name));
    json_object_set_new(object, "variablesReference",
                        json_integer(children + lanes ? adapter_add_handle(adapter, handle) : 0));
    if (has_elements(handle.value)) {
        json_object_set_new(object, "indexedVariables", json_integer(children));
        json_object_set_new(object, "namedVariables", json_integer(lanes));
    }
}

static void add_variable(Adapter *adapter, json_t *list, const char *name, Handle handle,
                         Radix radix)
{
    json_t *object = json_pack("{s:o, s:o}", "name", report_string(name), "evaluateName",
                               report_string(handle.expression));
    describe_value(adapter, object, "value", handle, radix);
    json_array_append_new(list, object);
}

static const char *child_expression(Adapter *adapter, const char *whole, const char *name)
{
    return arena_printf(adapter->stop_arena, "%s%s%s", whole, *name == '[' ? "" : ".", name);
}

static void list_value(Adapter *adapter, const Handle *handle, json_t *arguments, json_t *list)
{
    const char *filter = string_at(arguments, "filter");
    bool indexed = filter && strcmp(filter, "indexed") == 0, named = filter && !indexed;
    json_int_t first = MAX(integer_at(arguments, "start"), 0),
               count = integer_at(arguments, "count");
    json_int_t end = MIN(first + (count > 0 ? MIN(count, MOST_CHILDREN) : MOST_CHILDREN),
                         wave_value_child_count(handle->value));
    for (json_int_t i = first; i < end && !(has_elements(handle->value) ? named : indexed); i++) {
        NamedValue child = wave_value_child(handle->value, (uint32_t)i, adapter->stop_arena);
        Handle part = {HANDLE_VALUE, handle->frame, child.value, handle->lane,
                       child_expression(adapter, handle->expression, child.name)};
        add_variable(adapter, list, child.name, part, requested_radix(arguments));
    }
    EACH_LANE (lane, indexed ? 0 : lanes_to_list(handle)) {
        Handle one = *handle;
        one.lane = (uint32_t)lane;
        bool is_off = !has_lane(wave_exec(handle->frame.wave), one.lane);
        add_variable(
            adapter, list,
            arena_printf(request_arena(adapter), "lane %u%s", one.lane, is_off ? " (off)" : ""),
            one, requested_radix(arguments));
    }
}

static void list_lanes(Adapter *adapter, const Wave *wave, json_t *list)
{
    EACH_LANE (lane, wave->launched) {
        Text text = {.arena = request_arena(adapter)};
        session_explain_lane(adapter->session, wave, lane, &text);
        const char *name = arena_printf(text.arena, "lane %u", (uint32_t)lane);
        json_array_append_new(list,
                              json_pack("{s:s, s:s, s:i}", "name", name, "value",
                                        text.chars + strlen(name) + 1, "variablesReference", 0));
    }
}

static void list_scope(Adapter *adapter, const Handle *scope, Radix radix, json_t *list)
{
    static NamedValues (*const sources[])(const Session *, const Frame *,
                                          Arena *) = {[HANDLE_LOCALS] = session_locals,
                                                      [HANDLE_GLOBALS] = session_globals,
                                                      [HANDLE_REGISTERS] = session_registers};
    Arena *arena = adapter->stop_arena;
    NamedValues values = sources[scope->kind](adapter->session, &scope->frame, arena);
    VEC_EACH (named, &values) {
        Handle handle = {
            HANDLE_VALUE, scope->frame, wave_value_contents(named->value, arena), ALL_LANES,
            arena_printf(arena, "%s%s", scope->kind == HANDLE_REGISTERS ? "$" : "", named->name)};
        add_variable(adapter, list, named->name, handle, radix);
    }
}

static bool list_variables(Adapter *adapter, json_t *arguments, json_t *body)
{
    const Handle *handle = adapter_find_handle(adapter, arguments, "variablesReference");
    if (!handle)
        return false;
    json_t *list = json_array();
    if (handle->kind == HANDLE_VALUE)
        list_value(adapter, handle, arguments, list);
    else if (handle->kind == HANDLE_LANES)
        list_lanes(adapter, handle->frame.wave, list);
    else if (handle->kind != HANDLE_FRAME)
        list_scope(adapter, handle, requested_radix(arguments), list);
    return json_object_set_new(body, "variables", list) == 0;
}

// The terminal debugger's commands that the protocol has no request for.
static bool is_console_command(const char *line)
{
    return is_word_in(" why lanes lane history wave pixel item info goto ", line,
                      strcspn(line, " "));
}

static bool run_console_command(Adapter *adapter, const char *line, const Wave *wave, json_t *body)
{
    Session *session = adapter->session;
    Text out = {.arena = request_arena(adapter)};
    Console console = {.session = session,
                       .arena = out.arena,
                       .scratch = out.arena,
                       .diagnostics = adapter->diagnostics,
                       .page.out = &out,
                       .width = 100};
    if (wave && wave != session_wave(session))
        session_focus_wave(session, wave->id, adapter->diagnostics);
    Moment moment = session_position(session).moment;
    uint64_t focus = session_focus(session).wave;
    bool understood = console_execute(&console, line);
    if (moment != session_position(session).moment || focus != session_focus(session).wave)
        adapter_report_stop(adapter);
    json_object_set_new(body, "result", report_string(text_string(&out)));
    json_object_set_new(body, "variablesReference", json_integer(0));
    return understood;
}

static bool find_frame(Adapter *adapter, json_t *arguments, Frame *frame)
{
    const Wave *wave = session_wave(adapter->session);
    *frame = wave ? session_top_frame(adapter->session, wave) : (Frame){0};
    if (!json_is_integer(json_object_get(arguments, "frameId")))
        return true;
    const Handle *handle = adapter_find_handle(adapter, arguments, "frameId");
    if (handle)
        *frame = handle->frame;
    return handle != NULL;
}

static bool evaluate(Adapter *adapter, json_t *arguments, json_t *body)
{
    const char *text = string_at(arguments, "expression"),
               *context = string_at(arguments, "context");
    Frame frame;
    if (!find_frame(adapter, arguments, &frame))
        return false;
    text = arena_string(adapter->stop_arena, text ? text : "");
    bool is_command = context && strcmp(context, "repl") == 0 && is_console_command(text);
    Diagnostics unheard = {.arena = request_arena(adapter)};
    const WaveValue *value = session_evaluate(adapter->session, &frame, text, adapter->stop_arena,
                                              is_command ? &unheard : adapter->diagnostics);
    if (!value)
        return is_command && run_console_command(adapter, text, frame.wave, body);
    Handle handle = {HANDLE_VALUE, frame, wave_value_contents(value, adapter->stop_arena),
                     ALL_LANES, text};
    describe_value(adapter, body, "result", handle, requested_radix(arguments));
    return true;
}

// A data breakpoint's id is its expression.
static bool identify_data(Adapter *adapter, json_t *arguments, json_t *body)
{
    const char *name = string_at(arguments, "name");
    bool has_parent = integer_at(arguments, "variablesReference") != 0;
    const Handle *parent =
        has_parent ? adapter_find_handle(adapter, arguments, "variablesReference") : NULL;
    if (has_parent && !parent)
        return false;
    if (name && parent && parent->kind == HANDLE_VALUE)
        name = strncmp(name, "lane ", 5) == 0 ? parent->expression
                                              : child_expression(adapter, parent->expression, name);
    if (parent && (parent->kind == HANDLE_REGISTERS || parent->kind == HANDLE_LANES))
        name = NULL;
    json_object_set_new(body, "dataId", report_string(name));
    json_object_set_new(body, "description",
                        report_string(name ? name : "Only variables and memory can be watched"));
    return json_object_set_new(body, "accessTypes", json_pack("[s]", "write")) == 0;
}

const Request variable_requests[] = {
    {"variables", list_variables, NEEDS_STOP},
    {"evaluate", evaluate, NEEDS_STOP},
    {"dataBreakpointInfo", identify_data, NEEDS_STOP},
    {0},
};
