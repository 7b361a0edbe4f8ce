// The `info` command: lists of variables, registers, waves, breakpoints and findings.
#pragma once

#include "cli/debugger/console.h"

#define INFO_TOPICS "locals|args|globals|registers|waves|threads|breakpoints|findings"

ConsoleAction show_info;
