// From a primitive to tiles of coverage: scissor, depth clipping and the early depth test.
#include "model/bits.h"
#include "sim/raster/plan.h"

// Enough for the largest target, or for 129 layers of 1920x1080.
enum { MAX_TILES = 1 << 22 };

// The rows of one line of tiles.
typedef struct Band {
    Span rows[TILE_SIDE];
    Span reach; // of all rows together
} Band;

static Span scissor_span(uint32_t start, uint32_t length, uint32_t size)
{
    return (Span){(int32_t)MIN(start, size), (int32_t)MIN((uint64_t)start + length, size)};
}

static Band scan_band(const Primitive *primitive, int32_t y, Span columns, Span rows)
{
    Band band = {.reach = {INT32_MAX, 0}};
    for (int32_t row = MAX(y, rows.begin); row < MIN(y + TILE_SIDE, rows.end); row++) {
        Span span = band.rows[row - y] = primitive_span(primitive, row, columns);
        if (span.begin < span.end)
            band.reach = (Span){MIN(band.reach.begin, span.begin), MAX(band.reach.end, span.end)};
    }
    return band;
}

// The pixels of a tile's top row that lie before a column, which may be outside the tile.
static uint64_t pixels_before(int32_t column)
{
    static const uint32_t pixels[TILE_SIDE + 1] = {0,       0x1,     0x3,      0x13,    0x33,
                                                   0x10033, 0x30033, 0x130033, 0x330033};
    return pixels[column < 0 ? 0 : MIN(column, TILE_SIDE)];
}

static uint64_t tile_coverage(const Band *band, int32_t x)
{
    uint64_t coverage = 0;
    for (uint32_t row = 0; row < TILE_SIDE; row++) {
        Span span = band->rows[row];
        coverage |= (pixels_before(span.end - x) & ~pixels_before(span.begin - x))
                    << bit_of_pixel(0, row);
    }
    return coverage;
}

static bool in_depth_range(float depth)
{
    return depth >= 0 && depth <= 1;
}

static void clip_depth(const Primitive *primitive, Tile *tile)
{
    const Vertex *v = primitive->vertices;
    if (in_depth_range(v[0].z) && in_depth_range(v[1].z) && in_depth_range(v[2].z))
        return;
    EACH_LANE (bit, tile->coverage) {
        Pixel pixel = pixel_of_bit(tile, bit);
        if (!in_depth_range(depth_at(primitive, pixel.x, pixel.y)))
            tile->coverage &= ~lane_bit(bit);
    }
}

static bool passes_early(Raster *raster, const Primitive *primitive, Pixel pixel)
{
    const Draw *draw = raster->draw;
    float depth = stored_depth(draw->depth, depth_at(primitive, pixel.x, pixel.y));
    if (!raster->early_depth)
        return comparison_holds(draw->depth_test, depth,
                                float_from_bits(*words_at(draw->depth, pixel)));
    float *stored = &raster->early_depth[(size_t)pixel.y * draw->width + pixel.x];
    bool dispatches = comparison_holds(draw->depth_test, depth, *stored);
    if (dispatches)
        *stored = depth;
    return dispatches;
}

static void test_early(Raster *raster, const Primitive *primitive, Tile *tile)
{
    EACH_LANE (bit, tile->coverage)
        if (!passes_early(raster, primitive, pixel_of_bit(tile, bit)))
            tile->coverage &= ~lane_bit(bit);
}

static void add_tile(Arena *arena, Raster *raster, Tile tile)
{
    const Primitive *primitive = &raster->primitives[tile.primitive];
    clip_depth(primitive, &tile);
    if (raster->counts.depth_stage == DEPTH_EARLY)
        test_early(raster, primitive, &tile);
    if (!tile.coverage)
        return;
    tile.first_quad = (uint32_t)raster->counts.quads;
    raster->counts.quads += count_lanes(quads_of(tile.coverage));
    raster->counts.pixel_lanes += count_lanes(tile.coverage);
    VEC_PUSH(arena, &raster->tiles, tile);
}

bool scan_primitive(Arena *arena, Raster *raster, uint32_t index)
{
    const Draw *draw = raster->draw;
    const Primitive *primitive = &raster->primitives[index];
    Span columns = scissor_span(draw->scissor.x, draw->scissor.width, draw->width);
    Span rows = scissor_span(draw->scissor.y, draw->scissor.height, draw->height);
    rows = (Span){MAX(rows.begin, primitive->top), MIN(rows.end, primitive->bottom)};
    for (int32_t y = rows.begin & -TILE_SIDE; y < rows.end; y += TILE_SIDE) {
        Band band = scan_band(primitive, y, columns, rows);
        for (int32_t x = band.reach.begin & -TILE_SIDE; x < band.reach.end; x += TILE_SIDE) {
            Tile tile = {tile_coverage(&band, x), 0, index, (uint16_t)x, (uint16_t)y};
            if (raster->tiles_scanned == MAX_TILES)
                return false;
            raster->tiles_scanned++;
            add_tile(arena, raster, tile);
        }
    }
    return true;
}
