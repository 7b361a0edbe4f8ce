#include "api/host/journal.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

// Both ends are one build on one machine, so plain data goes as it lies in memory. The same
// `transfer` functions write a record and read it, which keeps the two from drifting apart.
typedef struct Codec {
    Arena *arena;
    Text out;
    const char *in, *end; // NULL when writing
} Codec;

static void transfer_bytes(Codec *codec, void *bytes, size_t size)
{
    if (!codec->in) {
        text_append(&codec->out, bytes, size);
    } else if (size <= (size_t)(codec->end - codec->in)) {
        memcpy(bytes, codec->in, size);
        codec->in += size;
    }
}

// The user of this sets every pointer in `object` again, since those that are read mean nothing.
#define TRANSFER(codec, object) transfer_bytes(codec, &(object), sizeof(object))

// A program may scribble on the file, so a count that is read cannot exceed what is left.
static size_t fitting(const Codec *codec, size_t count, size_t size)
{
    return codec->in ? MIN(count, (size_t)(codec->end - codec->in) / size) : count;
}

static void transfer_string(void *context, const char **string)
{
    Codec *codec = context;
    size_t size = !codec->in && *string ? strlen(*string) + 1 : 0;
    TRANSFER(codec, size);
    size = fitting(codec, size, 1);
    if (codec->in)
        *string = size ? arena_alloc(codec->arena, size + 1, 1) : NULL;
    if (size)
        transfer_bytes(codec, (char *)*string, size);
}

static void *transfer_array(void *context, void *items, uint32_t *count, size_t size)
{
    Codec *codec = context;
    transfer_bytes(codec, count, sizeof *count);
    *count = (uint32_t)fitting(codec, *count, size);
    if (codec->in)
        items = *count ? arena_alloc(codec->arena, *count, size) : NULL;
    if (*count)
        transfer_bytes(codec, items, *count * size);
    return items;
}

#define TRANSFER_VEC(codec, vec)                                                              \
    ((vec)->items = transfer_array(codec, (vec)->items, &(vec)->count, sizeof *(vec)->items), \
     (vec)->capacity = (codec)->in ? (vec)->count : (vec)->capacity)

// Without its variables, which a report does not need.
static const SourceMap *transfer_source(Codec *codec, const SourceMap *source)
{
    SourceMap sent = codec->in ? (SourceMap){0} : *source;
    SourceMap *received = ARENA_NEW(codec->arena, SourceMap);
    TRANSFER_VEC(codec, &sent.files);
    VEC_EACH (file, &sent.files) {
        transfer_string(codec, &file->path);
        transfer_string(codec, &file->text);
        source_add_file(codec->arena, received, file->path, file->text);
    }
    TRANSFER_VEC(codec, &sent.scopes);
    VEC_EACH (scope, &sent.scopes)
        transfer_string(codec, &scope->function);
    received->scopes = sent.scopes;
    return codec->in ? received : source;
}

static void transfer_record(Codec *codec, Record *record)
{
    TRANSFER(codec, *record);
    record->stats.gpu = NULL;
    record->stats.program = NULL;
    record->stats.by_instruction = NULL;
    TRANSFER_VEC(codec, &record->settings);
    VEC_EACH (setting, &record->settings) {
        transfer_string(codec, &setting->name);
        transfer_string(codec, &setting->value);
    }
    transfer_string(codec, &record->kernel);
    transfer_string(codec, &record->capture);
    transfer_string(codec, &record->key);
    transfer_string(codec, &record->message.place.file);
    transfer_string(codec, &record->message.message);
    transfer_string(codec, &record->message.hint);
    uint32_t count = record->finding != NULL;
    record->finding = transfer_array(codec, record->finding, &count, sizeof(Finding));
    if (!record->finding)
        return;
    record->finding->source = transfer_source(codec, record->finding->source);
    finding_visit(record->finding, codec, transfer_array, transfer_string, transfer_string);
}

// One write, so that processes cannot interleave. Gives the file's size after it, or -1. The file
// is opened each time, since a program may close descriptors that it did not open.
static off_t append(const char *path, const void *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return -1;
    off_t end = write(file, bytes, size) == (ssize_t)size ? lseek(file, 0, SEEK_CUR) : -1;
    close(file);
    return end;
}

bool journal_append(Arena *scratch, const char *path, const Record *record)
{
    Codec codec = {scratch, .out = {.arena = scratch}};
    Record copy = *record;
    size_t size = 0;
    TRANSFER(&codec, size);
    transfer_record(&codec, &copy);
    size = codec.out.length - sizeof size;
    memcpy(codec.out.chars, &size, sizeof size);
    return append(path, codec.out.chars, codec.out.length) >= 0;
}

// The count is the size of a file beside the journal, which each dispatch makes a byte longer.
bool journal_next_dispatch(const char *path, uint64_t *number)
{
    Arena *arena = arena_create();
    off_t end = append(arena_printf(arena, "%s.count", path), ".", 1);
    arena_destroy(arena);
    *number = (uint64_t)end;
    return end >= 0;
}

bool journal_read(FILE *stream, Arena *arena, Record *record)
{
    off_t start = ftello(stream);
    size_t size = 0;
    fseeko(stream, 0, SEEK_END);
    uint64_t left = (uint64_t)(ftello(stream) - start);
    fseeko(stream, start, SEEK_SET);
    bool is_whole = fread(&size, sizeof size, 1, stream) && size < left;
    char *bytes = is_whole ? arena_alloc(arena, size + 1, 1) : NULL;
    if (!bytes || fread(bytes, 1, size, stream) != size) {
        fseeko(stream, start, SEEK_SET);
        return false;
    }
    *record = (Record){0};
    transfer_record(&(Codec){arena, .in = bytes, .end = bytes + size}, record);
    return true;
}
