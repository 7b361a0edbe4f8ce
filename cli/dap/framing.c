#include "cli/dap/framing.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool dap_reader_feed(DapReader *reader, const char *bytes, size_t size)
{
    if (reader->size + size >= reader->capacity) {
        size_t capacity = 2 * (reader->size + size) + 1;
        char *grown = realloc(reader->bytes, capacity);
        if (!grown)
            return false;
        reader->bytes = grown;
        reader->capacity = capacity;
    }
    memcpy(reader->bytes + reader->size, bytes, size);
    reader->size += size;
    reader->bytes[reader->size] = '\0';
    return true;
}

// With its blank line; 0 if that has not come.
static size_t header_size(const DapReader *reader)
{
    for (size_t size = 4; size <= MIN(reader->size, MAX_DAP_HEADER); size++)
        if (memcmp(reader->bytes + size - 4, "\r\n\r\n", 4) == 0)
            return size;
    return 0;
}

static bool parse_length(const char *field, size_t *length, Diagnostics *diagnostics)
{
    const char *digits = field + strspn(field, " \t");
    size_t count = strspn(digits, "0123456789");
    if (count == 0 || digits[count + strspn(digits + count, " \t")] != '\r')
        return fail(diagnostics, NOWHERE, "a message's Content-Length is not a number");
    unsigned long long number = strtoull(digits, NULL, 10);
    if (number > MAX_DAP_MESSAGE)
        return fail(diagnostics, NOWHERE, "a message is longer than %d bytes", MAX_DAP_MESSAGE);
    *length = number;
    return true;
}

static bool find_length(const char *header, size_t size, size_t *length, Diagnostics *diagnostics)
{
    static const char name[] = "Content-Length:";
    for (size_t at = 0; at < size; at++) {
        bool starts_line = at == 0 || header[at - 1] == '\n';
        if (starts_line && strncasecmp(header + at, name, strlen(name)) == 0)
            return parse_length(header + at + strlen(name), length, diagnostics);
    }
    return fail(diagnostics, NOWHERE, "a message has no Content-Length header");
}

static json_t *parse_content(const char *bytes, size_t size, Diagnostics *diagnostics)
{
    json_error_t error;
    json_t *message = json_loadb(bytes, size, 0, &error);
    if (json_is_object(message))
        return message;
    fail(diagnostics, NOWHERE, "a message is not a JSON object: %s",
         message ? "it is an array" : error.text);
    json_decref(message);
    return NULL;
}

DapRead dap_reader_next(DapReader *reader, json_t **message, Diagnostics *diagnostics)
{
    size_t header = header_size(reader), length = 0;
    if (header == 0 && reader->size < MAX_DAP_HEADER)
        return DAP_INCOMPLETE;
    if (!find_length(reader->bytes, header, &length, diagnostics))
        return DAP_BROKEN;
    if (reader->size < header + length)
        return DAP_INCOMPLETE;
    *message = parse_content(reader->bytes + header, length, diagnostics);
    reader->size -= header + length;
    memmove(reader->bytes, reader->bytes + header + length, reader->size + 1);
    return *message ? DAP_MESSAGE : DAP_SKIPPED;
}

void dap_reader_close(DapReader *reader)
{
    free(reader->bytes);
    *reader = (DapReader){0};
}

bool dap_write(FILE *stream, const json_t *message)
{
    char *content = json_dumps(message, JSON_COMPACT);
    bool written =
        content && fprintf(stream, "Content-Length: %zu\r\n\r\n%s", strlen(content), content) > 0;
    free(content);
    return written && fflush(stream) == 0;
}
