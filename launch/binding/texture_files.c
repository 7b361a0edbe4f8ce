
#include "launch/binding/texture.h"
#include "launch/images/image_file.h"

// With several sets of samples in the bytes, each is a slice's size after the last.
static Image *decode_levels(Texture *texture, const ImageFile *file, bool has_samples)
{
    Encoding encoding = *file->encoding;
    if (texture->srgb && encoding.packing.format == TEXEL_UNORM8) {
        encoding.packing.format = TEXEL_SRGB8;
    } else if (texture->srgb && encoding.packing.format != TEXEL_SRGB8) {
        fail(texture->binder->diagnostics, texture->place,
             "`srgb` is for bytes, and `%s` is in the format %s", texture->wanted.name,
             encoding.name);
        return NULL;
    }
    if (!texture->has_format) {
        texture->wanted.format = encoding.packing.format;
        texture->wanted.channels = encoding.packing.channels;
    }
    Image *image = new_image(texture->binder, &texture->wanted, texture->place);
    TexelPlace place = {0};
    for (; image && place.level < MIN(file->level_count, image->level_count); place.level++) {
        uint32_t slices = image_extent(image, place.level).slices;
        for (uint32_t i = 0; i < slices * image->samples; i++) {
            place.z = i / image->samples;
            place.sample = i % image->samples;
            decode_slice(&encoding,
                         file->levels[place.level].bytes +
                             file->levels[place.level].stride * (has_samples ? i : place.z),
                         image, place);
        }
    }
    if (image)
        image_build_mips_from(image, file->level_count);
    return image;
}

static bool check_file(const Texture *texture, const ImageFile *file, const Node *name)
{
    const Image *wanted = &texture->wanted;
    const ImageShape *shape = texture->shape;
    Diagnostics *diagnostics = texture->binder->diagnostics;
    bool holds_floats = texel_format_kind(file->encoding->packing.format) == TYPE_FLOAT;
    if (holds_floats != (shape->texel == TYPE_FLOAT))
        return fail(diagnostics, name->place, "%s holds %s, but the shader takes `%s` to hold %s",
                    name->text, file->encoding->name, wanted->name,
                    holds_floats ? "integers" : "floats");
    if (node_get(texture->spec, "size") &&
        (file->width != wanted->width || file->height != wanted->height))
        return fail(diagnostics, name->place, "%s is %ux%u, but `%s` must be %ux%u", name->text,
                    file->width, file->height, wanted->name, wanted->width, wanted->height);
    uint32_t layers = shape->dimension == IMAGE_CUBE ? CUBE_FACES : 1;
    return shape->arrayed || file->layers == layers ||
           fail(diagnostics, name->place, "%s has %u layer%s, but the shader's `%s` has %u",
                name->text, file->layers, file->layers == 1 ? "" : "s", wanted->name, layers);
}

Image *texture_from_file(Texture *texture, const Node *name)
{
    Arena *scratch = arena_create();
    Image *wanted = &texture->wanted, *image = NULL;
    ImageFile file;
    if (read_image_file(texture->binder, scratch, name, &file) &&
        check_file(texture, &file, name)) {
        wanted->width = file.width;
        wanted->height = file.height;
        wanted->depth = file.depth;
        wanted->layers = file.layers;
        if ((file.fixes_levels || file.level_count > 1) && wanted->level_count == ALL_LEVELS)
            settle_level_count(texture, file.level_count);
        image = decode_levels(texture, &file, false);
    }
    arena_destroy(scratch);
    return image;
}

// `--save` writes only the channels that an image has, so there may be fewer than the format's.
static const Encoding *encoding_of_bytes(const Texture *texture, const ImageFile *file, size_t size)
{
    const Node *format = node_get(texture->spec, "format");
    Packing packing = image_packing(&texture->wanted);
    const Encoding *encoding = format ? encoding_named(format->text) : encoding_of_packing(packing);
    uint64_t texels = (uint64_t)file->width * file->height * file->depth * file->layers;
    if (!encoding || encoding->decode || !node_get(texture->spec, "size") ||
        size >= texels * encoding->size)
        return encoding;
    for (packing.channels = 1; packing.channels < TEXEL_WORDS; packing.channels++)
        if (packing.format < TEXEL_PLAIN_COUNT && size == texels * packed_texel_size(packing) &&
            encoding_of_packing(packing))
            return encoding_of_packing(packing);
    return encoding;
}

// As many as fit in the bytes. Returns how many bytes are left over.
static uint64_t find_levels(ImageFile *file, Bytes bytes, uint32_t samples)
{
    uint32_t side = MAX(file->width, MAX(file->height, file->depth));
    uint64_t at = 0;
    for (uint32_t level = 0; level < MAX_IMAGE_LEVELS && side >> level; level++) {
        uint64_t size = image_file_level_size(file, level) * samples;
        if (size > bytes.size - at)
            break;
        file->levels[level].bytes = bytes.data + at;
        file->levels[level].stride = encoded_size(file->encoding, image_file_extent(file, level));
        file->level_count = level + 1;
        at += size;
    }
    return bytes.size - at;
}

Image *texture_from_bytes(Texture *texture, Bytes bytes)
{
    Image *wanted = &texture->wanted;
    Diagnostics *diagnostics = texture->binder->diagnostics;
    // Longer sides are refused when the image is made.
    uint32_t most = wanted->dimension == IMAGE_BUFFER ? UINT32_MAX : MAX_IMAGE_SIDE + 1;
    ImageFile file = {NULL, MIN(wanted->width, most), MIN(wanted->height, most),
                      MIN(MAX(wanted->depth, 1), most), .layers = wanted->layers};
    if (!(file.encoding = encoding_of_bytes(texture, &file, bytes.size))) {
        fail(diagnostics, texture->place, "the raw bytes of `%s` need a `format`", wanted->name);
        return NULL;
    }
    if (!node_get(texture->spec, "size"))
        file.width = wanted->width = (uint32_t)MAX(bytes.size / file.encoding->size, 1);
    bool has_samples = bytes.size >= image_file_level_size(&file, 0) * wanted->samples;
    uint64_t left_over = find_levels(&file, bytes, has_samples ? wanted->samples : 1);
    if (!file.level_count) {
        fail(diagnostics, texture->place,
             "`%s` takes %llu bytes as %ux%u texels of %s, but is given %zu", wanted->name,
             (unsigned long long)image_file_level_size(&file, 0), wanted->width, wanted->height,
             file.encoding->name, bytes.size);
        return NULL;
    }
    if (file.level_count > 1 && wanted->level_count != 1 && !node_get(texture->spec, "mips")) {
        if (left_over) { // a capture may go on with other things
            diagnose(diagnostics, SEVERITY_NOTE, texture->place,
                     "making the mip levels of `%s` from its first; if the bytes after that are "
                     "levels too, give their number as `mips`",
                     wanted->name);
            file.level_count = 1;
        } else {
            wanted->level_count = file.level_count;
        }
    }
    texture->has_format = true;
    return decode_levels(texture, &file, has_samples);
}
