#include "launch/data/numbers.h"

bool numbers_read(Arena *arena, const char *path, const Type *scalar, Numbers *numbers,
                  Diagnostics *diagnostics)
{
    if (path_has_extension(path, ".csv") || path_has_extension(path, ".tsv")) {
        const char *text = file_read_text(arena, path, diagnostics);
        return text && csv_decode(arena, text, path, scalar, numbers, diagnostics);
    }
    bool is_png = path_has_extension(path, ".png");
    if (!is_png && !path_has_extension(path, ".npy")) {
        fail(diagnostics, NOWHERE, "cannot tell from its name what kind of file %s is", path);
        return add_hint(diagnostics, "data files end with .npy, .csv, .bin or .png; a single file "
                                     "for a whole image may also be .dds, .ktx2, .exr or .hdr");
    }
    Bytes bytes = file_read(arena, path, UINT32_MAX, diagnostics);
    return bytes.data &&
           (is_png ? png_decode : npy_decode)(arena, bytes, path, numbers, diagnostics);
}

bool data_can_save(const Data *data, const char *path, Place place, Diagnostics *diagnostics)
{
    if (path_has_extension(path, ".png") && !data->image) {
        fail(diagnostics, place, "`%s` is a buffer, and only an image can be saved as .png",
             data->name);
        return add_hint(diagnostics, "save it as .npy, .csv or .bin");
    }
    if (!path_has_extension(path, ".png") && !path_has_extension(path, ".npy") &&
        !path_has_extension(path, ".csv") && !path_has_extension(path, ".bin")) {
        fail(diagnostics, place, "cannot tell from its name what kind of file %s is to be", path);
        return add_hint(diagnostics, "end it with .npy, .csv, .bin or, for an image, .png");
    }
    const char *folder = path_folder(diagnostics->arena, path);
    return folder_exists(folder) ||
           fail(diagnostics, place, "cannot write %s: there is no folder %s", path, folder);
}

// A buffer keeps its padding, so that it reads back as it was. An image has only its channels.
static void raw_encode(FILE *stream, Arena *arena, const Data *data)
{
    Buffer buffer = data_as_buffer(arena, data);
    size_t run = data->image ? 4 * (size_t)data->image->channels : buffer.size;
    size_t stride = data->image ? buffer.element->size : buffer.size;
    for (size_t offset = 0; offset < buffer.size; offset += stride)
        stream_write_large(stream, buffer.bytes + offset, run);
}

static const char *encode(FILE *stream, Arena *arena, const Data *data, const char *path)
{
    if (path_has_extension(path, ".png"))
        return png_encode(stream, arena, data->image);
    if (path_has_extension(path, ".npy"))
        npy_encode(stream, arena, data);
    else if (path_has_extension(path, ".csv"))
        csv_encode(stream, arena, data);
    else
        raw_encode(stream, arena, data);
    return NULL;
}

bool data_save(const Data *data, const char *path, Diagnostics *diagnostics)
{
    Arena *arena = arena_create();
    FileWriter writer;
    bool saved = data_can_save(data, path, NOWHERE, diagnostics) &&
                 file_begin(&writer, arena, path, diagnostics);
    const char *failure = saved ? encode(writer.stream, arena, data, path) : NULL;
    if (saved && (!failure || ferror(writer.stream))) {
        saved = file_commit(&writer, diagnostics);
    } else if (saved) {
        file_abandon(&writer);
        saved = fail(diagnostics, NOWHERE, "cannot write %s: %s", path, failure);
    }
    arena_destroy(arena);
    return saved;
}
