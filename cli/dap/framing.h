// The Debug Adapter Protocol's envelope: a Content-Length header, a blank line, and a JSON object.
// Bytes are fed in as they come, in pieces of any size.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/diagnostic.h"

enum { MAX_DAP_HEADER = 4096, MAX_DAP_MESSAGE = 16 * 1024 * 1024 };

// A zeroed one is empty.
typedef struct DapReader {
    char *bytes;
    size_t size, capacity;
} DapReader;

typedef enum DapRead {
    DAP_MESSAGE,
    DAP_INCOMPLETE, // feed it more
    DAP_SKIPPED,    // the content was not a JSON object; the stream goes on
    DAP_BROKEN,     // the header was wrong, so the next message cannot be found
} DapRead;

bool dap_reader_feed(DapReader *reader, const char *bytes, size_t size);
// The caller releases `*message`. The last two outcomes come with a diagnostic.
DapRead dap_reader_next(DapReader *reader, json_t **message, Diagnostics *diagnostics);
void dap_reader_close(DapReader *reader);

bool dap_write(FILE *stream, const json_t *message);
