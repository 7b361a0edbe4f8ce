// Finds the command that a line asks for; and help, which is made from the same tables.
#include "cli/debugger/console.h"

#include <ctype.h>
#include <string.h>

#include "cli/debugger/words.h"
#include "debugger/values.h"

static ConsoleAction help, quit;

static const CommandGroup other_commands = {
    "Others",
    (const ConsoleCommand[]){
        {"help", " h ? ", "[COMMAND]", "list the commands, or explain one", NULL, help, 0},
        {"quit", " q exit ", "", "leave the debugger", NULL, quit, 0},
        {0}},
    false};

static const CommandGroup *const groups[] = {&moving_commands,   &reversing_commands,
                                             &stopping_commands, &focusing_commands,
                                             &looking_commands,  &other_commands};

typedef struct Match {
    const CommandGroup *group;
    const ConsoleCommand *command; // NULL unless the word stands for exactly one
    Words begun;                   // the names that begin with the word
} Match;

static bool is_called(const ConsoleCommand *command, const char *word, Arena *arena)
{
    return strcmp(command->name, word) == 0 ||
           strstr(command->aliases, arena_printf(arena, " %s ", word));
}

static Match match_command(const char *word, Arena *arena)
{
    Match exact = {0}, partial = {0};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        for (const ConsoleCommand *command = groups[i]->commands; command->name; command++) {
            if (is_called(command, word, arena))
                exact = (Match){groups[i], .command = command};
            if (strncmp(command->name, word, strlen(word)) != 0)
                continue;
            VEC_PUSH(arena, &partial.begun, command->name);
            partial.group = groups[i];
            partial.command = partial.begun.count == 1 ? command : NULL;
        }
    exact.begun = partial.begun;
    return exact.command ? exact : partial;
}

static const ConsoleCommand *find_command(Console *console, const char *word)
{
    Match match = match_command(word, console->scratch);
    if (match.command)
        return match.command;
    if (match.begun.count) {
        fail(console->diagnostics, NOWHERE, "`%s` is ambiguous: %s", word,
             list_joined(console->scratch, &match.begun, ", "));
        return NULL;
    }
    Words all = match_command("", console->scratch).begun;
    const char *closest = closest_word(word, all.items, all.count);
    fail(console->diagnostics, NOWHERE, "unknown command `%s`", word);
    if (closest)
        add_hint(console->diagnostics, "did you mean `%s`?", closest);
    else
        add_hint(console->diagnostics, "`help` lists the commands");
    return NULL;
}

// It ends at a slash too, as in `p/x`.
static const char *take_command_word(Arena *arena, const char **at)
{
    *at += strspn(*at, " \t");
    size_t length = **at ? 1 + strcspn(*at + 1, " \t\r\n/") : 0;
    const char *word = arena_copy(arena, *at, length);
    *at += length + strspn(*at + length, " \t");
    return word;
}

bool console_execute(Console *console, const char *line)
{
    char *copy = arena_string(console->scratch, line);
    for (size_t end = strlen(copy); end > 0 && isspace((unsigned char)copy[end - 1]);)
        copy[--end] = '\0';
    const char *arguments = copy, *word = take_command_word(console->scratch, &arguments);
    if (!*word || *word == '#')
        return true;
    const ConsoleCommand *command = find_command(console, word);
    if (!command || (!*command->usage && !expect_end(console, arguments)))
        return false;
    return command->act(console, arguments, command->variant);
}

bool console_repeats(const char *line)
{
    Arena *arena = arena_create();
    Match match = match_command(take_command_word(arena, &line), arena);
    arena_destroy(arena);
    return match.command && match.group->repeats && strcmp(match.command->name, "run") != 0 &&
           strcmp(match.command->name, "start") != 0;
}

static void offer(Words *words, const char *word, const char *start, Arena *arena)
{
    if (strncmp(word, start, strlen(start)) == 0)
        VEC_PUSH(arena, words, word);
}

static void offer_names(Console *console, Words *words, const char *start)
{
    Frame frame = console_frame(console);
    NamedValues lists[] = {session_locals(console->session, &frame, console->scratch),
                           session_globals(console->session, &frame, console->scratch)};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (named, &lists[i])
            offer(words, named->name, start, console->scratch);
}

// A usage such as "locals|globals" is a list of keywords.
static void offer_keywords(Console *console, Words *words, const char *usage, const char *start)
{
    for (size_t length; *usage; usage += length + (usage[length] != '\0')) {
        length = strcspn(usage, "|");
        offer(words, arena_copy(console->scratch, usage, length), start, console->scratch);
    }
}

Words console_complete(Console *console, const char *line, size_t word)
{
    const char *rest = line, *start = line + word;
    const ConsoleCommand *command =
        match_command(take_command_word(console->scratch, &rest), console->scratch).command;
    if (word == strspn(line, " \t") || (command && command->act == help))
        return match_command(start, console->scratch).begun;
    Words words = {0};
    if (command && islower((unsigned char)*command->usage))
        offer_keywords(console, &words, command->usage, start);
    else
        offer_names(console, &words, start);
    return words;
}

static void list_commands(Console *console)
{
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        page_write(console->page, INK_BOLD, groups[i]->title);
        page_end_line(console->page);
        for (const ConsoleCommand *command = groups[i]->commands; command->name; command++) {
            const char *aliases = command->aliases;
            const char *alias = take_command_word(console->scratch, &aliases);
            console_say(console, "  %-17s%-5s%s", command->name, alias, command->summary);
        }
    }
    console_say(console, "`help COMMAND` says more. Enter repeats a move; Ctrl-C pauses one.");
}

static bool help(Console *console, const char *arguments, int variant)
{
    (void)variant;
    if (!*arguments) {
        list_commands(console);
        return true;
    }
    const ConsoleCommand *command = find_command(console, take_word(console->scratch, &arguments));
    if (!command)
        return false;
    page_line(console->page, INK_BOLD, "%s %s", command->name, command->usage);
    console_say(console, "  %c%s.", toupper(*command->summary), command->summary + 1);
    for (const char *at = command->details; at && *at; at += strcspn(at, "\n") + 1)
        console_say(console, "  %.*s", (int)strcspn(at, "\n"), at);
    if (*command->aliases)
        console_say(console, "  Also:%.*s", (int)strlen(command->aliases) - 1, command->aliases);
    return true;
}

static bool quit(Console *console, const char *arguments, int variant)
{
    (void)arguments, (void)variant;
    console->quit = true;
    return true;
}

Frame console_frame(Console *console)
{
    const Wave *wave = session_wave(console->session);
    if (!wave)
        return (Frame){0};
    FrameList frames = session_frames(console->session, wave, console->scratch);
    return frames.items[MIN(console->frame, frames.count - 1)];
}

const Wave *console_wave(Console *console)
{
    const Wave *wave = session_wave(console->session);
    if (!wave) {
        fail(console->diagnostics, NOWHERE, "%s",
             session_position(console->session).at_end ? "the run has ended, so no wave is left"
                                                       : "the wave in focus is not running now");
        add_hint(console->diagnostics, "`reverse-step` goes back into it; `wave N` picks another");
    }
    return wave;
}
