// A Device's buffers and images. Each has an arena of its own, so that it can be freed alone.
// A buffer without one takes nothing from `bytes_left`.
#include <inttypes.h>
#include <string.h>

#include "device/device.h"
#include "model/image.h"
#include "model/value.h"

static bool reserve(Device *device, const char *name, uint64_t size, Place place,
                    Diagnostics *diagnostics)
{
    if (size > device->bytes_left)
        return fail(diagnostics, place,
                    "with `%s`, the buffers and images need more memory than this computer has",
                    name);
    device->bytes_left -= size;
    return true;
}

static Buffer *add_buffer(Device *device, const char *name, void *bytes, size_t size)
{
    Buffer buffer = {arena_string(device->arena, name), bytes, size, scalar_type(TYPE_UINT, 1),
                     .identity = FIRST_IDENTITY + device->buffers.count};
    VEC_PUSH(device->arena, &device->buffers, arena_copy(device->arena, &buffer, sizeof buffer));
    return VEC_LAST(&device->buffers);
}

Buffer *device_allocate(Device *device, const char *name, const Type *element, uint64_t count,
                        Place place, Diagnostics *diagnostics)
{
    if (count > MAX_BUFFER_SIZE / MAX(element->size, 1)) {
        fail(diagnostics, place, "`%s` is too large: %" PRIu64 " x %s is over the limit of %u MiB",
             name, count, element->name, MAX_BUFFER_SIZE >> 20);
        return NULL;
    }
    if (!reserve(device, name, count * element->size, place, diagnostics))
        return NULL;
    Buffer *buffer = add_buffer(device, name, NULL, count * element->size);
    buffer->element = element;
    buffer->memory = arena_create();
    buffer->bytes = arena_try_alloc(buffer->memory, buffer->size + 1, 1);
    if (buffer->bytes)
        return buffer;
    device_free(device, buffer);
    fail(diagnostics, place, "there is not enough memory for `%s`", name);
    return NULL;
}

Buffer *device_view(Device *device, const Buffer *whole, size_t offset, size_t size)
{
    Buffer *view = add_buffer(device, whole->name, whole->bytes + offset, size);
    view->is_set = whole->is_set ? whole->is_set + offset : NULL;
    view->unset_count = whole->unset_count;
    return view;
}

Buffer *device_borrow(Device *device, const char *name, void *bytes, size_t size, uint32_t identity)
{
    Buffer *buffer = add_buffer(device, name, bytes, size);
    buffer->identity = identity ? identity : buffer->identity;
    if (size <= device->bytes_left) {
        device->bytes_left -= size;
        buffer->memory = arena_create();
    }
    return buffer;
}

void device_free(Device *device, Buffer *buffer)
{
    device->bytes_left += buffer->memory ? buffer->size : 0;
    arena_destroy(buffer->memory);
    *buffer =
        (Buffer){.name = buffer->name, .element = buffer->element, .identity = buffer->identity};
}

bool buffer_mark_unset(Buffer *buffer, Place place, Diagnostics *diagnostics)
{
    buffer->is_set = arena_try_alloc(buffer->memory, buffer->size + 1, 1);
    if (!buffer->is_set)
        return fail(diagnostics, place, "there is not enough memory to check `%s`", buffer->name);
    buffer->unset_count = ARENA_NEW(buffer->memory, uint32_t);
    *buffer->unset_count = buffer->size;
    return true;
}

void buffer_mark_set(Buffer *buffer, size_t offset, size_t size)
{
    if (!buffer->is_set || !*buffer->unset_count)
        return;
    for (uint8_t *state = buffer->is_set + offset; size--; *state++ = 1)
        *buffer->unset_count -= !*state;
}

void buffer_copy(Buffer *to, size_t to_offset, const Buffer *from, size_t from_offset, size_t size)
{
    memmove(to->bytes + to_offset, from->bytes + from_offset, size);
    if (!from->is_set || !to->is_set) {
        buffer_mark_set(to, to_offset, size);
        return;
    }
    for (size_t i = 0; i < size; i++)
        *to->unset_count += to->is_set[to_offset + i] - from->is_set[from_offset + i];
    memmove(to->is_set + to_offset, from->is_set + from_offset, size);
}

static uint64_t image_bytes(const Image *image)
{
    uint64_t size = 0;
    for (uint32_t level = 0; level < image->level_count; level++)
        size += image_level_bytes(image, level);
    return size;
}

Image *device_allocate_image(Device *device, const Image *description, Place place,
                             Diagnostics *diagnostics)
{
    Arena *memory = arena_create();
    Image *image = image_create(memory, description, place, diagnostics);
    if (!image || !reserve(device, image->name, image_bytes(image), place, diagnostics)) {
        arena_destroy(memory);
        return NULL;
    }
    image->memory = memory;
    VEC_PUSH(device->arena, &device->images, image);
    return image;
}

void device_free_image(Device *device, Image *image)
{
    uint32_t at = 0;
    while (device->images.items[at] != image)
        at++;
    device->images.items[at] = device->images.items[--device->images.count];
    device->bytes_left += image_bytes(image);
    arena_destroy(image->memory);
}
