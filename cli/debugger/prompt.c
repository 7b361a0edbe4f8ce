#include "cli/debugger/prompt.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/debugger/line_editor.h"

enum { DEFAULT_WIDTH = 100, NARROWEST = 40 };

// A signal handler can reach nothing but a global.
static volatile sig_atomic_t interrupted;

static void note_interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

static uint32_t terminal_width(void)
{
    struct winsize size;
    bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col >= NARROWEST;
    return known ? size.ws_col : DEFAULT_WIDTH;
}

// Runs one line, or with NULL says where the session stands.
static bool respond(Console *console, const char *line)
{
    Text out = {.arena = console->scratch};
    Diagnostics diagnostics = {.arena = console->scratch};
    console->page.out = &out;
    console->diagnostics = &diagnostics;
    console->width = terminal_width();
    interrupted = 0;
    bool understood = !line || console_execute(console, line);
    if (!line) {
        console_say(console,
                    "Try `break LINE`, `run`, `next`, `print EXPR`, `lanes`, `why` or `help`.");
        console_show_place(console);
    }
    fputs(text_string(&out), stdout);
    fflush(stdout);
    print_diagnostics(&diagnostics);
    arena_destroy(console->scratch);
    console->scratch = arena_create();
    return understood;
}

static bool read_script(Console *console)
{
    bool understood = true;
    char *line = NULL;
    size_t capacity = 0;
    while (!console->quit && getline(&line, &capacity, stdin) >= 0)
        understood &= respond(console, line);
    free(line);
    return understood;
}

static void read_terminal(Console *console, LineEditor *editor)
{
    const char *repeated = "";
    respond(console, NULL);
    for (const char *line; !console->quit && (line = line_editor_read(editor));) {
        if (line[strspn(line, " \t\r\n")])
            repeated = console_repeats(line) ? arena_string(console->arena, line) : "";
        else
            line = repeated;
        respond(console, line);
    }
}

bool converse(Session *session)
{
    Console console = {.session = session,
                       .arena = arena_create(),
                       .scratch = arena_create(),
                       .page.colour = wants_colour(stdout),
                       .interrupted = &interrupted};
    // Without SA_RESTART, so that Ctrl-C also ends a read.
    struct sigaction action = {.sa_handler = note_interrupt}, previous;
    sigaction(SIGINT, &action, &previous);
    LineEditor *editor = isatty(STDIN_FILENO) ? line_editor_open(&console) : NULL;
    bool understood = true;
    if (editor) {
        read_terminal(&console, editor);
        line_editor_close(editor);
    } else {
        understood = read_script(&console);
    }
    sigaction(SIGINT, &previous, NULL);
    arena_destroy(console.scratch);
    arena_destroy(console.arena);
    return understood;
}
