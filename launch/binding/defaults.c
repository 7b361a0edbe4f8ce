// Values for whatever a launch leaves out. They aim to let an unknown shader do something typical
// without a false alarm: integers are small enough to index with, counts fit the arrays, and locks
// and counters start at zero. Names are the only clue to a constant's meaning.
#include <string.h>

#include "launch/binding/binder.h"

enum {
    USUAL_COUNT = 65536,
    USUAL_BYTES = 4 << 20,
    ELEMENTS_PER_ITEM = 16,
    GENEROUS_BYTES = 64 << 20,
    LARGE_ELEMENT = 64,
    SMALL_INTEGERS = 8,
    SMALL_COUNT = 4,
    MAX_SHOWN_SCALARS = 4,
};

bool name_has_any(Binder *binder, const char *name, const char *const *parts)
{
    name = lower_case(binder->arena, name);
    while (*parts && !strstr(name, *parts))
        parts++;
    return *parts != NULL;
}

Random random_for(const Binder *binder, const char *name)
{
    Random random = {binder->slot + mix_bits(binder->data_seed)};
    for (; *name; name++)
        random.state = mix_bits(random.state + (unsigned char)*name);
    return random;
}

static uint64_t item_count(const Binder *binder)
{
    return (uint64_t)binder->extent[0] * binder->extent[1] * binder->extent[2];
}

uint64_t default_count(const Binder *binder, const char *name, const Type *element)
{
    uint64_t size = MAX(element->size, 1), items = item_count(binder);
    if (binder->plan->is_reference && strcmp(name, "target") == 0)
        return items * MAX(TEXEL_WORDS / MAX(count_scalars(element), 1), 1);
    uint64_t usual = MIN(USUAL_COUNT, USUAL_BYTES / size / (strchr(name, '[') ? DEFAULT_SLOTS : 1));
    uint64_t generous = MIN(items * ELEMENTS_PER_ITEM, GENEROUS_BYTES / size);
    // Large elements, such as lights, are seldom one for each work-item.
    uint64_t least = size > LARGE_ELEMENT ? 1 : items;
    return MAX(MAX(usual, generous), least);
}

static void set_identity(const Type *matrix, uint8_t *bytes)
{
    const Type *vector = matrix->element;
    for (uint32_t i = 0; i < MIN(matrix->count, vector->count); i++)
        scalar_set_double(vector->element, bytes + (size_t)i * (matrix->stride + vector->stride),
                          1);
}

typedef struct Contents {
    Random random;
    bool zero_integers;
    bool has_floats, has_integers;
} Contents;

static void fill_value(Contents *contents, const Type *type, uint8_t *bytes)
{
    if (type->kind == TYPE_FLOAT) {
        contents->has_floats = true;
        scalar_set_double(type, bytes, random_unit(&contents->random));
    } else if (type_is_scalar(type)) {
        contents->has_integers = true;
        uint32_t bound = type->kind == TYPE_BOOL ? 2 : SMALL_INTEGERS;
        if (!contents->zero_integers)
            scalar_set_bits(type, bytes, random_below(&contents->random, bound));
    } else if (type->kind == TYPE_MATRIX) {
        contents->has_floats = true;
        set_identity(type, bytes);
    } else {
        for (uint32_t i = 0; type->kind <= TYPE_STRUCT && i < type->count; i++)
            fill_value(contents, type_part(type, i).type, bytes + type_part(type, i).offset);
    }
}

const char *fill_default(Binder *binder, const Resource *resource, Buffer *buffer)
{
    if (resource->written && !resource->read)
        return "zeros";
    Contents contents = {random_for(binder, buffer->name), .zero_integers = resource->written};
    for (size_t i = 0; i < buffer_length(buffer); i++) {
        fill_value(&contents, buffer->element, buffer->bytes + i * buffer->element->size);
        if (!contents.has_floats && contents.zero_integers)
            return "zeros";
    }
    if (!contents.has_floats)
        return "random from 0 to 7";
    if (!contents.has_integers)
        return "random from 0 to 1";
    return contents.zero_integers ? "random floats, zero integers" : "small random numbers";
}

static uint32_t shortest_array_in(const Type *type)
{
    uint32_t shortest = type->kind == TYPE_ARRAY && type->count > 1 ? type->count : UINT32_MAX;
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        const Member *member = &type->members[i];
        uint32_t inner = member->name && strstr(member->name, "pad")
                             ? UINT32_MAX
                             : shortest_array_in(member->type);
        shortest = MIN(shortest, inner);
    }
    return shortest;
}

