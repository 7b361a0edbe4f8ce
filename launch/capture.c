#include "launch/capture.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/temporary.h"
#include "launch/binding/binder.h"
#include "launch/images/encodings.h"
#include "model/value.h"

enum { MAX_NAME_LENGTH = 80 };

typedef struct Writer {
    const Capture *capture;
    Arena *arena;
    const char *folder;
    Text yaml;
    Diagnostics *diagnostics;
} Writer;

static void add_quoted(Text *text, const char *string)
{
    text_add(text, "\"");
    for (const unsigned char *at = (const unsigned char *)string; *at; at++)
        text_printf(text, *at < ' ' || strchr("\"\\\x7F", *at) ? "\\x%02x" : "%c", *at);
    text_add(text, "\"");
}

static void add_key(Writer *writer, const char *key, const char *value)
{
    text_printf(&writer->yaml, "%s: ", key);
    add_quoted(&writer->yaml, value);
    text_add(&writer->yaml, "\n");
}

static void add_list(Writer *writer, const char *key, const StringList *list)
{
    VEC_EACH (item, list) {
        text_printf(&writer->yaml, item == list->items ? "%s: [" : ", ", key);
        add_quoted(&writer->yaml, *item);
    }
    text_add(&writer->yaml, list->count ? "]\n" : "");
}

static const char *file_name_of(Arena *arena, const char *name)
{
    char *plain = arena_copy(arena, name, MIN(strlen(name), MAX_NAME_LENGTH));
    for (char *at = plain; *at; at++)
        *at = isalnum((unsigned char)*at) || *at == '-' ? *at : '_';
    return plain;
}

static bool write_once(Writer *writer, const char *name, const void *bytes, size_t size)
{
    const char *path = path_join(writer->arena, writer->folder, name);
    return file_exists(path) ||
           (folder_create(path_folder(writer->arena, path), writer->diagnostics) &&
            file_write(path, bytes, size, writer->diagnostics));
}

static bool add_data_file(Writer *writer, const char *key, const char *name, const void *bytes,
                          size_t size)
{
    const char *path = arena_printf(writer->arena, "data/%s-%016" PRIx64 ".bin",
                                    file_name_of(writer->arena, name), hash_bytes(0, bytes, size));
    text_printf(&writer->yaml, "%s: %s", key, path);
    return write_once(writer, path, bytes, size);
}

// With a final slash. A file that was given as text may lie in a folder that is on no disk.
static const char *real_folder(Arena *arena, const char *folder)
{
    char path[PATH_MAX];
    if (realpath(folder, path))
        return arena_printf(arena, "%s%s", path, path[1] ? "/" : "");
    const char *parent = path_folder(arena, folder);
    return strcmp(parent, folder) == 0
               ? "/"
               : arena_printf(arena, "%s%s/", real_folder(arena, parent), path_name(folder));
}

static size_t common_folder_length(const StringList *folders)
{
    const char *first = folders->count ? folders->items[0] : "/";
    size_t length = strlen(first);
    VEC_EACH (folder, folders)
        while (strncmp(*folder, first, length) != 0 || first[length - 1] != '/')
            length--;
    return length;
}

// The files keep their places relative to each other, so that every #include finds its file.
static bool add_sources(Writer *writer)
{
    Arena *arena = writer->arena;
    const SpirvModule *module = writer->capture->shader->module;
    StringList folders = {0}, includes = {0};
    uint64_t hash = 0;
    VEC_EACH (file, &module->files) {
        VEC_PUSH(arena, &folders, real_folder(arena, path_folder(arena, file->path)));
        if (!file->text)
            return add_data_file(writer, "program", "program", module->words,
                                 module->word_count * sizeof *module->words);
        hash = hash_bytes(hash, file->text, strlen(file->text) + 1);
    }
    VEC_EACH (include, &writer->capture->source->include_folders)
        if (module->files.count > 1 && folder_exists(*include))
            VEC_PUSH(arena, &folders, real_folder(arena, *include));
    size_t common = common_folder_length(&folders);
    for (uint32_t i = 0; i < folders.count; i++) {
        const char *folder = arena_printf(arena, "source/%08x/%s", (uint32_t)(hash ^ hash >> 32),
                                          folders.items[i] + common);
        if (i >= module->files.count) {
            VEC_PUSH(arena, &includes, folder);
            continue;
        }
        const SourceFile *file = &module->files.items[i];
        const char *path = arena_printf(arena, "%s%s", folder, path_name(file->path));
        if (i == 0)
            add_key(writer, "program", path);
        if (!write_once(writer, path, file->text, strlen(file->text)))
            return false;
    }
    add_list(writer, "include", &includes);
    return true;
}

