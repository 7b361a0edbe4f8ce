// The Debug Adapter Protocol over a debug session. Waves are threads, and a value that differs
// between lanes expands into them. Each file of this folder answers one group of requests.
#pragma once

#include "cli/dap/framing.h"
#include "debugger/session.h"
#include "debugger/values.h"
#include "launch/run.h"

typedef enum HandleKind {
    HANDLE_FRAME,
    HANDLE_LOCALS,
    HANDLE_GLOBALS,
    HANDLE_REGISTERS,
    HANDLE_LANES,
    HANDLE_VALUE,
} HandleKind;

// What a frame id or a variables reference stands for, until the session next moves.
typedef struct Handle {
    HandleKind kind;
    Frame frame;
    const WaveValue *value;
    uint32_t lane; // or ALL_LANES
    const char *expression;
} Handle;

// A breakpoint as the client asked for it. It may do so before there is a program.
typedef struct RequestedBreakpoint {
    uint32_t id;
    const char *group; // a source's path, or the kind of request; each request replaces one group
    json_t *request;
    uint32_t number; // the session's, or 0
} RequestedBreakpoint;

typedef struct Adapter {
    FILE *output;
    json_int_t sequence;
    Arena *arena;
    Diagnostics *diagnostics;     // of the request under way, in an arena that lasts as long
    json_t *queued_events;        // to follow its response
    int line_shift, column_shift; // from our numbers to the client's

    Run *run;
    Session *session;
    bool owes_initialized, configured, started, stop_on_entry, no_debug, stop_at_warnings;
    bool running; // the client has yet to hear of a stop
    bool done;

    VEC(RequestedBreakpoint) requested_breakpoints;
    uint32_t last_breakpoint_id;
    Arena *stop_arena;
    VEC(Handle) handles;
} Adapter;

// Fills in the response's `body`; or returns false, with a diagnostic.
typedef bool RequestHandler(Adapter *adapter, json_t *arguments, json_t *body);

typedef enum Need { NEEDS_NOTHING, NEEDS_SESSION, NEEDS_STOP } Need;

typedef struct Request {
    const char *command;
    RequestHandler *handle;
    Need need;
} Request;

// Each ends with an empty entry.
extern const Request lifecycle_requests[], execution_requests[], breakpoint_requests[],
    stack_requests[], variable_requests[], disassembly_requests[];

// Until the client disconnects. False, with a diagnostic, if the stream cannot be understood.
bool adapter_serve(int input, FILE *output, Diagnostics *diagnostics);

// It takes over `body`, which may be NULL.
void adapter_event(Adapter *adapter, const char *event, json_t *body);
void adapter_output(Adapter *adapter, const char *category, const char *text);
// Every message, with its place and its hint.
const char *diagnostics_text(const Diagnostics *diagnostics);

// Sends `initialized`, once.
void adapter_invite_configuration(Adapter *adapter);
// Starts the run, once it is both launched and configured.
void adapter_start(Adapter *adapter);
// Tells the client why the session has stopped.
void adapter_report_stop(Adapter *adapter);
void adapter_forget_handles(Adapter *adapter);
// Sets the breakpoints that came before the program.
void adapter_set_breakpoints(Adapter *adapter);

json_int_t adapter_add_handle(Adapter *adapter, Handle handle);
// The one that `arguments` has under `key`; NULL, with a diagnostic, if it is stale.
const Handle *adapter_find_handle(Adapter *adapter, json_t *arguments, const char *key);
// Adds "line" and "column", and the source under `source_key`.
void adapter_locate(Adapter *adapter, json_t *object, const char *source_key, Place place);

const char *instruction_address(Arena *arena, int64_t pc);
bool parse_instruction_address(const char *address, int64_t offset, int64_t *pc);

static inline Arena *request_arena(const Adapter *adapter)
{
    return adapter->diagnostics->arena;
}

static inline json_int_t thread_of_wave(uint64_t wave)
{
    return (json_int_t)wave + 1;
}

// NULL if it is absent or no string.
static inline const char *string_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

// 0 if it is absent; clamped, so that sums of a few cannot overflow.
static inline json_int_t integer_at(const json_t *object, const char *key)
{
    json_int_t number = json_integer_value(json_object_get(object, key));
    return MAX(MIN(number, INT32_MAX), INT32_MIN);
}
