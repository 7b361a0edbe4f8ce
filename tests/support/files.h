// Memory and files that last as long as one test.
#pragma once

#include <string.h>

#include "base/file.h"

Arena *test_arena(void);
Diagnostics *test_diagnostics(void);
// Every message and hint recorded in test_diagnostics, one to a line.
const char *test_messages(void);

// A path in the test's own temporary folder.
const char *test_path(const char *name);
// Writes a file there, making any folders in `name`, and returns its path.
const char *test_file(const char *name, const char *text);
const char *test_binary_file(const char *name, const void *bytes, size_t size);
const char *test_read(const char *path);

// Calls `release` when the test ends, latest first.
void test_release_later(void (*release)(void *), void *thing);
// Splits at spaces, but not within single quotes. The list ends with NULL.
char **test_words(const char *line, int *count);

void assert_contains_at(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) assert_contains_at(text, part, __FILE__, __LINE__)
