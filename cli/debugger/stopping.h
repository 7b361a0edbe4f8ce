#pragma once

#include "cli/debugger/console.h"

void list_breakpoints(Console *console);
