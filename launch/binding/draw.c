// What a pixel dispatch draws into: targets, depth buffer and scissor; and inputs given for each
// pixel.
#include <string.h>

#include "launch/binding/binder.h"

static bool read_scissor(Binder *binder, const Node *node, Draw *draw)
{
    Sizes given = {4, {0, 0, draw->width, draw->height}};
    if (!node_sizes(node, 4, 4, 0, &given, binder->diagnostics))
        return add_hint(binder->diagnostics, "a scissor is x, y, width and height");
    const uint32_t *values = given.values;
    if (values[0] >= draw->width || values[1] >= draw->height || !values[2] || !values[3])
        return fail(binder->diagnostics, node->place,
                    "the scissor holds no pixel of the %ux%u target", draw->width, draw->height);
    draw->scissor = (Rectangle){values[0], values[1], MIN(values[2], draw->width - values[0]),
                                MIN(values[3], draw->height - values[1])};
    return true;
}

static bool check_fits_target(Binder *binder, const char *name, const Image *image, Place place)
{
    const Draw *draw = &binder->dispatch->draw;
    if (!image)
        return fail(binder->diagnostics, place, "`%s` is a buffer, not an image", name);
    return (image->width == draw->width && image->height == draw->height && image->samples == 1) ||
           fail(binder->diagnostics, place, "`%s` is %ux%u%s, but the target is %ux%u", name,
                image->width, image->height, image->samples > 1 ? " and multisampled" : "",
                draw->width, draw->height);
}

static ImageShape shape_of_varying(const Varying *varying)
{
    const Type *type = varying->type;
    bool is_vector = type->kind == TYPE_VECTOR;
    TypeKind kind = is_vector ? type->element->kind : type->kind;
    return (ImageShape){.dimension = IMAGE_2D,
                        .storage = true,
                        .channels = is_vector ? type->count : 1,
                        .texel = kind == TYPE_BOOL ? TYPE_UINT : kind};
}

// As `spec` says, but as large as the target unless that or a file says otherwise.
static Image *target_sized_image(Binder *binder, const Node *spec, const char *name,
                                 ImageShape shape)
{
    const Draw *draw = &binder->dispatch->draw;
    Node *sized = node_copy(binder->arena, spec);
    if (sized->kind == NODE_MAP && !node_get(sized, "size"))
        node_put(binder->arena, sized,
                 node_scalar(binder->arena, sized, "size",
                             arena_printf(binder->arena, "%ux%u", draw->width, draw->height)));
    Image *image = make_image(binder, sized, name, &shape, true);
    return image && check_fits_target(binder, name, image, sized->place) ? image : NULL;
}

static Image *attach(Binder *binder, const char *name, ImageShape shape, const Node *clear,
                     Texel texel)
{
    Data *data = find_data(binder, name, NULL);
    if (!data) {
        const Node *spec = node_get(node_get(binder->plan->keys, "args"), name);
        Image *image = target_sized_image(binder, spec, name, shape);
        if (!image || !read_texel(binder, clear, image, &texel))
            return NULL;
        if (clear || (!spec && texel.channels[0]))
            image_fill(image, texel);
        data = add_data(binder, name, NULL, NULL, image);
    }
    data->is_output = true;
    return check_fits_target(binder, name, data->image, NOWHERE) ? data->image : NULL;
}

// The usual name gives way to a resource of this shader that has it.
static const char *free_name(Binder *binder, const char *name)
{
    VEC_EACH (resource, &binder->interface->resources)
        if (resource_needs_binding(resource) && strcmp(resource_name(resource), name) == 0)
            return arena_printf(binder->arena, "%s0", name);
    return name;
}

static bool bind_target(Binder *binder, const Node *keys, uint32_t location)
{
    ImageShape shape = {0};
    VEC_EACH (output, &binder->interface->outputs) {
        if (output->location == location) {
            uint32_t channels = shape.channels;
            shape = shape_of_varying(output);
            shape.channels = MAX(channels, shape.channels + output->component);
        }
    }
    const Node *into = node_get(keys, "into");
    const char *name =
        location ? arena_printf(binder->arena, "target%u", location) : free_name(binder, "target");
    if (!shape.channels || (into && location >= node_count(into)))
        return true;
    Image **target = &binder->dispatch->draw.targets[location];
    return node_text(into ? node_at(into, location) : NULL, &name, binder->diagnostics) &&
           (*target = attach(binder, name, shape, node_get(keys, "clear"), (Texel){{0}}));
}

static bool bind_depth(Binder *binder, const Node *spec, Draw *draw)
{
    if (!spec ? !binder->interface->writes_depth : strcmp(spec->text, "off") == 0)
        return true;
    bool is_word = spec && spec->kind == NODE_SCALAR;
    uint32_t test = spec ? COMPARE_LESS : COMPARE_ALWAYS;
    draw->depth_write = true;
    if ((!is_word && !node_map(spec, WORDS("test", "write", "clear"), binder->diagnostics)) ||
        !node_choice(is_word ? spec : node_get(spec, "test"), comparison_names, &test,
                     binder->diagnostics) ||
        !node_bool(node_get(spec, "write"), &draw->depth_write, binder->diagnostics))
        return false;
    draw->depth_test = test;
    ImageShape shape = {.dimension = IMAGE_2D, .storage = true, .depth = true, .texel = TYPE_FLOAT};
    draw->depth = attach(binder, free_name(binder, "depth"), shape, node_get(spec, "clear"),
                         texel_of_floats(1, 0, 0, 1));
    return draw->depth != NULL;
}

static bool bind_pixel_inputs(Binder *binder, const Node *inputs, Draw *draw)
{
    const Image **images =
        ARENA_ARRAY(binder->arena, const Image *, binder->interface->inputs.count + 1);
    draw->pixel_inputs = images;
    EACH_CHILD (spec, inputs) {
        uint32_t input = input_named(binder, spec);
        if (input == NO_INDEX)
            return false;
        ImageShape shape = shape_of_varying(&binder->interface->inputs.items[input]);
        if ((spec->kind == NODE_MAP || file_of(spec)) &&
            !(images[input] = target_sized_image(binder, spec, spec->key, shape)))
            return false;
    }
    return true;
}

bool bind_draw(Binder *binder, const Node *keys)
{
    Draw *draw = &binder->dispatch->draw;
    for (uint32_t location = 0; location < MAX_TARGETS; location++)
        if (!bind_target(binder, keys, location))
            return false;
    if (!node_get(keys, "target"))
        note_default(binder, "target", "%ux%u", draw->width, draw->height);
    return read_scissor(binder, node_get(keys, "scissor"), draw) &&
           bind_depth(binder, node_get(keys, "depth"), draw) &&
           bind_pixel_inputs(binder, node_get(keys, "inputs"), draw) &&
           bind_triangles(binder, keys);
}
