#include "cli/debugger/line_editor.h"

#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <string.h>

#include "cli/debugger/console.h"

#define History EditHistory
#include <histedit.h>

enum { REMEMBERED_LINES = 1000 };

struct LineEditor {
    EditLine *line;
    EditHistory *history;
};

static const char *prompt(EditLine *line)
{
    (void)line;
    return "(wavestep) ";
}

// A dash is part of a command's name, but not of an expression's.
static size_t last_word(const char *text)
{
    size_t start = strlen(text);
    bool is_command = !strchr(text + strspn(text, " "), ' ') || strncmp(text, "help ", 5) == 0;
    while (start > 0 && (isalnum((unsigned char)text[start - 1]) || text[start - 1] == '_' ||
                         (is_command && text[start - 1] == '-')))
        start--;
    return start;
}

static size_t common_length(const Words *words)
{
    size_t length = strlen(words->items[0]);
    VEC_EACH (word, words)
        while (strncmp(*word, words->items[0], length) != 0)
            length--;
    return length;
}

static void list_words(const Console *console, const Words *words)
{
    Text text = {.arena = console->scratch};
    size_t column = console->width;
    VEC_EACH (word, words) {
        bool fits = column + 2 + strlen(*word) < console->width;
        column = (fits ? column + 2 : 0) + strlen(*word);
        text_add(&text, fits ? "  " : "\n");
        text_add_printable(&text, *word);
    }
    puts(text_string(&text));
}

static unsigned char complete(EditLine *line, int key)
{
    (void)key;
    Console *console = NULL;
    el_get(line, EL_CLIENTDATA, &console);
    const LineInfo *info = el_line(line);
    const char *text = arena_copy(console->scratch, info->buffer, info->cursor - info->buffer);
    size_t start = last_word(text), typed = strlen(text) - start;
    Words words = console_complete(console, text, start);
    if (words.count == 0)
        return CC_ERROR;
    size_t common = common_length(&words);
    if (words.count > 1 && common == typed)
        list_words(console, &words);
    else
        el_insertstr(line, arena_printf(console->scratch, "%.*s%s", (int)(common - typed),
                                        words.items[0] + typed, words.count == 1 ? " " : ""));
    return CC_REDISPLAY;
}

LineEditor *line_editor_open(Console *console)
{
    setlocale(LC_CTYPE, "");
    EditLine *line = el_init("wavestep", stdin, stdout, stderr);
    if (!line)
        return NULL;
    LineEditor *editor = ARENA_NEW(console->arena, LineEditor);
    *editor = (LineEditor){line, history_init()};
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, REMEMBERED_LINES);
    history(editor->history, &event, H_SETUNIQUE, 1);
    el_set(line, EL_HIST, history, editor->history);
    el_set(line, EL_CLIENTDATA, console);
    el_set(line, EL_PROMPT, prompt);
    el_set(line, EL_EDITOR, "emacs");
    el_set(line, EL_SIGNAL, 1);
    el_set(line, EL_ADDFN, "complete", "complete a command or a name", complete);
    el_set(line, EL_BIND, "^I", "complete", NULL);
    el_set(line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_source(line, NULL);
    return editor;
}

const char *line_editor_read(LineEditor *editor)
{
    for (;;) {
        int count = 0;
        const char *text = el_gets(editor->line, &count);
        bool interrupted = !text && count < 0 && errno == EINTR;
        if (!text)
            putchar('\n');
        else if (text[strspn(text, " \t\r\n")])
            history(editor->history, &(HistEvent){0}, H_ENTER, text);
        if (!interrupted)
            return text;
    }
}

void line_editor_close(LineEditor *editor)
{
    el_end(editor->line);
    history_end(editor->history);
}
