// libedit, with the console's completions. It has a file of its own because its names, such as
// History, are also ours.
#pragma once

typedef struct Console Console;
typedef struct LineEditor LineEditor;

// NULL if the terminal cannot be set up.
LineEditor *line_editor_open(Console *console);
// NULL at the end of the input. Ctrl-C drops the line, and asks again.
const char *line_editor_read(LineEditor *editor);
void line_editor_close(LineEditor *editor);
