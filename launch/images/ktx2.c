// Khronos's KTX 2.0.
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "launch/images/image_file.h"

typedef struct Ktx2Header {
    char magic[12];
    uint32_t format, type_size, width, height, depth, layers, faces, level_count, scheme;
    uint32_t descriptor[2], keys[2];
    uint64_t global_data[2];
    struct {
        uint64_t offset, size, inflated_size;
    } levels[MAX_IMAGE_LEVELS];
} Ktx2Header;

enum { SCHEME_ZSTD = 2, SCHEME_ZLIB = 3 };

// Gives exactly `size` bytes.
static const char *unpack(uint32_t scheme, Bytes packed, uint8_t *bytes, size_t size)
{
    uLongf length = size;
    if (scheme == SCHEME_ZSTD)
        length = ZSTD_decompress(bytes, size, packed.data, packed.size);
    else if (scheme != SCHEME_ZLIB)
        return "its supercompression is neither Zstandard nor zlib";
    else if (uncompress(bytes, &length, packed.data, packed.size) != Z_OK)
        length = 0;
    return length == size ? NULL : "its compressed data is damaged";
}

static const char *find_level(Arena *arena, Bytes bytes, const Ktx2Header *header, ImageFile *file,
                              uint32_t level)
{
    uint64_t offset = header->levels[level].offset, size = header->levels[level].size;
    uint64_t wanted = image_file_level_size(file, level);
    if (offset > bytes.size || size > bytes.size - offset)
        return "it is cut short";
    if ((header->scheme ? header->levels[level].inflated_size : size) != wanted)
        return "a mip level has not the size that its format gives it";
    uint8_t *texels = header->scheme ? arena_try_alloc(arena, wanted, 1) : bytes.data + offset;
    file->levels[level].bytes = texels;
    file->levels[level].stride = encoded_size(file->encoding, image_file_extent(file, level));
    if (!texels)
        return "there is not enough memory";
    return header->scheme
               ? unpack(header->scheme, (Bytes){bytes.data + offset, size}, texels, wanted)
               : NULL;
}

const char *ktx2_read(Arena *arena, Bytes bytes, ImageFile *file)
{
    Ktx2Header header = {0};
    memcpy(&header, bytes.data, MIN(bytes.size, sizeof header));
    if (memcmp(header.magic, "\xABKTX 11", 7) == 0)
        return "it is a KTX 1 file; ktx2ktx2 converts it";
    if (memcmp(header.magic, "\xABKTX 20\xBB\r\n\x1A\n", sizeof header.magic) != 0)
        return "it is not a KTX2 file";
    if (!header.format)
        return "it holds Basis Universal, which must be transcoded first: `ktx transcode` does";
    if (!(file->encoding = encoding_of_vulkan(header.format)))
        return arena_printf(arena, "Vulkan format %u is not supported", header.format);
    file->width = header.width;
    file->height = MAX(header.height, 1);
    file->depth = MAX(header.depth, 1);
    file->layers = MIN(MAX(header.layers, 1), UINT16_MAX) * MIN(header.faces, CUBE_FACES);
    file->level_count = MAX(header.level_count, 1);
    file->fixes_levels = header.level_count > 0; // 0 asks the loader to make them
    const char *problem = image_file_check_sizes(file);
    for (uint32_t level = 0; !problem && level < file->level_count; level++)
        problem = find_level(arena, bytes, &header, file, level);
    return problem;
}
