// YAML and numbers from files, laid into the shader's own types. A flat list fills the scalars in
// the source's order and steps over padding, so nobody has to know the layout.
#include <string.h>

#include "launch/binding/binder.h"

const Type *padded_element(Arena *arena, const Type *array)
{
    const Type *element = array->element;
    if (array->stride <= element->size)
        return element;
    Type *padded = arena_copy(arena, element, sizeof *element);
    if (type_is_scalar(element) || element->kind > TYPE_STRUCT) {
        Member only = {"", element, 0};
        *padded = (Type){.kind = TYPE_STRUCT, .name = element->name, .count = 1};
        padded->members = arena_copy(arena, &only, sizeof only);
    }
    padded->size = array->stride;
    return padded;
}

typedef struct Cursor {
    Binder *binder;
    uint8_t *bytes;
    const Node *node;
    const Numbers *numbers;
    size_t next;
    bool failed;
} Cursor;

// Takes a list's items in turn, or one scalar again and again.
static bool take_item(void *context, const Type *scalar, size_t offset)
{
    Cursor *cursor = context;
    if (cursor->node->kind == NODE_LIST && cursor->next == cursor->node->children.count)
        return false;
    const Node *item = node_at(cursor->node, (uint32_t)cursor->next++);
    if (scalar_parse(scalar, item->text, cursor->bytes + offset))
        return true;
    cursor->failed = true;
    return node_fail(item, arena_printf(cursor->binder->arena, "a value of type %s", scalar->name),
                     cursor->binder->diagnostics);
}

static bool assign_flat(Binder *binder, const Node *node, const Type *type, uint8_t *bytes)
{
    Cursor cursor = {.binder = binder, .bytes = bytes, .node = node};
    each_scalar(type, 0, take_item, &cursor);
    return !cursor.failed;
}

static bool is_flat(const Node *list)
{
    VEC_EACH (item, &list->children)
        if ((*item)->kind == NODE_LIST || (*item)->kind == NODE_MAP)
            return false;
    return true;
}

// As in GLSL, one number makes a diagonal matrix.
static bool assign_diagonal(Binder *binder, const Node *value, const Type *matrix, uint8_t *bytes)
{
    if (strcmp(value->text, "identity") == 0)
        value = node_scalar(binder->arena, value, value->key, "1");
    const Type *vector = matrix->element;
    assign_flat(binder, node_scalar(binder->arena, value, value->key, "0"), matrix, bytes);
    for (uint32_t i = 0; i < MIN(matrix->count, vector->count); i++)
        if (!assign_flat(binder, value, vector->element,
                         bytes + (size_t)i * (matrix->stride + vector->stride)))
            return false;
    return true;
}

static bool all_keys_among(const Node *map, const char *const *keys)
{
    VEC_EACH (child, &map->children)
        if (!is_one_of((*child)->key, keys))
            return false;
    return true;
}

static const char *const *member_names(Arena *arena, const Type *type)
{
    const char **names = ARENA_ARRAY(arena, const char *, type->count + 1);
    for (uint32_t i = 0; i < type->count; i++)
        names[i] = type_part(type, i).name;
    return names;
}

bool gives_members(Binder *binder, const Node *spec, const Type *type)
{
    return spec && spec->kind == NODE_MAP && type->kind == TYPE_STRUCT &&
           (!all_keys_among(spec, array_keys) ||
            all_keys_among(spec, member_names(binder->arena, type)));
}

bool check_members(Binder *binder, const Node *spec, const Type *type)
{
    const char *const *names = member_names(binder->arena, type);
    EACH_CHILD (value, spec) {
        if (!is_one_of(value->key, names) && strcmp(value->key, "array") != 0)
            return fail_unknown(binder->diagnostics, value->place, "member", value->key, names);
    }
    return true;
}

static bool assign_members(Binder *binder, const Node *map, const Type *type, uint8_t *bytes)
{
    for (uint32_t i = 0; i < type->count; i++) {
        Member member = type_part(type, i);
        const Node *value = node_get(map, member.name);
        if (value && !assign_value(binder, value, member.type, bytes + member.offset))
            return false;
    }
    return check_members(binder, map, type);
}

static bool assign_array(Binder *binder, const Node *spec, const Type *type, uint8_t *bytes)
{
    const Type *element = padded_element(binder->arena, type);
    const Buffer *array = make_array(binder, spec, spec->key, element, type->count);
    if (array && array->size > (size_t)type->count * element->size)
        return fail(binder->diagnostics, spec->place, "`%s` has room for %u x %s, but is given %zu",
                    spec->key, type->count, element->name,
                    (size_t)divide_up(array->size, element->size));
    if (array)
        memcpy(bytes, array->bytes, MIN(array->size, type->size));
    return array != NULL;
}

