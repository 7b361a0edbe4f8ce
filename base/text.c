#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void reserve(Text *text, size_t extra)
{
    if (text->length + extra < text->capacity)
        return;
    text->capacity = 2 * (text->length + extra) + 32;
    char *grown = arena_alloc(text->arena, text->capacity, 1);
    text->chars = text->length ? memcpy(grown, text->chars, text->length) : grown;
}

void text_append(Text *text, const char *chars, size_t length)
{
    reserve(text, length);
    if (length)
        memcpy(text->chars + text->length, chars, length);
    text->length += length;
    text->chars[text->length] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0)
        return;
    reserve(text, (size_t)length);
    va_start(arguments, format);
    vsnprintf(text->chars + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
}

void text_add_printable(Text *text, const char *string)
{
    for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
        // Terminals obey U+0080 to U+009F too.
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] <= 0x9F)
            text_printf(text, "\\u%04x", *++at);
        else if ((*at < ' ' && *at != '\t') || *at == 0x7F)
            text_printf(text, "\\x%02x", *at);
        else
            text_append(text, (const char *)at, 1);
    }
}

void text_add_lines(Text *text, const char *lines, const char *indent)
{
    do {
        size_t length = strcspn(lines, "\n");
        text_add_printable(text, arena_copy(text->arena, lines, length));
        lines += length + (lines[length] != '\0');
        text_printf(text, "\n%s", *lines ? indent : "");
    } while (*lines);
}

const char *text_string(const Text *text)
{
    return text->chars ? text->chars : "";
}

enum { LONGEST_WORD = 63 };

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Insertions, deletions, changes and swaps of neighbours count one each.
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD)
        return SIZE_MAX;
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            int best = (int)(i + j);
            if (i && j)
                best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1,
                           cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

const char *closest_word(const char *word, const char *const *candidates, size_t count)
{
    const char *closest = NULL;
    size_t too_far = MAX(strlen(word) / 3, 1) + 1;
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(word, candidates[i]);
        if (distance < too_far) {
            closest = candidates[i];
            too_far = distance;
        }
    }
    return closest;
}

bool list_contains(const StringList *list, const char *string)
{
    VEC_EACH (item, list)
        if (strcmp(*item, string) == 0)
            return true;
    return false;
}

void text_add_shell_word(Text *text, const char *word)
{
    bool is_plain = *word;
    for (const char *at = word; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("_./+-=,:", *at);
    text_add(text, is_plain ? "" : "'");
    for (; *word; word++)
        text_append(text, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    text_add(text, is_plain ? "" : "'");
}

bool is_one_of(const char *word, const char *const *words)
{
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

bool is_word_in(const char *list, const char *word, size_t length)
{
    for (const char *at = list; at && length; at = strchr(at + 1, ' '))
        if (strncmp(at + 1, word, length) == 0 && at[1 + length] == ' ')
            return true;
    return false;
}

bool starts_with_any(const char *text, const char *list)
{
    for (size_t length; (length = strcspn(list, " ")); list += length + (list[length] != 0))
        if (strncmp(text, list, length) == 0)
            return true;
    return false;
}

char *lower_case(Arena *arena, const char *text)
{
    char *copy = arena_string(arena, text);
    for (char *at = copy; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return copy;
}

const char *list_joined(Arena *arena, const StringList *list, const char *separator)
{
    Text text = {.arena = arena};
    VEC_EACH (item, list)
        text_printf(&text, "%s%s", text.length ? separator : "", *item);
    return text_string(&text);
}

bool ends_with_parts(const char *text, const char *end, const char *separators)
{
    size_t length = strlen(text), wanted = strlen(end);
    return length >= wanted && strcmp(text + length - wanted, end) == 0 &&
           (length == wanted || strchr(separators, text[length - wanted - 1]));
}

size_t identifier_length(const char *at)
{
    size_t length = 0;
    while (is_identifier_character(at[length]))
        length++;
    return length;
}