static void add_settings(Writer *writer)
{
    const Settings *settings = writer->capture->settings;
    for (const Option *option = launch_options; option->name; option++) {
        StringList values = {0};
        VEC_EACH (setting, settings)
            if (strcmp(setting->name, option->name) == 0)
                VEC_PUSH(writer->arena, &values, setting->value);
        if (is_one_of(option->name, WORDS("allow", "deny")))
            add_list(writer, option->name, &values);
        else if (values.count && !is_one_of(option->name, WORDS("fast", "no-timing")))
            add_key(writer, option->name, VEC_LAST(&values));
    }
}

static void add_constants(Writer *writer)
{
    const FrontendOptions *options = &writer->capture->shader->options;
    text_add(&writer->yaml, options->specialization_count ? "constants:\n" : "");
    for (uint32_t i = 0; i < options->specialization_count; i++)
        add_key(writer, arena_printf(writer->arena, "  %s", options->specializations[i].name),
                options->specializations[i].value);
}

static void add_sizes(Writer *writer, const char *key, const uint32_t *sizes)
{
    for (uint32_t axis = 0; axis < writer->capture->dispatch->grid.dimensions; axis++)
        text_printf(&writer->yaml, "%s%s%u", axis ? "" : key, axis ? ", " : ": [", sizes[axis]);
    text_add(&writer->yaml, "]\n");
}

static bool is_plain_number(const Type *type, const Buffer *buffer)
{
    return type_is_scalar(type) && buffer->size == type->size &&
           isfinite(scalar_to_double(type, buffer->bytes));
}

// The keys of a map, without its braces.
static bool add_contents(Writer *writer, const char *name, const Buffer *buffer)
{
    bool has_unset = buffer->is_set && memchr(buffer->is_set, 0, buffer->size);
    return add_data_file(writer, "file", name, buffer->bytes, buffer->size) &&
           (!has_unset ||
            add_data_file(writer, ", written", "written", buffer->is_set, buffer->size));
}

// A kernel that follows pointers may reach any buffer, by the number that is in the pointer.
static bool is_in_memory(const Dispatch *dispatch, const Buffer *buffer)
{
    return dispatch->program->interface.follows_pointers && buffer->identity && buffer->bytes;
}

static bool add_memory(Writer *writer)
{
    const Dispatch *dispatch = writer->capture->dispatch;
    const char *key = "memory:\n";
    VEC_EACH (buffer, dispatch->buffers) {
        uint32_t number = (*buffer)->identity - FIRST_IDENTITY;
        if (!is_in_memory(dispatch, *buffer))
            continue;
        text_printf(&writer->yaml, "%s  buffer%u: {number: %u, ", key, number, number);
        key = "";
        if (!add_contents(writer, "buffer", *buffer))
            return false;
        text_add(&writer->yaml, "}\n");
    }
    return true;
}

static bool add_buffer(Writer *writer, const Resource *resource, const Buffer *buffer)
{
    Text *yaml = &writer->yaml;
    if (!buffer) {
        text_add(yaml, "{count: 0}  # a null pointer");
    } else if (resource->kind == RESOURCE_CONSTANTS && is_plain_number(resource->type, buffer)) {
        add_value(yaml, resource->type, buffer->bytes, RADIX_DECIMAL);
    } else if (is_in_memory(writer->capture->dispatch, buffer)) {
        text_printf(yaml, "{use: buffer%u}", buffer->identity - FIRST_IDENTITY);
    } else {
        text_add(yaml, "{");
        if (!add_contents(writer, resource_name(resource), buffer))
            return false;
        text_add(yaml, "}");
    }
    return true;
}

static bool add_image(Writer *writer, const Resource *resource, const Image *image)
{
    Packing packing = image_packing(image);
    size_t count = image_level_bytes(image, 0) / sizeof(Texel), size = packed_texel_size(packing);
    uint8_t *bytes = arena_alloc(writer->arena, count, size);
    for (size_t i = 0; i < count; i++)
        texel_pack(packing, ((const Texel *)image->levels[0])[i], bytes + i * size);
    bool is_row = image->dimension == IMAGE_1D || image->dimension == IMAGE_BUFFER;
    text_printf(&writer->yaml,
                "{format: %s, layers: %u, size: ", encoding_of_packing(packing)->name,
                image->layers);
    text_printf(&writer->yaml,
                is_row                         ? "%u"
                : image->dimension == IMAGE_3D ? "%ux%ux%u"
                                               : "%ux%u",
                image->width, image->height, image->depth);
    bool written = add_data_file(writer, ", file", resource_name(resource), bytes, count * size);
    text_add(&writer->yaml, "}");
    return written;
}

// The earlier resource that is bound to the same data, or NULL.
static const Resource *first_user(const Dispatch *dispatch, uint32_t index)
{
    const Slot *slot = dispatch->bindings[index].slots.items;
    for (uint32_t i = 0; slot && (slot->buffer || slot->image) && i < index; i++) {
        const Slot *other = dispatch->bindings[i].slots.items;
        if (other && other->buffer == slot->buffer && other->image == slot->image)
            return &dispatch->program->interface.resources.items[i];
    }
    return NULL;
}

