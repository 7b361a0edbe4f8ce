#include "cli/debugger/words.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void skip(const char **at, size_t length)
{
    *at += length + strspn(*at + length, " \t");
}

const char *take_word(Arena *arena, const char **at)
{
    size_t length = strcspn(*at, " \t");
    const char *word = arena_copy(arena, *at, length);
    skip(at, length);
    return word;
}

bool take_keyword(const char **at, const char *keyword)
{
    size_t length = strlen(keyword);
    bool found = strncmp(*at, keyword, length) == 0 && strchr(" \t(", (*at)[length]);
    if (found)
        skip(at, length);
    return found;
}

static bool refuse(Console *console, const char *at, const char *what)
{
    if (!*at)
        return fail(console->diagnostics, NOWHERE, "expected %s", what);
    return fail(console->diagnostics, NOWHERE, "expected %s, not `%s`", what, at);
}

bool take_number(Console *console, const char **at, const char *what, uint64_t max,
                 uint64_t *number)
{
    size_t digits = strspn(*at, "0123456789");
    if (digits == 0 || !strchr(" \t,-", (*at)[digits]))
        return refuse(console, *at, what);
    errno = 0;
    *number = strtoull(*at, NULL, 10);
    if (errno == ERANGE || *number > max)
        return fail(console->diagnostics, NOWHERE, "%s can be at most %" PRIu64, what, max);
    skip(at, digits);
    return true;
}

static bool take_sign(const char **at, char sign)
{
    bool found = **at == sign;
    skip(at, found);
    return found;
}

bool take_lanes(Console *console, const char **at, LaneMask *lanes)
{
    uint32_t max = session_program(console->session)->wave_size - 1;
    do {
        uint64_t first = 0;
        if (!take_number(console, at, "a lane's number", max, &first))
            return false;
        uint64_t last = first;
        if (take_sign(at, '-') && !take_number(console, at, "a lane's number", max, &last))
            return false;
        *lanes |= first_lanes(MAX(first, last) + 1) & ~first_lanes(MIN(first, last));
    } while (take_sign(at, ','));
    return true;
}

bool expect_end(Console *console, const char *at)
{
    return !*at || refuse(console, at, "the end of the command");
}

bool optional_number(Console *console, const char *arguments, const char *what, uint64_t *number)
{
    return !*arguments || (take_number(console, &arguments, what, UINT32_MAX - 1, number) &&
                           expect_end(console, arguments));
}

uint32_t take_choice(Console *console, const char **at, const char *const *choices, size_t count)
{
    const char *word = take_word(console->scratch, at);
    Text list = {.arena = console->scratch};
    uint32_t found = NO_INDEX, matches = 0;
    for (uint32_t i = 0; i < count; i++) {
        text_printf(&list, "%s%s", i == 0 ? "" : i + 1 == count ? " or " : ", ", choices[i]);
        if (*word && strncmp(choices[i], word, strlen(word)) == 0) {
            found = i;
            matches++;
        }
    }
    if (matches == 1)
        return found;
    refuse(console, word, text_string(&list));
    return NO_INDEX;
}
