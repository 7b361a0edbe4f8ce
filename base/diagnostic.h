// Problems with the input or the environment, as data. Library code records one and returns false
// or NULL; the client decides how to show it. (What a run finds in a shader is a Finding instead.)
#pragma once

#include "base/vec.h"

typedef enum Severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

// A place in a user's file. Lines and columns count from 1; NULL and 0 mean unknown.
typedef struct Place {
    const char *file;
    uint32_t line, column;
} Place;

#define NOWHERE ((Place){0})

typedef struct Diagnostic {
    Severity severity;
    Place place;
    const char *message;
    const char *hint; // what to do about it, or NULL
} Diagnostic;

// Start one with `Diagnostics diagnostics = {.arena = arena}`. It copies every string.
typedef struct Diagnostics {
    Arena *arena;
    VEC(Diagnostic) list;
} Diagnostics;

// Records an error and returns false, so that callers can `return fail(...)`.
bool fail(Diagnostics *diagnostics, Place place, const char *format, ...) PRINTF_LIKE(3);
void diagnose(Diagnostics *diagnostics, Severity severity, Place place, const char *format, ...)
    PRINTF_LIKE(4);
// Gives the latest diagnostic its hint, and returns false as `fail` does.
bool add_hint(Diagnostics *diagnostics, const char *format, ...) PRINTF_LIKE(2);
// The first error, or NULL.
const Diagnostic *first_error(const Diagnostics *diagnostics);
const char *severity_name(Severity severity);
