// Takes a command's arguments apart. Each function moves `*at` past what it has read.
#pragma once

#include "cli/debugger/console.h"

// "" at the end.
const char *take_word(Arena *arena, const char **at);
bool take_keyword(const char **at, const char *keyword);
// `what` is for the message, such as "a wave's number".
bool take_number(Console *console, const char **at, const char *what, uint64_t max,
                 uint64_t *number);
// "3" or "0-3,7"
bool take_lanes(Console *console, const char **at, LaneMask *lanes);
bool expect_end(Console *console, const char *at);
// The arguments are one number or, if `*number` is to stay, nothing.
bool optional_number(Console *console, const char *arguments, const char *what, uint64_t *number);
// The index of the choice that the word is, or alone begins; else NO_INDEX, with a diagnostic.
uint32_t take_choice(Console *console, const char **at, const char *const *choices, size_t count);