static bool add_argument(Writer *writer, uint32_t index)
{
    const Dispatch *dispatch = writer->capture->dispatch;
    const Resource *resource = &dispatch->program->interface.resources.items[index];
    const Binding *binding = &dispatch->bindings[index];
    Slot slot = binding->slots.count ? binding->slots.items[0] : (Slot){0};
    Text *yaml = &writer->yaml;
    text_add(yaml, "\n  ");
    add_quoted(yaml, resource_name(resource));
    text_add(yaml, ": ");
    if (resource->kind == RESOURCE_LDS) {
        text_printf(yaml, "{local: %u}", binding->lds_size);
    } else if (first_user(dispatch, index)) {
        text_add(yaml, "{use: ");
        add_quoted(yaml, resource_name(first_user(dispatch, index)));
        text_add(yaml, "}");
    } else if (slot.image) {
        return add_image(writer, resource, slot.image);
    } else if (slot.sampler) {
        text_printf(yaml, "{filter: %s, address: %s, unnormalized: %s}",
                    filter_names[slot.sampler->filter], address_names[slot.sampler->address[0]],
                    slot.sampler->unnormalized ? "true" : "false");
    } else {
        return add_buffer(writer, resource, slot.buffer);
    }
    return true;
}

static bool add_dispatch(Writer *writer)
{
    const Capture *capture = writer->capture;
    const Grid *grid = &capture->dispatch->grid;
    add_key(writer, "entry", capture->source->entry);
    if (capture->source->compiler)
        add_key(writer, "compiler", capture->source->compiler);
    add_list(writer, "define", &capture->source->defines);
    add_list(writer, "flags", &capture->source->flags);
    add_constants(writer);
    add_settings(writer);
    add_sizes(writer, "global", grid->global);
    add_sizes(writer, "local", grid->local);
    if (grid->offset[0] || grid->offset[1] || grid->offset[2])
        add_sizes(writer, "offset", grid->offset);
    if (!add_memory(writer))
        return false;
    text_add(&writer->yaml, "args:");
    const Interface *interface = &capture->dispatch->program->interface;
    for (uint32_t i = 0; i < interface->resources.count; i++)
        if ((resource_needs_binding(&interface->resources.items[i]) ||
             capture->dispatch->bindings[i].slots.count) &&
            !add_argument(writer, i))
            return false;
    text_add(&writer->yaml, "\n");
    return true;
}

const char *capture_write(const Capture *capture, const char *folder, const char *name,
                          Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Writer writer = {capture, arena, folder, {.arena = arena}, diagnostics};
    const char *path = arena_printf(arena, "%s/%s.yaml", folder, file_name_of(arena, name));
    text_add(&writer.yaml, "version: 1\n");
    return add_sources(&writer) && add_dispatch(&writer) &&
                   file_write(path, writer.yaml.chars, writer.yaml.length, diagnostics)
               ? path
               : NULL;
}

static Slot copy_slot(Arena *arena, Slot slot)
{
    if (slot.buffer) {
        Buffer *buffer = slot.buffer = arena_copy(arena, slot.buffer, sizeof(Buffer));
        buffer->bytes = buffer->bytes ? arena_copy(arena, buffer->bytes, buffer->size) : NULL;
        buffer->is_set = buffer->is_set ? arena_copy(arena, buffer->is_set, buffer->size) : NULL;
    }
    if (slot.image) {
        Image *image = slot.image = arena_copy(arena, slot.image, sizeof(Image));
        for (uint32_t level = 0; level < image->level_count; level++)
            image->levels[level] =
                arena_copy(arena, image->levels[level], image_level_bytes(image, level));
    }
    return slot;
}

const Dispatch *capture_snapshot(Arena *arena, const Dispatch *dispatch)
{
    const Interface *interface = &dispatch->program->interface;
    Dispatch *copy = arena_copy(arena, dispatch, sizeof *dispatch);
    copy->bindings = dispatch_of(arena, dispatch->program).bindings;
    BufferList *buffers = ARENA_NEW(arena, BufferList);
    copy->buffers = buffers;
    VEC_EACH (buffer, dispatch->buffers)
        if (is_in_memory(dispatch, *buffer))
            VEC_PUSH(arena, buffers, copy_slot(arena, (Slot){.buffer = *buffer}).buffer);
    for (uint32_t i = 0; i < interface->resources.count; i++) {
        const Resource *same = first_user(dispatch, i);
        copy->bindings[i].lds_size = dispatch->bindings[i].lds_size;
        if (same)
            copy->bindings[i] = copy->bindings[same - interface->resources.items];
        else if (dispatch->bindings[i].slots.count)
            dispatch_bind(arena, copy, i, copy_slot(arena, dispatch->bindings[i].slots.items[0]));
    }
    return copy;
}
