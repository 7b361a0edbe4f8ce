// The adapter's loop: it answers requests, and runs the session in slices between them.
#include "cli/dap/adapter.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"

static void send_message(Adapter *adapter, json_t *message)
{
    json_object_set_new(message, "seq", json_integer(++adapter->sequence));
    adapter->done |= !dap_write(adapter->output, message);
}

static void send_events(Adapter *adapter)
{
    for (size_t i = 0; i < json_array_size(adapter->queued_events); i++)
        send_message(adapter, json_array_get(adapter->queued_events, i));
    json_array_clear(adapter->queued_events);
}

void adapter_event(Adapter *adapter, const char *event, json_t *body)
{
    json_array_append_new(adapter->queued_events, json_pack("{s:s, s:s, s:o*}", "type", "event",
                                                            "event", event, "body", body));
}

void adapter_output(Adapter *adapter, const char *category, const char *text)
{
    if (*text)
        adapter_event(adapter, "output",
                      json_pack("{s:s, s:o}", "category", category, "output", report_string(text)));
}

const char *diagnostics_text(const Diagnostics *diagnostics)
{
    Text text = {.arena = diagnostics->arena};
    VEC_EACH (diagnostic, &diagnostics->list) {
        text_add(&text, text.length ? "\n" : "");
        if (diagnostic->place.file)
            text_printf(&text, diagnostic->place.line ? "%s:%u: " : "%s: ", diagnostic->place.file,
                        diagnostic->place.line);
        text_add(&text, diagnostic->message);
        if (diagnostic->hint)
            text_printf(&text, " (%s)", diagnostic->hint);
    }
    return text_string(&text);
}

static const Request *find_request(const char *command)
{
    static const Request *const tables[] = {lifecycle_requests,  execution_requests,
                                            breakpoint_requests, stack_requests,
                                            variable_requests,   disassembly_requests};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Request *request = tables[i]; request->command; request++)
            if (strcmp(request->command, command) == 0)
                return request;
    return NULL;
}

static bool carry_out(Adapter *adapter, const char *command, json_t *arguments, json_t *body)
{
    const Request *request = find_request(command);
    if (!request)
        return fail(adapter->diagnostics, NOWHERE, "the request `%s` is not supported", command);
    if (request->need != NEEDS_NOTHING && !adapter->session)
        return fail(adapter->diagnostics, NOWHERE, "no program has been launched");
    if (request->need == NEEDS_STOP && adapter->running)
        return fail(adapter->diagnostics, NOWHERE, "notStopped");
    return request->handle(adapter, arguments, body);
}

static void answer(Adapter *adapter, json_t *request)
{
    const char *type = string_at(request, "type"), *command = string_at(request, "command");
    if (type && strcmp(type, "request") != 0)
        return;
    command = command ? command : "";
    json_t *body = json_object();
    bool success = carry_out(adapter, command, json_object_get(request, "arguments"), body);
    json_t *response =
        json_pack("{s:s, s:I, s:b, s:s, s:o}", "type", "response", "request_seq",
                  integer_at(request, "seq"), "success", success, "command", command, "body", body);
    if (!success) {
        json_object_clear(body);
        json_object_set_new(response, "message",
                            report_string(diagnostics_text(adapter->diagnostics)));
    }
    send_message(adapter, response);
    json_decref(response);
}

typedef enum Arrival { INPUT_NONE, INPUT_SOME, INPUT_ENDED } Arrival;

static Arrival take_input(int input, DapReader *reader, int milliseconds)
{
    if (poll(&(struct pollfd){.fd = input, .events = POLLIN}, 1, milliseconds) <= 0)
        return INPUT_NONE;
    char bytes[1 << 14];
    ssize_t size = read(input, bytes, sizeof bytes);
    if (size < 0 && (errno == EINTR || errno == EAGAIN))
        return INPUT_NONE;
    return size > 0 && dap_reader_feed(reader, bytes, (size_t)size) ? INPUT_SOME : INPUT_ENDED;
}

// Breakpoints can be checked only once there is a program, so the client is asked for them after
// its `launch`. One that waits to be asked before it launches is asked after a short silence.
static void await_input(Adapter *adapter, int input, DapReader *reader)
{
    enum { SILENCE_MS = 200 };
    int milliseconds = adapter->running ? 0 : adapter->owes_initialized ? SILENCE_MS : -1;
    Arrival arrival = take_input(input, reader, milliseconds);
    adapter->done |= arrival == INPUT_ENDED;
    if (arrival == INPUT_NONE)
        adapter_invite_configuration(adapter);
}

// Work comes before the next request, so that a short move ends before anything is asked about it.
static bool take_turn(Adapter *adapter, int input, DapReader *reader)
{
    if (adapter->running && session_work(adapter->session, 8 * SESSION_SLICE))
        adapter_report_stop(adapter);
    send_events(adapter);
    json_t *message = NULL;
    DapRead outcome = dap_reader_next(reader, &message, adapter->diagnostics);
    if (outcome == DAP_MESSAGE)
        answer(adapter, message);
    else if (outcome == DAP_SKIPPED)
        adapter_output(adapter, "important", diagnostics_text(adapter->diagnostics));
    else if (outcome == DAP_INCOMPLETE)
        await_input(adapter, input, reader);
    json_decref(message);
    send_events(adapter);
    return outcome != DAP_BROKEN;
}

static void close_adapter(Adapter *adapter)
{
    VEC_EACH (requested, &adapter->requested_breakpoints)
        json_decref(requested->request);
    json_decref(adapter->queued_events);
    session_destroy(adapter->session);
    run_destroy(adapter->run);
    arena_destroy(adapter->stop_arena);
    arena_destroy(adapter->arena);
}

bool adapter_serve(int input, FILE *output, Diagnostics *diagnostics)
{
    Adapter adapter = {.output = output,
                       .arena = arena_create(),
                       .stop_arena = arena_create(),
                       .queued_events = json_array()};
    DapReader reader = {0};
    bool understood = true;
    while (understood && !adapter.done) {
        Diagnostics own = {.arena = arena_create()};
        adapter.diagnostics = &own;
        understood = take_turn(&adapter, input, &reader) ||
                     fail(diagnostics, NOWHERE, "%s", diagnostics_text(&own));
        arena_destroy(own.arena);
        adapter.diagnostics = NULL;
    }
    dap_reader_close(&reader);
    close_adapter(&adapter);
    return understood;
}
