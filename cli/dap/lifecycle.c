// From `initialize` to `disconnect`.
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments.h"
#include "cli/dap/adapter.h"

static const char *const capabilities[] = {
    "supportsConfigurationDoneRequest",  "supportsConditionalBreakpoints",
    "supportsHitConditionalBreakpoints", "supportsFunctionBreakpoints",
    "supportsDataBreakpoints",           "supportsInstructionBreakpoints",
    "supportsEvaluateForHovers",         "supportsStepBack",
    "supportsSteppingGranularity",       "supportsDisassembleRequest",
    "supportsExceptionInfoRequest",      "supportsValueFormattingOptions",
    "supportsTerminateRequest",
};

static bool initialize(Adapter *adapter, json_t *arguments, json_t *body)
{
    const char *format = string_at(arguments, "pathFormat");
    if (format && strcmp(format, "path") != 0)
        return fail(adapter->diagnostics, NOWHERE, "the only pathFormat is `path`");
    adapter->line_shift = -json_is_false(json_object_get(arguments, "linesStartAt1"));
    adapter->column_shift = -json_is_false(json_object_get(arguments, "columnsStartAt1"));
    for (size_t i = 0; i < COUNT_OF(capabilities); i++)
        json_object_set_new(body, capabilities[i], json_true());
    json_object_set_new(body, "exceptionBreakpointFilters",
                        json_pack("[{s:s, s:s, s:s}]", "filter", "warnings", "label",
                                  "Warnings and notes", "description",
                                  "Stop at every finding, not only at errors"));
    adapter->owes_initialized = true;
    return true;
}

void adapter_invite_configuration(Adapter *adapter)
{
    if (adapter->owes_initialized)
        adapter_event(adapter, "initialized", NULL);
    adapter->owes_initialized = false;
}

// `args` holds the options of `wavestep debug`, word by word.
static void show_notes(Adapter *adapter)
{
    if (adapter->diagnostics->list.count)
        adapter_output(
            adapter, "console",
            arena_printf(request_arena(adapter), "%s\n", diagnostics_text(adapter->diagnostics)));
    adapter->diagnostics->list.count = 0;
}

static Workload *load(Adapter *adapter, const char *program, const json_t *options)
{
    static const Command launching = {.name = "debug",
                                      .operands = "FILE",
                                      .min_files = 1,
                                      .max_files = 1,
                                      .takes_launch_options = true};
    size_t count = json_array_size(options);
    char **words = ARENA_ARRAY(adapter->arena, char *, count + 3);
    bool all_strings = !options || json_is_array(options);
    for (size_t i = 0; i < count && all_strings; i++) {
        const char *word = json_string_value(json_array_get(options, i));
        all_strings = word != NULL;
        words[i] = word ? arena_string(adapter->arena, word) : NULL;
    }
    if (!all_strings) {
        fail(adapter->diagnostics, NOWHERE, "`args` must be a list of strings");
        return NULL;
    }
    words[count] = arena_string(adapter->arena, "--");
    words[count + 1] = arena_string(adapter->arena, program);
    Invocation invocation = {.arena = adapter->arena, .diagnostics = adapter->diagnostics};
    if (!parse_arguments(&invocation, &launching, words) ||
        !invocation_find_files(&invocation, &launching))
        return NULL;
    show_notes(adapter);
    return invocation_load(&invocation, 0);
}

static bool open_session(Adapter *adapter, const char *program, const json_t *options)
{
    Run *run = run_adopt(load(adapter, program, options), adapter->diagnostics);
    adapter->session = run ? session_create(run->device, 0, adapter->diagnostics) : NULL;
    if (adapter->session)
        adapter->run = run;
    else
        run_destroy(run);
    return adapter->session;
}

static bool launch(Adapter *adapter, json_t *arguments, json_t *body)
{
    (void)body;
    const char *program = string_at(arguments, "program"), *folder = string_at(arguments, "cwd");
    if (adapter->session)
        return fail(adapter->diagnostics, NOWHERE, "a program has already been launched");
    if (!program)
        return fail(adapter->diagnostics, NOWHERE, "`program` must name a shader or a launch file");
    if (folder && chdir(folder) != 0)
        return fail(adapter->diagnostics, NOWHERE, "cannot enter `%s`: %s", folder,
                    strerror(errno));
    if (!open_session(adapter, program, json_object_get(arguments, "args")))
        return false;
    show_notes(adapter);
    adapter->no_debug = json_is_true(json_object_get(arguments, "noDebug"));
    adapter->stop_on_entry = json_is_true(json_object_get(arguments, "stopOnEntry"));
    adapter_set_breakpoints(adapter);
    adapter_invite_configuration(adapter);
    adapter_start(adapter);
    return true;
}

static bool finish_configuration(Adapter *adapter, json_t *arguments, json_t *body)
{
    (void)arguments, (void)body;
    adapter->configured = true;
    adapter_start(adapter);
    return true;
}

static bool terminate(Adapter *adapter, json_t *arguments, json_t *body)
{
    (void)arguments, (void)body;
    adapter->running = false;
    adapter_event(adapter, "terminated", NULL);
    return true;
}

static bool disconnect(Adapter *adapter, json_t *arguments, json_t *body)
{
    (void)arguments, (void)body;
    adapter->done = true;
    return true;
}

const Request lifecycle_requests[] = {
    {"initialize", initialize, NEEDS_NOTHING},
    {"launch", launch, NEEDS_NOTHING},
    {"configurationDone", finish_configuration, NEEDS_NOTHING},
    {"terminate", terminate, NEEDS_NOTHING},
    {"disconnect", disconnect, NEEDS_NOTHING},
    {0},
};
