// A string that grows in an arena. Start one with `Text text = {.arena = arena}`.
#pragma once

#include <ctype.h>
#include <string.h>

#include "base/vec.h"

typedef struct Text {
    Arena *arena;
    char *chars;
    size_t length, capacity;
} Text;

void text_append(Text *text, const char *chars, size_t length);
void text_add(Text *text, const char *string);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
// Adds users' text for a terminal: control characters other than tab become visible escapes.
void text_add_printable(Text *text, const char *string);
// The same for several lines. Each is ended, and each but the first begins with `indent`.
void text_add_lines(Text *text, const char *lines, const char *indent);
// In single quotes if a shell would otherwise not take it as it is.
void text_add_shell_word(Text *text, const char *word);
// Never NULL.
const char *text_string(const Text *text);

typedef VEC(const char *) StringList;

bool list_contains(const StringList *list, const char *string);

// The candidate that `word` is most likely a typing slip for, or NULL.
const char *closest_word(const char *word, const char *const *candidates, size_t count);

// A list that ends with NULL.
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
bool is_one_of(const char *word, const char *const *words);
// Whether the `length` characters at `word` are a word of a list such as " if else ".
bool is_word_in(const char *list, const char *word, size_t length);
// Whether `text` starts with a word of a list such as "s_load s_buffer".
bool starts_with_any(const char *text, const char *list);
const char *list_joined(Arena *arena, const StringList *list, const char *separator);
char *lower_case(Arena *arena, const char *text);
// Whether `text` is `end`, or ends with it after one of the `separators`.
bool ends_with_parts(const char *text, const char *end, const char *separators);
// Of the name or number that starts here.
size_t identifier_length(const char *at);

static inline bool is_identifier_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

// What follows `prefix` in `string`, or NULL if it begins otherwise.
static inline const char *after_prefix(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0 ? string + strlen(prefix) : NULL;
}
