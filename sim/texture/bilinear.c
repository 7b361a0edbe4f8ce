// The common case of sampling, with all that does not apply to it left out. It gives the same bits
// as filter_level.
#include "sim/texture/address.h"
#include "sim/texture/filter.h"

bool is_bilinear(const ImageRequest *request, const Sampler *sampler)
{
    return request->opcode == OP_IMAGE_SAMPLE && request->access->shape.dimension == IMAGE_2D &&
           request->image->samples == 1 && !has_source(request, IMAGE_REFERENCE) &&
           !has_source(request, IMAGE_OFFSET) && sampler->filter == FILTER_LINEAR &&
           !sampler->unnormalized && sampler->address[0] != ADDRESS_BORDER &&
           sampler->address[1] != ADDRESS_BORDER;
}

typedef struct Neighbors {
    size_t first, second;
    float fraction;
} Neighbors;

static inline Neighbors neighbors(float coordinate, uint32_t size, AddressMode mode)
{
    Between between = split_position(coordinate * (float)size - 0.5F);
    size_t first = (uint32_t)between.first;
    if (first + 1 < size)
        return (Neighbors){first, first + 1, between.fraction};
    return (Neighbors){(size_t)wrap_texel(between.first, size, mode),
                       (size_t)wrap_texel(between.first + 1, size, mode), between.fraction};
}

static inline Color blend_four(const Probe *probe, uint32_t level)
{
    const ImageRequest *request = probe->request;
    Extent extent = image_extent(request->image, level);
    Neighbors x = neighbors(probe->at[0], extent.width, probe->sampler->address[0]);
    Neighbors y = neighbors(probe->at[1], extent.height, probe->sampler->address[1]);
    size_t rows_before = (size_t)probe->slice * extent.height;
    size_t top = (rows_before + y.first) * extent.width,
           bottom = (rows_before + y.second) * extent.width;
    size_t at[4] = {top + x.first, top + x.second, bottom + x.first, bottom + x.second};
    for (uint32_t i = 0; request->trace && i < 4; i++)
        trace_texel(request, probe->lane, level, at[i]);
    const Texel *texels = (const Texel *)request->image->levels[level];
    return mix_colors(mix_colors(color_of(texels[at[0]]), color_of(texels[at[1]]), x.fraction),
                      mix_colors(color_of(texels[at[2]]), color_of(texels[at[3]]), x.fraction),
                      y.fraction);
}

__attribute__((flatten)) void filter_bilinear(const ImageRequest *request, const Sampler *sampler,
                                              const float *levels, const uint32_t *slices,
                                              ImageResults *results)
{
    const uint32_t *u = source_row(request, IMAGE_COORDINATES, 0);
    const uint32_t *v = source_row(request, IMAGE_COORDINATES, 1);
    EACH_LANE (lane, request->lanes) {
        Probe probe = {request,
                       sampler,
                       lane,
                       slices[lane],
                       {float_from_bits(u[lane]), float_from_bits(v[lane])}};
        uint32_t level = (uint32_t)levels[lane];
        float fraction = levels[lane] - (float)level;
        Color color = blend_four(&probe, level);
        if (fraction > 0)
            color = mix_colors(color, blend_four(&probe, level + 1), fraction);
        set_results(results, lane, texel_of(color));
    }
}
