// Reads the debugger's commands: from a terminal with editing, history and completion, and from
// anything else as plain lines.
#pragma once

#include "cli/debugger/console.h"

// Until `quit` or the end of the input. False if a command that was not typed by hand failed.
bool converse(Session *session);
