// The copies of a shader and its includes that a compiler reads. They are plain UTF-8 under plain
// names, line for line like the originals, with each #include resolved as on Windows: in either
// kind of quotes, with backslashes, and in any letter case.
#pragma once

#include "frontend/compilers/job.h"

// Fills in the module's files and the job's copies.
bool load_sources(Job *job);
bool write_copies(Job *job);
const char *copy_path(const Job *job, uint32_t file);
// Whether a name with this prefix occurs in any of the files, outside comments.
bool sources_mention(const Job *job, const char *prefix);

// The first mention of a copy in a compiler's text, with its folder if that is there.
typedef struct CopyMention {
    const char *start, *end; // NULL if there is none
    uint32_t file;
} CopyMention;

CopyMention find_copy_mention(const Job *job, const char *text);
