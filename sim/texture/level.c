#include "sim/texture/level.h"

#include "sim/texture/cube.h"

typedef struct Vector {
    float axes[3];
} Vector;

static Vector source_vector(const ImageRequest *request, ImageSource source, uint32_t lane)
{
    return (Vector){{source_float(request, source, 0, lane), source_float(request, source, 1, lane),
                     source_float(request, source, 2, lane)}};
}

// How the coordinates change over one pixel; `down` picks the screen's y axis.
static Vector gradient(const ImageRequest *request, uint32_t lane, bool down)
{
    if (has_source(request, IMAGE_GRADIENT_X))
        return source_vector(request, down ? IMAGE_GRADIENT_Y : IMAGE_GRADIENT_X, lane);
    uint32_t corner = lane & ~3U;
    Vector from = source_vector(request, IMAGE_COORDINATES, corner);
    Vector to = source_vector(request, IMAGE_COORDINATES, corner + (down ? 2 : 1));
    return (Vector){
        {to.axes[0] - from.axes[0], to.axes[1] - from.axes[1], to.axes[2] - from.axes[2]}};
}

// A face coordinate is (s / out + 1) / 2, so this is the quotient rule.
static Vector gradient_on_face(Vector direction, Vector change)
{
    uint32_t face = cube_face(direction.axes);
    FaceVector at = cube_project(face, direction.axes), by = cube_project(face, change.axes);
    float scale = 0.5F / at.out;
    return (Vector){
        {(by.s - at.s / at.out * by.out) * scale, (by.t - at.t / at.out * by.out) * scale}};
}

static double squared_texels_per_pixel(const ImageRequest *request, uint32_t lane, bool down)
{
    const Image *image = request->image;
    ImageDimension dimension = request->access->shape.dimension;
    Vector change = gradient(request, lane, down);
    if (dimension == IMAGE_CUBE)
        change = gradient_on_face(source_vector(request, IMAGE_COORDINATES, lane), change);
    uint32_t axes = axis_count(dimension);
    double u = (double)change.axes[0] * image->width;
    double v = axes > 1 ? (double)change.axes[1] * image->height : 0;
    double w = axes > 2 ? (double)change.axes[2] * image->depth : 0;
    return u * u + v * v + w * w;
}

static float detail_from_gradients(const ImageRequest *request, uint32_t lane)
{
    double across = squared_texels_per_pixel(request, lane, false);
    double down = squared_texels_per_pixel(request, lane, true);
    return (float)(0.5 * log2(MAX(across, down)));
}

static void compute_base_details(const ImageRequest *request, float details[MAX_LANES])
{
    bool implicit =
        request->has_quads && texture_takes_derivatives(request->opcode, request->access);
    if (!implicit && !has_source(request, IMAGE_GRADIENT_X)) {
        EACH_LANE (lane, request->lanes) {
            details[lane] = source_float(request, IMAGE_LEVEL, 0, lane);
        }
        return;
    }
    bool same_in_quad = implicit && request->access->shape.dimension != IMAGE_CUBE;
    uint32_t known_quad = MAX_LANES;
    float detail = 0;
    EACH_LANE (lane, request->lanes) {
        if (!same_in_quad || lane / 4 != known_quad)
            detail = detail_from_gradients(request, lane);
        known_quad = lane / 4;
        details[lane] = detail;
    }
}

void compute_details(const ImageRequest *request, const Sampler *sampler, float details[MAX_LANES])
{
    bool no_choice = request->image->level_count == 1 && request->opcode != OP_IMAGE_LOD;
    if (no_choice || sampler->unnormalized) {
        memset(details, 0, MAX_LANES * sizeof *details);
        return;
    }
    compute_base_details(request, details);
    if (!has_source(request, IMAGE_BIAS) && !has_source(request, IMAGE_MIN_LEVEL))
        return;
    EACH_LANE (lane, request->lanes) {
        details[lane] = fmaxf(details[lane] + source_float(request, IMAGE_BIAS, 0, lane),
                              source_float(request, IMAGE_MIN_LEVEL, 0, lane));
    }
}
