// What a launch file teaches: its `lesson:` key.
#pragma once

#include "base/diagnostic.h"

typedef struct Caption {
    uint32_t pass;
    uint32_t file, line; // in that pass's SourceMap
    const char *text;
} Caption;

// Strings are NULL where the file says nothing.
typedef struct Lesson {
    const char *title, *question, *watch, *try_this;
    const char *beside; // the launch file that this one is best compared with
    uint32_t pass;      // the one to show first
    VEC(Caption) captions;
} Lesson;
