// Runs the exporter (cli/renderdoc/), which needs RenderDoc's Python module, and shows its answer.
#include <string.h>

#include "base/installed.h"
#include "base/process.h"
#include "cli/command.h"
#include "cli/report/table.h"
#include "launch/file/document.h"

enum { REPLAY_SECONDS = 3600, NO_RENDERDOC = 3 };

static bool add_choice(Invocation *invocation, StringList *words)
{
    Arena *arena = invocation->arena;
    const char *event = settings_find(&invocation->own, "event"),
               *folder = settings_find(&invocation->own, "o");
    const char *pixel = settings_find(&invocation->own, "pixel");
    uint64_t number = 0;
    Sizes at = {0};
    if (!event != !folder || (pixel && !event))
        return fail(invocation->diagnostics, NOWHERE,
                    "to write a launch file, give both --event N and -o FOLDER");
    if (!invocation_number(invocation, "event", UINT32_MAX, &number) ||
        (pixel && !node_sizes(node_scalar(arena, node_copy(arena, NULL), "--pixel", pixel), 2, 2, 0,
                              &at, invocation->diagnostics)))
        return false;
    if (event) {
        VEC_PUSH(arena, words, arena_printf(arena, "--event=%u", (uint32_t)number));
        VEC_PUSH(arena, words, arena_printf(arena, "-o=%s", folder));
    }
    if (pixel)
        VEC_PUSH(arena, words, arena_printf(arena, "--pixel=%u,%u", at.values[0], at.values[1]));
    return true;
}

// The first word is left for the Python.
static bool make_command(Invocation *invocation, StringList *words)
{
    Arena *arena = invocation->arena;
    const char *script = installed_file(arena, "wavestep_export.py", invocation->diagnostics);
    VEC_PUSH(arena, words, NULL);
    VEC_PUSH(arena, words, script);
    if (settings_find(&invocation->own, "install-extension")) {
        VEC_PUSH(arena, words, "--install");
    } else if (!invocation->files.count) {
        return fail(invocation->diagnostics, NOWHERE, "`wavestep import` needs CAPTURE.rdc");
    } else if (!file_exists(invocation->files.items[0])) {
        return fail(invocation->diagnostics, NOWHERE, "there is no file %s",
                    invocation->files.items[0]);
    } else if (add_choice(invocation, words)) {
        VEC_PUSH(arena, words, "--");
        VEC_PUSH(arena, words, invocation->files.items[0]);
    }
    VEC_PUSH(arena, words, NULL);
    return !first_error(invocation->diagnostics);
}

// A package puts the module in the system's Python, which need not be the first on PATH.
static json_t *run_exporter(Invocation *invocation, StringList *words)
{
    const char *given = settings_find(&invocation->own, "python");
    const char *pythons[] = {given ? given : "python3", given ? given : "/usr/bin/python3"};
    Place place = {.file = invocation->files.count ? invocation->files.items[0] : NULL};
    for (size_t i = 0; i < COUNT_OF(pythons); i++) {
        if (!(words->items[0] = find_program(invocation->arena, pythons[i])))
            continue;
        const char *const *command = words->items;
        ProcessResult result = process_run(invocation->arena, &command, 1, REPLAY_SECONDS);
        if (result.end == PROCESS_EXITED && result.code == NO_RENDERDOC)
            continue;
        const char *start = strchr((char *)result.output.data, '{'); // a driver may print first
        json_t *answer = start ? json_loads(start, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
        if (!answer) {
            fail(invocation->diagnostics, place, "the replay %s",
                 process_describe_end(invocation->arena, &result));
            add_hint(invocation->diagnostics, "it said: %s", result.errors);
        } else if (json_object_get(answer, "error")) {
            fail(invocation->diagnostics, place, "%s",
                 json_string_value(json_object_get(answer, "error")));
        }
        return answer;
    }
    fail(invocation->diagnostics, NOWHERE,
         "importing needs a Python with RenderDoc's module `renderdoc`");
    add_hint(invocation->diagnostics,
             "install the package python3-renderdoc, give --python PROGRAM, or use %s where the "
             "capture was made",
             words->items[1]);
    return NULL;
}

static void add_events(Text *text, const json_t *events)
{
    Table table = table_with(text->arena, WORDS("event", "<kind", "<size", "<name"));
    JSON_EACH (event, events) {
        json_int_t number = json_integer_value(json_object_get(event, "event"));
        table_row(&table, WORDS(arena_printf(text->arena, "%lld", number), text_at(event, "kind"),
                                text_at(event, "size"), text_at(event, "name")));
    }
    if (json_array_size(events))
        table_write(&table, text);
    else
        text_add(text, "The capture has no draw or dispatch.\n");
}

static void print_answer(Invocation *invocation, const json_t *answer)
{
    Text text = {.arena = invocation->arena};
    const json_t *notes = json_object_get(answer, "notes"),
                 *events = json_object_get(answer, "events");
    for (size_t i = 0; i < json_array_size(notes); i++)
        diagnose(invocation->diagnostics, SEVERITY_NOTE, NOWHERE, "%s",
                 json_string_value(json_array_get(notes, i)));
    if (events) {
        add_events(&text, events);
    } else {
        text_add(&text, "wrote ");
        text_add_printable(&text, text_at(answer, notes ? "launch" : "extension"));
        text_add(&text,
                 notes ? "\n" : "\nTurn it on in RenderDoc, under Tools > Manage Extensions.\n");
    }
    fputs(text_string(&text), stdout);
}

static ExitStatus import(Invocation *invocation)
{
    StringList words = {0};
    json_t *answer = make_command(invocation, &words) ? run_exporter(invocation, &words) : NULL;
    bool sound = answer && !first_error(invocation->diagnostics);
    if (sound && invocation->json) {
        json_t *report = report_create();
        json_object_update(report, answer);
        report_print(invocation, report);
    } else if (sound) {
        print_answer(invocation, answer);
    }
    json_decref(answer);
    return sound ? EXIT_CLEAN : EXIT_UNUSABLE;
}

static const Option options[] = {
    {"event", "N", "the draw or dispatch to write as a launch file"},
    {"o", "FOLDER", "where to write it"},
    {"pixel", "X,Y", "of a draw, keep only the 8x8 pixels that this one's wave is made from"},
    {"python", "PROGRAM", "a Python that has RenderDoc's module"},
    {"install-extension", NULL, "add \"Export for wavestep\" to this user's RenderDoc"},
    {0},
};

const Command import_command = {
    .name = "import",
    .operands = "CAPTURE.rdc",
    .summary = "List a RenderDoc capture's draws and dispatches, or write one as a launch file",
    .examples = "wavestep import frame.rdc\n"
                "wavestep import frame.rdc --event 412 -o lighting\n"
                "wavestep import frame.rdc --event 412 --pixel 640,360 -o one-wave\n",
    .max_files = 1,
    .options = options,
    .run = import,
};
