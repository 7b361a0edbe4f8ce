// Sampling, from sources to results: choose each lane's levels and layer, then filter.
#include "sim/texture/cube.h"
#include "sim/texture/filter.h"
#include "sim/texture/level.h"

// Integers cannot be blended, and integer coordinates name whole texels.
static Sampler effective_sampler(const ImageRequest *request)
{
    Sampler sampler = {
        .filter = FILTER_LINEAR, .mip_filter = FILTER_LINEAR, .compare = COMPARE_LESS_EQUAL};
    if (request->sampler)
        sampler = *request->sampler;
    if (request->access->integer_coordinates ||
        texel_format_kind(request->image->format) != TYPE_FLOAT)
        sampler.filter = sampler.mip_filter = FILTER_NEAREST;
    return sampler;
}

static uint32_t first_slice(const ImageRequest *request, uint32_t lane)
{
    const ImageAccess *access = request->access;
    bool is_cube = access->shape.dimension == IMAGE_CUBE;
    uint32_t faces = is_cube ? CUBE_FACES : 1, last = request->image->layers / faces - 1;
    uint32_t word =
        source_row(request, IMAGE_COORDINATES, axis_count(access->shape.dimension) + is_cube)[lane];
    float layer = access->integer_coordinates ? (float)(int32_t)word : rintf(float_from_bits(word));
    return faces * (layer > 0 ? (uint32_t)MIN(layer, (float)last) : 0);
}

// From 0 to 1, also for a direction of no length.
static float face_coordinate(float along, float out)
{
    float ratio = along / out;
    return isnan(ratio) ? 0.5F : 0.5F * MAX(-1, MIN(ratio, 1)) + 0.5F;
}

static Probe make_probe(const ImageRequest *request, const Sampler *sampler, uint32_t lane,
                        uint32_t slice)
{
    Probe probe = {request, sampler, lane, slice, {0}};
    for (uint32_t axis = 0; axis < 3; axis++)
        probe.at[axis] = source_float(request, IMAGE_COORDINATES, axis, lane);
    if (request->access->shape.dimension == IMAGE_CUBE) {
        uint32_t face = cube_face(probe.at);
        FaceVector on_face = cube_project(face, probe.at);
        probe.slice += face;
        probe.at[0] = face_coordinate(on_face.s, on_face.out);
        probe.at[1] = face_coordinate(on_face.t, on_face.out);
    }
    return probe;
}

static Texel filter_levels(const Probe *probe, float level)
{
    uint32_t whole = (uint32_t)level;
    float fraction = level - (float)whole;
    Texel texel = filter_level(probe, whole);
    if (fraction == 0)
        return texel;
    return texel_of(
        mix_colors(color_of(texel), color_of(filter_level(probe, whole + 1)), fraction));
}

static Texel sample_lane(const Probe *probe, float level, float detail)
{
    if (probe->request->opcode == OP_IMAGE_LOD)
        return texel_of_floats(level, detail, 0, 0);
    if (probe->request->opcode == OP_IMAGE_GATHER)
        return gather_level(probe, (uint32_t)level);
    return filter_levels(probe, level);
}

void sample_lanes(const ImageRequest *request, ImageResults *results)
{
    Sampler sampler = effective_sampler(request);
    float details[MAX_LANES], levels[MAX_LANES];
    uint32_t slices[MAX_LANES];
    compute_details(request, &sampler, details);
    EACH_LANE (lane, request->lanes) {
        levels[lane] =
            level_for_detail(details[lane], request->image->level_count, sampler.mip_filter);
        slices[lane] = request->access->shape.arrayed ? first_slice(request, lane) : 0;
    }
    if (is_bilinear(request, &sampler)) {
        filter_bilinear(request, &sampler, levels, slices, results);
        return;
    }
    EACH_LANE (lane, request->lanes) {
        Probe probe = make_probe(request, &sampler, lane, slices[lane]);
        set_results(results, lane, sample_lane(&probe, levels[lane], details[lane]));
    }
}
