// The fixed-function stages around a pixel shader.
//
// A Raster is the plan of one draw, made before any wave runs and never changed, so any thread may
// ask for any wave. Triangles are taken in order, each in 8x8 tiles row by row, and each tile's 2x2
// quads in Z order. Quads with a covered pixel fill one wave after another, across triangles too.
// Lanes 4n to 4n + 3 are a quad's top left, top right, bottom left and bottom right.
//
// What changes during a run is plain data in the machine's arena: a PixelWave for each resident
// wave, and one PixelOrder, which makes the targets independent of the order in which waves end.
#pragma once

#include "base/diagnostic.h"
#include "isa/program.h"
#include "model/dispatch.h"
#include "model/lanes.h"

enum { QUAD_LANES = 4, MAX_QUADS = MAX_LANES / QUAD_LANES };

typedef struct Raster Raster;
typedef struct PixelOrder PixelOrder;

typedef enum DepthStage {
    DEPTH_NONE,
    DEPTH_EARLY, // before shading: hidden pixels become helpers, and hidden quads never run
    DEPTH_LATE,  // after it, because the shader discards, or writes depth or memory
} DepthStage;

typedef struct RasterCounts {
    DepthStage depth_stage;
    uint32_t waves;
    uint64_t quads;                     // that are shaded
    uint64_t pixel_lanes, helper_lanes; // as the waves begin; together, four for each quad
} RasterCounts;

typedef struct Quad {
    uint16_t x, y; // of its top left pixel
    uint32_t primitive;
} Quad;

typedef struct WaveQuads {
    uint32_t count;
    LaneMask launched; // exec at the start
    LaneMask covered;  // the live mask at the start; the other launched lanes are helpers
    Quad quads[MAX_QUADS];
} WaveQuads;

// A helper's pixel may lie just outside the target.
typedef struct Pixel {
    uint32_t x, y;
} Pixel;

typedef struct PixelLane {
    uint32_t wave, lane, primitive;
    bool helper;
} PixelLane;

// It takes raster_wave_bytes(), aligned to 8, and holds no pointers.
typedef struct PixelWave {
    WaveQuads quads;
    double rows[]; // the lanes' interpolation weights, then what they have exported
} PixelWave;

// Reads the depth image but changes nothing; the dispatch must outlive the result. NULL, with an
// error, for a draw that cannot be made.
const Raster *raster_create(Arena *arena, const Dispatch *dispatch, Diagnostics *diagnostics);
RasterCounts raster_counts(const Raster *raster);

// Running. Rows of values have one word for each lane of the wave, and results fill the whole row.

// NULL if the memory cannot be had.
PixelOrder *raster_create_order(const Raster *raster, Arena *state);
size_t raster_wave_bytes(const Raster *raster);
// The memory need not be zeroed.
void raster_begin_wave(const Raster *raster, uint32_t index, PixelWave *wave);
// OP_INPUT, for INPUT_POSITION and those after it.
void raster_input(const Raster *raster, const PixelWave *wave, uint32_t immediate,
                  uint32_t *result);
// OP_INTERPOLATE. The offsets are both NULL, or both rows of floats.
void raster_interpolate(const Raster *raster, const PixelWave *wave, uint32_t immediate,
                        const uint32_t *offset_x, const uint32_t *offset_y, uint32_t *result);
// OP_EXPORT, for the active lanes.
void raster_export(const Raster *raster, PixelWave *wave, uint32_t immediate, LaneMask lanes,
                   const uint32_t *values);
// Writes the colour and depth of the lanes that are still live. Threads may call it at once.
void raster_end_wave(const Raster *raster, PixelOrder *order, const PixelWave *wave, LaneMask live);

// Questions from the debugger and the view, about any wave, resident or not.

WaveQuads raster_wave_quads(const Raster *raster, uint32_t index);
// The lanes that run at a pixel, helpers included, in primitive order. Stores at most `capacity`,
// and returns how many there are.
uint32_t raster_lanes_at(const Raster *raster, Pixel pixel, PixelLane *lanes, uint32_t capacity);

static inline Pixel pixel_of_lane(const WaveQuads *wave, uint32_t lane)
{
    const Quad *quad = &wave->quads[lane / QUAD_LANES];
    return (Pixel){quad->x + (lane & 1), quad->y + ((lane >> 1) & 1)};
}