// A count may be meant for any array of constants or of resources.
static uint64_t safe_count(const Binder *binder)
{
    uint64_t count = binder->interface->stage == STAGE_PIXEL ? SMALL_COUNT : binder->extent[0];
    VEC_EACH (resource, &binder->interface->resources) {
        if (resource->array_count)
            count = MIN(count, MIN(resource->array_count, DEFAULT_SLOTS));
        uint32_t shortest =
            resource->kind == RESOURCE_CONSTANTS ? shortest_array_in(resource->type) : UINT32_MAX;
        count = MIN(count, shortest);
    }
    return count;
}

// What the name says of the size of the grid or the target; 0 if nothing.
static double extent_named(Binder *binder, const char *name, uint32_t axis, bool is_vector)
{
    const uint32_t *extent = binder->extent;
    uint32_t height = extent[1] > 1 ? extent[1] : extent[0];
    if (name_has_any(binder, name, WORDS("height", "rows")))
        return height;
    if (name_has_any(binder, name, WORDS("width", "cols", "columns", "pitch")))
        return extent[0];
    if (is_vector &&
        name_has_any(binder, name, WORDS("size", "resolution", "dim", "extent", "viewport")))
        return axis < 2 ? extent[axis] : 1;
    return 0;
}

static bool is_rectangle(Binder *binder, const char *name)
{
    return name_has_any(binder, name, WORDS("scissor", "rect", "bounds")) &&
           !name_has_any(binder, name, WORDS("direct", "correct"));
}

static double default_integer(Binder *binder, const char *name, uint32_t axis, bool is_vector)
{
    if (is_vector && is_rectangle(binder, name))
        return axis < 2 ? 0 : binder->extent[axis - 2];
    const char *lower = lower_case(binder->arena, name);
    double extent = extent_named(binder, name, axis, is_vector);
    if (name_has_any(binder, name,
                     WORDS("offset", "start", "base", "first", "begin", "index", "idx", "level",
                           "mip", "layer", "pad", "min")))
        return 0;
    if (extent)
        return extent;
    if (name_has_any(binder, name,
                     WORDS("iter", "step", "radius", "sample", "round", "pass", "bounce")))
        return SMALL_COUNT;
    if (is_one_of(lower, WORDS("n", "m", "k", "w", "h", "nx", "ny", "nz")) ||
        name_has_any(binder, name,
                     WORDS("count", "num", "size", "len", "total", "elem", "dim", "max", "end")))
        return (double)safe_count(binder);
    return 1;
}

static double default_float(Binder *binder, const char *name, uint32_t axis, bool is_vector)
{
    if (is_vector && is_rectangle(binder, name))
        return axis >= 2;
    double extent = extent_named(binder, name, axis, is_vector);
    if (extent)
        return name_has_any(binder, name, WORDS("inv", "rcp", "texel", "pixel")) ? 1 / extent
                                                                                 : extent;
    if (name_has_any(binder, name, WORDS("far")))
        return 100;
    if (name_has_any(binder, name, WORDS("near", "min")))
        return 0.125;
    if (is_vector && axis < 3) { // unequal, so that differences and directions are not degenerate
        Random random = {random_for(binder, name).state + axis};
        return (4 + random_below(&random, 12)) / 16.0;
    }
    return is_vector || name_has_any(binder, name, WORDS("scale", "gamma", "exposure", "max"))
               ? 1
               : 0.5;
}

static void set_constant(Binder *binder, const char *name, const Type *type, uint8_t *bytes)
{
    bool is_vector = type->kind == TYPE_VECTOR;
    const Type *scalar = is_vector ? type->element : type;
    if (type_is_scalar(scalar)) {
        for (uint32_t i = 0; i < (is_vector ? type->count : 1); i++)
            scalar_set_double(scalar, bytes + (size_t)i * type->stride,
                              (scalar->kind == TYPE_FLOAT ? default_float : default_integer)(
                                  binder, name, i, is_vector));
    } else if (type->kind == TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->count; i++) {
            Member member = type_part(type, i);
            set_constant(binder, member.name, member.type, bytes + member.offset);
        }
    } else if (type->kind == TYPE_ARRAY && type->element->kind == TYPE_STRUCT &&
               type->count <= DEFAULT_SLOTS) {
        // A few views or cameras, where a long list is of lights or the like, which should differ.
        for (uint32_t i = 0; i < type->count; i++)
            set_constant(binder, name, type->element, bytes + (size_t)i * type->stride);
    } else {
        fill_value(&(Contents){.random = random_for(binder, name)}, type, bytes);
    }
}

void set_default_value(Binder *binder, const char *name, const Type *type, uint8_t *bytes)
{
    set_constant(binder, name, type, bytes);
    Text text = {.arena = binder->arena};
    if (type->kind == TYPE_MATRIX)
        text_add(&text, "identity");
    else if (count_scalars(type) > MAX_SHOWN_SCALARS)
        text_printf(&text, "%s of small numbers", type->name);
    else
        add_value(&text, type, bytes, RADIX_DECIMAL);
    note_default(binder, name, "%s", text_string(&text));
}
