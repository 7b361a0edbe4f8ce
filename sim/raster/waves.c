// From tiles to waves, and from a pixel back to its lanes.
#include "sim/raster/plan.h"

static const Tile *tile_of_quad(const Raster *raster, uint32_t quad)
{
    const Tile *tile = raster->tiles.items;
    for (uint32_t count = raster->tiles.count; count > 1; count -= count / 2)
        if (tile[count / 2].first_quad <= quad)
            tile += count / 2;
    return tile;
}

static void add_quad(WaveQuads *wave, const Tile *tile, uint32_t bit)
{
    Pixel corner = pixel_of_bit(tile, bit);
    wave->covered |= (tile->coverage >> bit & first_lanes(QUAD_LANES))
                     << (wave->count * QUAD_LANES);
    wave->quads[wave->count++] = (Quad){(uint16_t)corner.x, (uint16_t)corner.y, tile->primitive};
}

WaveQuads raster_wave_quads(const Raster *raster, uint32_t index)
{
    WaveQuads wave = {0};
    if (index >= raster->counts.waves)
        return wave;
    uint32_t per_wave = raster->program->wave_size / QUAD_LANES, first = index * per_wave;
    uint32_t end = (uint32_t)MIN(first + per_wave, raster->counts.quads);
    const Tile *tile = tile_of_quad(raster, first);
    for (uint32_t quad = tile->first_quad; quad < end; tile++)
        EACH_LANE (bit, quads_of(tile->coverage)) {
            if (quad >= first && quad < end)
                add_quad(&wave, tile, bit);
            quad++;
        }
    wave.launched = first_lanes(wave.count * QUAD_LANES);
    return wave;
}

size_t raster_wave_bytes(const Raster *raster)
{
    size_t lane_bytes = sizeof(Weights) + raster->output_rows * sizeof(uint32_t);
    return sizeof(PixelWave) + raster->program->wave_size * lane_bytes;
}

void raster_begin_wave(const Raster *raster, uint32_t index, PixelWave *wave)
{
    wave->quads = raster_wave_quads(raster, index);
    prepare_weights(raster, wave);
    prepare_outputs(raster, wave);
}

static PixelLane lane_of_bit(const Raster *raster, const Tile *tile, uint32_t bit)
{
    uint32_t corner = bit % QUAD_LANES, wave_size = raster->program->wave_size;
    uint32_t before = count_lanes(quads_of(tile->coverage) & first_lanes(bit - corner));
    uint32_t number = (tile->first_quad + before) * QUAD_LANES + corner;
    return (PixelLane){number / wave_size, number % wave_size, tile->primitive,
                       !has_lane(tile->coverage, bit)};
}

uint32_t raster_lanes_at(const Raster *raster, Pixel pixel, PixelLane *lanes, uint32_t capacity)
{
    uint32_t x = pixel.x % TILE_SIDE, y = pixel.y % TILE_SIDE, count = 0;
    uint32_t bit = bit_of_pixel(x, y);
    VEC_EACH (tile, &raster->tiles) {
        if (tile->x != pixel.x - x || tile->y != pixel.y - y ||
            !has_lane(quads_of(tile->coverage), bit - bit % QUAD_LANES))
            continue;
        if (count < capacity)
            lanes[count] = lane_of_bit(raster, tile, bit);
        count++;
    }
    return count;
}
