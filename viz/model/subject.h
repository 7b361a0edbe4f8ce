// A Subject is one compilation of a FILE with its debug session: what the view is a view of.
#pragma once

#include "api/run.h"
#include "sim/debug/session.h"
#include "viz/canvas/canvas.h"
#include "viz/model/syntax.h"

// How an output is at the end of the run. The one that does not apply is empty.
typedef struct Ending {
    Picture picture;
    Buffer buffer; // empty too if it is very large
    size_t used;   // of its bytes; only zeros follow
} Ending;

typedef struct Subject {
    Arena *arena;
    Diagnostics diagnostics;
    Workload *workload;
    Run *run;
    Session *session; // NULL if it could not be loaded
    CodeFile **code;  // [pass][file]
    Ending *endings;  // for each of the run's data; NULL until they are known
} Subject;

// Never NULL. Any thread may call it.
Subject *subject_load(const char *path, const Settings *settings);
void subject_destroy(Subject *subject);
// Fills in `endings`, when the session stands at the end of the run.
void subject_keep_endings(Subject *subject);

// The lesson's title, or the file's name.
const char *subject_title(const Subject *subject);
// Of the pass in focus.
const Program *subject_program(const Subject *subject);
CodeLine subject_line(const Subject *subject, Location location);
// The first error, or else the first warning; or NULL.
const Finding *subject_worst_finding(const Subject *subject);
// The finding that says that the wave in focus never ends, or NULL.
const Finding *subject_hang(const Subject *subject);
// What the lesson says about that line, or NULL.
const char *subject_lesson_caption(const Subject *subject, Location location);
