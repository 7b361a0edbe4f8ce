#include "launch/template.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "launch/binding/bind.h"
#include "model/value.h"

enum { MAX_LISTED_SCALARS = 32 };

void add_yaml_word(Text *out, const char *word)
{
    bool is_plain = *word && strcmp(word, "null") != 0 && strcmp(word, "-") != 0;
    for (const char *at = word; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("_./+-", *at);
    if (is_plain) {
        text_add(out, word);
        return;
    }
    Text escaped = {.arena = out->arena};
    for (; *word; word++)
        text_printf(&escaped, "%s%c", strchr("\"\\", *word) ? "\\" : "", *word);
    text_add(out, "\"");
    text_add_printable(out, text_string(&escaped)); // its escapes are YAML's too
    text_add(out, "\"");
}

static void add_key(Text *out, const char *indent, const char *key)
{
    text_add(out, indent);
    add_yaml_word(out, key);
    text_add(out, ": ");
}

static void add_node(Text *out, const Node *node)
{
    if (node->kind == NODE_SCALAR)
        add_yaml_word(out, node->text);
    if (node->kind != NODE_LIST && node->kind != NODE_MAP)
        return;
    text_add(out, node->kind == NODE_MAP ? "{" : "[");
    VEC_EACH (child, &node->children) {
        text_add(out, child == node->children.items ? "" : ", ");
        if (node->kind == NODE_MAP)
            add_key(out, "", (*child)->key);
        add_node(out, *child);
    }
    text_add(out, node->kind == NODE_MAP ? "}" : "]");
}

static void add_entry(Text *out, const char *indent, const Node *node)
{
    add_key(out, indent, node->key);
    add_node(out, node);
    text_add(out, "\n");
}

static void end_with_comment(Text *out, const char *comment)
{
    text_add(out, "  # ");
    text_add_printable(out, comment);
    text_add(out, "\n");
}

typedef struct Scan {
    const uint8_t *bytes;
    bool has_float, has_integer; // that is not zero
} Scan;

static bool scan_scalar(void *context, const Type *scalar, size_t offset)
{
    Scan *scan = context;
    if (scalar_bits(scalar, scan->bytes + offset))
        *(scalar->kind == TYPE_FLOAT ? &scan->has_float : &scan->has_integer) = true;
    return true;
}

static void add_array(Text *out, const Type *array, const uint8_t *bytes, uint32_t count)
{
    Type sized = *array;
    sized.count = count;
    Scan scan = {.bytes = bytes};
    each_scalar(&sized, 0, scan_scalar, &scan);
    text_printf(out, "{count: %u, fill: %s}", count,
                scan.has_integer ? "random, max: 8"
                : scan.has_float ? "random"
                                 : "zero");
}

static void add_typed(Text *out, const Type *type, const uint8_t *bytes)
{
    if (type->kind == TYPE_ARRAY && count_scalars(type) > MAX_LISTED_SCALARS) {
        add_array(out, type, bytes, type->count);
    } else if (type_is_scalar(type)) {
        add_value(out, type, bytes, RADIX_DECIMAL);
    } else if (type->kind > TYPE_STRUCT) {
        text_add(out, "0");
    } else {
        text_add(out, type->kind == TYPE_STRUCT ? "{" : "[");
        for (uint32_t i = 0; i < type->count; i++) {
            Member part = type_part(type, i);
            text_add(out, i ? ", " : "");
            if (type->kind == TYPE_STRUCT)
                add_key(out, "", part.name);
            add_typed(out, part.type, bytes + part.offset);
        }
        text_add(out, type->kind == TYPE_STRUCT ? "}" : "]");
    }
}

static const char *describe(Arena *arena, const Type *type)
{
    const Type *element = type->kind == TYPE_ARRAY ? type->element : NULL;
    Text text = {.arena = arena};
    text_add(&text, element ? element->name : type->name);
    for (uint32_t i = 0; element && element->kind == TYPE_STRUCT && i < element->count; i++)
        text_printf(&text, "%s%s%s", i ? ", " : " {", type_part(element, i).name,
                    i + 1 == element->count ? "}" : "");
    return text_string(&text);
}

static void add_member(Text *out, const char *indent, Member member, const Buffer *buffer)
{
    const Type *type = member.type;
    add_key(out, indent, member.name);
    if (type->kind == TYPE_ARRAY && !type->count)
        add_array(out, type, buffer->bytes + member.offset,
                  (uint32_t)((buffer->size - member.offset) / MAX(type->stride, 1)));
    else
        add_typed(out, type, buffer->bytes + member.offset);
    end_with_comment(out, describe(out->arena, type));
}

static void add_buffer(Text *out, const Resource *resource, const Buffer *buffer, const Node *given)
{
    const Type *type = resource->type;
    if (type->kind != TYPE_STRUCT) {
        add_member(out, "  ", (Member){resource_name(resource), type, 0}, buffer);
        return;
    }
    bool has_instance = resource->name && *resource->name;
    if (has_instance) {
        add_key(out, "  ", resource->name);
        end_with_comment(out, type->name);
    }
    for (uint32_t i = 0; i < type->count; i++)
        if (has_instance || !node_get(given, type_part(type, i).name))
            add_member(out, has_instance ? "    " : "  ", type_part(type, i), buffer);
}

static void add_image_keys(Text *out, const Resource *resource, const Image *image)
{
    if (image->dimension == IMAGE_BUFFER) {
        text_printf(out, "count: %u", image->width);
        return;
    }
    text_printf(out, "size: %u", image->width);
    if (image->dimension != IMAGE_1D)
        text_printf(out, "x%u", image->height);
    if (image->dimension == IMAGE_3D)
        text_printf(out, "x%u", image->depth);
    if (resource->image.arrayed)
        text_printf(out, ", layers: %u", image->layers);
    if (resource->image.texel == TYPE_FLOAT && (resource->read || !resource->written))
        text_add(out, ", pattern: checker");
}

static void add_resource(Text *out, const Resource *resource, const Binding *binding,
                         const Node *given)
{
    const Slot *slot = binding->slots.items;
    if (slot && slot->buffer && !resource->array_count) {
        add_buffer(out, resource, slot->buffer, given);
        return;
    }
    add_key(out, "  ", resource_name(resource));
    if (!slot) {
        text_printf(out, "{local: %u}  # bytes\n", binding->lds_size);
        return;
    }
    text_add(out, "{");
    if (resource->array_count)
        text_printf(out, "array: %u, ", MIN(binding->slots.count, DEFAULT_SLOTS));
    if (slot->image)
        add_image_keys(out, resource, slot->image);
    else if (slot->buffer)
        text_printf(out, "count: %zu", buffer_length(slot->buffer));
    else
        text_add(out, "filter: linear, address: repeat");
    text_add(out, slot->image ? "}  # or {file: picture.png}\n" : "}\n");
}

static void add_args(Text *out, const Node *given, const Dispatch *dispatch)
{
    const Interface *interface = &dispatch->program->interface;
    text_add(out, "\nargs:\n");
    for (uint32_t i = 0; i < interface->resources.count; i++) {
        const Resource *resource = &interface->resources.items[i];
        if (resource_needs_binding(resource) && !node_get(given, resource_name(resource)) &&
            !(resource->block_name && node_get(given, resource->block_name)))
            add_resource(out, resource, &dispatch->bindings[i], given);
    }
    EACH_CHILD (child, given)
        add_entry(out, "  ", child);
}

static void add_sizes(Text *out, const char *key, const uint32_t *sizes, uint32_t count)
{
    text_printf(out, "%s: %s", key, count > 1 ? "[" : "");
    for (uint32_t i = 0; i < count; i++)
        text_printf(out, "%s%u", i ? ", " : "", sizes[i]);
    text_add(out, count > 1 ? "]\n" : "\n");
}

static void add_grid(Text *out, const Node *keys, const Dispatch *dispatch)
{
    const Grid *grid = &dispatch->grid;
    if (!node_get(keys, "global") && !node_get(keys, "groups"))
        add_sizes(out, "global", grid->global, grid->dimensions);
    if (!node_get(keys, "local") && !dispatch->program->interface.local_size[0])
        add_sizes(out, "local", grid->local, grid->dimensions);
}

static void add_vertex(Text *out, const Interface *interface, const Vertex *vertex)
{
    text_printf(out, "      - {position: [%g, %g]", vertex->x, vertex->y);
    for (size_t i = 0; i < interface->inputs.count; i++) {
        add_key(out, ", ", interface->inputs.items[i].name);
        add_typed(out, interface->inputs.items[i].type, (const uint8_t *)(vertex->inputs + 4 * i));
    }
    text_add(out, "}\n");
}

static void add_draw(Text *out, const Node *keys, const Dispatch *dispatch)
{
    const Draw *draw = &dispatch->draw;
    if (!node_get(keys, "target"))
        text_printf(out, "target: %ux%u\n", draw->width, draw->height);
    if (node_get(keys, "cover") || node_get(keys, "inputs"))
        return;
    text_add(out, "triangles:  # in pixels; or `cover: full`\n  - vertices:\n");
    for (uint32_t i = 0; i < 3; i++)
        add_vertex(out, &dispatch->program->interface, &draw->triangles.items[0].vertices[i]);
}

void write_launch_file(Text *out, const char *program, const Node *keys, const Dispatch *dispatch)
{
    const Interface *interface = &dispatch->program->interface;
    text_add(out, "version: 1\nprogram: ");
    add_yaml_word(out, program);
    end_with_comment(out, "paths are relative to this file");
    VEC_EACH (key, &keys->children)
        if (!is_one_of((*key)->key, WORDS("args", "program")))
            add_entry(out, "", *key);
    if (!node_get(keys, "entry") && strcmp(interface->entry, "main") != 0)
        add_entry(out, "", node_scalar(out->arena, keys, "entry", interface->entry));
    (interface->stage == STAGE_PIXEL ? add_draw : add_grid)(out, keys, dispatch);
    add_args(out, node_get(keys, "args"), dispatch);
    text_add(out, "\nexpect:\n  findings: none\n");
}

static const Node *moved_to(Arena *arena, const Node *node, const char *folder)
{
    Node *copy = node_copy(arena, node);
    if (file_exists(node->text) || (strcmp(node->key, "include") == 0 && folder_exists(node->text)))
        copy->text = path_from(arena, folder, node->text);
    VEC_EACH (child, &copy->children)
        *child = moved_to(arena, *child, folder);
    return copy;
}

void write_variant_file(Text *out, const char *path, const Node *keys, const char *folder)
{
    if (is_launch_path(path) || !node_get(keys, "program")) {
        add_key(out, "", is_launch_path(path) ? "extends" : "program");
        add_yaml_word(out, path_from(out->arena, folder, path));
        text_add(out, "\n");
    }
    VEC_EACH (key, &keys->children)
        if (strncmp((*key)->key, "sweep-", strlen("sweep-")) != 0)
            add_entry(out, "",
                      is_one_of((*key)->key, WORDS("program", "include", "gpu", "args", "inputs"))
                          ? moved_to(out->arena, *key, folder)
                          : *key);
}
