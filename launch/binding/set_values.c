#include "launch/binding/set_values.h"

#include <stdlib.h>
#include <string.h>

// The length of `name` if the path starts with it, and otherwise 0.
static size_t match_name(const char *path, const char *name)
{
    size_t length = strlen(name);
    return length && strncmp(path, name, length) == 0 && strchr(".[", path[length]) ? length : 0;
}

// The part that the path names next, which it then passes; NO_INDEX if there is none.
static uint32_t take_part(const Type *type, const char **path)
{
    if (**path == '[' && type->kind >= TYPE_VECTOR && type->kind <= TYPE_ARRAY) {
        char *end;
        unsigned long index = strtoul(*path + 1, &end, 10);
        bool is_sound = end > *path + 1 && *end == ']' && index < type->count;
        *path = is_sound ? end + 1 : *path;
        return is_sound ? (uint32_t)index : NO_INDEX;
    }
    static const char *const components[] = {"x", "y", "z", "w"};
    for (uint32_t i = 0; **path == '.' && i < type->count; i++) {
        const char *name = type->kind == TYPE_STRUCT            ? type_part(type, i).name
                           : type->kind == TYPE_VECTOR && i < 4 ? components[i]
                                                                : "";
        if (match_name(*path + 1, name)) {
            *path += 1 + strlen(name);
            return i;
        }
    }
    return type->kind == TYPE_STRUCT && type->count == 1 && !*type_part(type, 0).name ? 0
                                                                                      : NO_INDEX;
}

static bool set_below(Binder *binder, const Node *value, const Data *root)
{
    const Buffer *buffer = root->buffer;
    const char *path = value->key + strlen(root->name);
    const Type *type =
        buffer_length(buffer) == 1 && *path != '['
            ? buffer->element
            : array_type(binder->arena, buffer->element, (uint32_t)buffer_length(buffer));
    uint8_t *bytes = buffer->bytes;
    while (*path) {
        uint32_t index = take_part(type, &path);
        if (index == NO_INDEX)
            return fail(binder->diagnostics, value->place, "`%.*s` has no part `%s`",
                        (int)(path - value->key), value->key, path);
        bytes += type_part(type, index).offset;
        type = type_part(type, index).type;
    }
    return assign_value(binder, value, type, bytes);
}

// Each dispatch has its own copy of a block of constants, and all go by one name.
static bool set_value(Binder *binder, const Node *value)
{
    const DataList *lists[] = {&binder->set->data, &binder->set->aliases};
    size_t longest = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (data, lists[i])
            longest = MAX(longest, data->buffer ? match_name(value->key, data->name) : 0);
    if (!longest)
        return fail(binder->diagnostics, value->place,
                    "`%s` does not start with the name of a buffer or a constant", value->key);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (data, lists[i])
            if (data->buffer && match_name(value->key, data->name) == longest &&
                !set_below(binder, value, data))
                return false;
    return true;
}

bool set_values(Binder *binder, const Node *values)
{
    EACH_CHILD (child, values)
        if (!set_value(binder, child))
            return false;
    return true;
}