static bool assign_parts(Binder *binder, const Node *list, const Type *type, uint8_t *bytes)
{
    for (uint32_t i = 0; i < list->children.count; i++) {
        Member part = type_part(type, i);
        if (!assign_value(binder, node_at(list, i), part.type, bytes + part.offset))
            return false;
    }
    return true;
}

bool assign_value(Binder *binder, const Node *value, const Type *type, uint8_t *bytes)
{
    if (is_reference_spec(value, type))
        return assign_reference(binder, value, type, bytes);
    if (type->kind == TYPE_ARRAY)
        return assign_array(binder, value, type, bytes);
    if (value->kind == NODE_SCALAR && type->kind == TYPE_MATRIX)
        return assign_diagonal(binder, value, type, bytes);
    if (gives_members(binder, value, type))
        return assign_members(binder, value, type, bytes);
    if (value->kind == NODE_MAP)
        return assign_array(binder, value, array_type(binder->arena, type, 1), bytes);
    bool is_list = value->kind == NODE_LIST;
    if (!is_list || (is_flat(value) && value->children.count == count_scalars(type)))
        return assign_flat(binder, value, type, bytes);
    if (!type_is_scalar(type) && value->children.count == type->count)
        return assign_parts(binder, value, type, bytes);
    return node_fail(value, arena_printf(binder->arena, "a value of type %s", type->name),
                     binder->diagnostics);
}

bool count_listed(Binder *binder, const Node *list, const Type *element, uint64_t *count)
{
    if (list->kind != NODE_LIST)
        return node_fail(list, "a list, such as [1, 2, 3]", binder->diagnostics);
    uint64_t each = is_flat(list) ? MAX(count_scalars(element), 1) : 1;
    *count = list->children.count / each;
    return list->children.count % each == 0 ||
           fail(binder->diagnostics, list->place, "each %s takes %llu numbers, but `%s` has %u",
                element->name, (unsigned long long)each, list->key, list->children.count);
}

bool assign_list(Binder *binder, const Node *list, Buffer *buffer)
{
    if (is_flat(list)) {
        Cursor cursor = {.binder = binder, .bytes = buffer->bytes, .node = list};
        buffer_each_scalar(buffer, take_item, &cursor);
        return !cursor.failed;
    }
    for (uint32_t i = 0; i < list->children.count; i++)
        if (!assign_value(binder, node_at(list, i), buffer->element,
                          buffer->bytes + (size_t)i * buffer->element->size))
            return false;
    return true;
}

// Floats round; an integer must come out exactly.
static bool convert(const Type *to, uint8_t *out, const Type *from, const uint8_t *in)
{
    double value = scalar_to_double(from, in);
    if (to->kind == TYPE_FLOAT || from->kind == TYPE_FLOAT || to->kind == TYPE_BOOL)
        scalar_set_double(to, out, value);
    else
        scalar_set_bits(to, out, scalar_bits(from, in));
    bool same_bits = from->kind != TYPE_FLOAT && from->size == to->size;
    return to->kind == TYPE_FLOAT || same_bits || scalar_to_double(to, out) == value;
}

static bool take_number(void *context, const Type *scalar, size_t offset)
{
    Cursor *cursor = context;
    const Numbers *numbers = cursor->numbers;
    if (cursor->next == numbers->count)
        return false;
    const uint8_t *number = numbers->bytes + cursor->next++ * numbers->scalar->size;
    if (convert(scalar, cursor->bytes + offset, numbers->scalar, number))
        return true;
    char text[SCALAR_TEXT_SIZE];
    scalar_format(text, numbers->scalar, number);
    cursor->failed = true;
    fail(cursor->binder->diagnostics, cursor->node->place,
         "number %zu of %s is %s, which is not a value of type %s", cursor->next,
         cursor->node->text, text, scalar->name);
    return add_hint(cursor->binder->diagnostics,
                    "to keep the file's bytes as they are, add `type: %s`", numbers->scalar->name);
}

bool assign_numbers(Binder *binder, const Numbers *numbers, Buffer *buffer, const Node *file)
{
    Cursor cursor = {.binder = binder, .bytes = buffer->bytes, .node = file, .numbers = numbers};
    buffer_each_scalar(buffer, take_number, &cursor);
    return !cursor.failed;
}
