#include <criterion/criterion.h>
#include <pthread.h>

#include "base/random.h"
#include "model/bits.h"
#include "model/image.h"
#include "sim/raster/raster.h"

static Arena *arena;
static Diagnostics diagnostics;
static Program program;
static Dispatch dispatch;
static Draw *const draw = &dispatch.draw;

static Image *create_image(TexelFormat format)
{
    Image image = {.dimension = IMAGE_2D,
                   .format = format,
                   .channels = 1,
                   .width = draw->width,
                   .height = draw->height};
    return image_create(arena, &image, NOWHERE, &diagnostics);
}

static void add_export(Output output)
{
    VEC_PUSH(arena, &program.code, (Inst){.opcode = OP_EXPORT, .detail.immediate = output});
}

static void begin_draw(uint32_t width, uint32_t height)
{
    program = (Program){.wave_size = 32};
    dispatch = (Dispatch){.program = &program, .draw = {width, height, {0, 0, width, height}}};
    draw->targets[0] = create_image(TEXEL_UINT32);
    add_export(OUTPUT_COLOR);
}

static void set_up(void)
{
    arena = arena_create();
    diagnostics = (Diagnostics){.arena = arena};
}

static void tear_down(void)
{
    arena_destroy(arena);
}

TestSuite(raster, .init = set_up, .fini = tear_down);

static void add_triangle(float x0, float y0, float x1, float y1, float x2, float y2, float z)
{
    VEC_PUSH(arena, &draw->triangles,
             (Triangle){{{x0, y0, z, 1, NULL}, {x1, y1, z, 1, NULL}, {x2, y2, z, 1, NULL}}});
}

static void add_full(float z)
{
    add_triangle(0, 0, 2.0F * (float)draw->width, 0, 0, 2.0F * (float)draw->height, z);
}

static void add_depth(Comparison test, bool write, float clear)
{
    draw->depth = create_image(TEXEL_FLOAT32);
    draw->depth_test = test;
    draw->depth_write = write;
    image_fill(draw->depth, texel_of_floats(clear, 0, 0, 0));
}

static const Raster *plan(void)
{
    const Raster *raster = raster_create(arena, &dispatch, &diagnostics);
    cr_assert_not_null(raster);
    return raster;
}

static PixelWave *begin_wave(const Raster *raster, uint32_t index)
{
    PixelWave *wave = arena_alloc(arena, 1, raster_wave_bytes(raster));
    memset(wave, 0xAB, raster_wave_bytes(raster));
    raster_begin_wave(raster, index, wave);
    return wave;
}

// A bit for each primitive that covers the pixel.
static uint64_t primitives_at(const Raster *raster, uint32_t x, uint32_t y)
{
    PixelLane lanes[64];
    uint64_t primitives = 0;
    for (uint32_t i = raster_lanes_at(raster, (Pixel){x, y}, lanes, 64); i--;)
        primitives |= (uint64_t)!lanes[i].helper << lanes[i].primitive;
    return primitives;
}

static uint32_t word_at(const Image *image, uint32_t x, uint32_t y)
{
    return image_get(image, (TexelPlace){.x = x, .y = y}).channels[0];
}

// The example in Direct3D's description of the top-left rule: 15 pixels and 10.
Test(raster, a_shared_diagonal_belongs_to_the_triangle_on_its_right)
{
    begin_draw(8, 8);
    add_triangle(0.5F, 0.5F, 5.5F, 0.5F, 5.5F, 5.5F, 0);
    add_triangle(0.5F, 5.5F, 0.5F, 0.5F, 5.5F, 5.5F, 0);
    const Raster *raster = plan();
    for (uint32_t y = 0; y < 8; y++)
        for (uint32_t x = 0; x < 8; x++)
            cr_assert_eq(primitives_at(raster, x, y), x > 4 || y > 4 ? 0 : x >= y ? 1 : 2);
    cr_assert_eq(raster_counts(raster).pixel_lanes, 25);
}

Test(raster, vertices_snap_to_a_256th_of_a_pixel)
{
    begin_draw(4, 4);
    add_triangle(0.501F, -9, 0.501F, 9, 20, 0, 0);
    add_triangle(0.503F, -9, 0.503F, 9, 20, 0, 0);
    cr_assert_eq(primitives_at(plan(), 0, 0), 1);
}

Test(raster, a_fan_covers_each_pixel_once_in_either_winding)
{
    Random random = {1};
    const float rim[][2] = {{-7, -3}, {10.5F, -1e6F}, {40, -2}, {1e6F, 9.5F}, {33, 25}, {-4, 30}};
    for (uint32_t round = 0; round < 40; round++) {
        begin_draw(21, 19);
        float x = (float)random_below(&random, 42) / 2, y = (float)random_below(&random, 38) / 2;
        for (uint32_t i = 0; i < 6; i++) {
            uint32_t flip = random_below(&random, 2);
            const float *a = rim[(i + flip) % 6], *b = rim[(i + 1 - flip) % 6];
            add_triangle(x, y, a[0], a[1], b[0], b[1], 0);
        }
        const Raster *raster = plan();
        uint32_t covered_once = 0;
        for (uint32_t i = 0; i < 21 * 19; i++)
            covered_once += count_lanes(primitives_at(raster, i % 21, i / 21)) == 1;
        cr_assert_eq(covered_once, 21 * 19);
    }
}

Test(raster, quads_over_the_edge_of_target_or_scissor_have_helpers)
{
    begin_draw(3, 3);
    add_full(0);
    WaveQuads wave = raster_wave_quads(plan(), 0);
    cr_assert_eq(wave.launched, 0xFFFF);
    cr_assert_eq(wave.covered, 0x135F);
    draw->scissor = (Rectangle){1, 0, UINT32_MAX, 1};
    cr_assert_eq(raster_wave_quads(plan(), 0).covered, 0x12);
    cr_assert_eq(raster_counts(plan()).helper_lanes, 6);
    draw->scissor.x = 100;
    cr_assert_eq(raster_counts(plan()).waves, 0);
}

Test(raster, a_wave_covers_a_compact_block)
{
    begin_draw(64, 64);
    add_full(0);
    WaveQuads wave = raster_wave_quads(plan(), 3);
    Pixel first = pixel_of_lane(&wave, 0), last = pixel_of_lane(&wave, 31);
    cr_assert(first.x == 8 && first.y == 4 && last.x == 15 && last.y == 7);
}

Test(raster, pixels_and_lanes_lead_to_each_other)
{
    begin_draw(37, 29);
    add_triangle(1, 2, 36, 9, 11, 28, 0);
    for (program.wave_size = 4; program.wave_size <= 64; program.wave_size *= 2) {
        const Raster *raster = plan();
        uint64_t covered = 0;
        for (uint32_t index = 0; index < raster_counts(raster).waves; index++) {
            WaveQuads wave = raster_wave_quads(raster, index);
            covered += count_lanes(wave.covered);
            EACH_LANE (lane, wave.launched) {
                PixelLane found;
                cr_assert_eq(raster_lanes_at(raster, pixel_of_lane(&wave, lane), &found, 1), 1);
                cr_assert(found.wave == index && found.lane == lane &&
                          found.helper != has_lane(wave.covered, lane));
            }
        }
        cr_assert_eq(covered, raster_counts(raster).pixel_lanes);
    }
}

static float interpolated(Interpolation interpolation, uint32_t lane, float offset_x)
{
    static const Type type = {.kind = TYPE_FLOAT};
    program.interface.inputs.count = 0;
    VEC_PUSH(arena, &program.interface.inputs,
             (Varying){.type = &type, .interpolation = interpolation});
    uint32_t x[MAX_LANES] = {0}, y[MAX_LANES] = {0}, result[MAX_LANES];
    x[lane] = bits_from_float(offset_x);
    const Raster *raster = plan();
    raster_interpolate(raster, begin_wave(raster, 0), 0, offset_x ? x : NULL, offset_x ? y : NULL,
                       result);
    return float_from_bits(result[lane]);
}

// At pixel (0, 0) the barycentric coordinates are 1/2, 1/4 and 1/4; at (1, 1), -1/2, 3/4 and 3/4.
Test(raster, interpolation_follows_vulkans_formulas)
{
    begin_draw(2, 2);
    Texel a = texel_of_floats(8, 0, 0, 0), b = texel_of_floats(16, 0, 0, 0),
          c = texel_of_floats(40, 0, 0, 0);
    VEC_PUSH(
        arena, &draw->triangles,
        (Triangle){
            {{0, 0, 0, 1, a.channels}, {2, 0, 1, 2, b.channels}, {0, 2, 0.5F, 0.5F, c.channels}}});
    cr_assert_eq(interpolated(INTERPOLATE_FLAT, 3, 0), 8);
    cr_assert_eq(interpolated(INTERPOLATE_LINEAR, 0, 0), 18);
    cr_assert_eq(interpolated(INTERPOLATE_LINEAR, 3, 0), 38);
    cr_assert_eq(interpolated(INTERPOLATE_LINEAR, 0, 0.25F), 19);
    cr_assert_eq(interpolated(INTERPOLATE_PERSPECTIVE, 0, 0), 26 / 1.125F);
    cr_assert_eq(interpolated(INTERPOLATE_PERSPECTIVE, 3, 0), 62 / 1.375F);

    const Raster *raster = plan();
    uint32_t row[MAX_LANES];
    const float position[] = {0.5F, 0.5F, 0.375F, 1.125F};
    for (uint32_t i = 0; i < 4; i++) {
        raster_input(raster, begin_wave(raster, 0), INPUT_POSITION + i, row);
        cr_assert_eq(float_from_bits(row[0]), position[i]);
    }
}

Test(raster, an_image_can_replace_interpolation)
{
    begin_draw(1, 1);
    add_full(0);
    Image *image = create_image(TEXEL_FLOAT32);
    image_fill(image, texel_of_floats(7, 0, 0, 0));
    draw->pixel_inputs = (const Image *[]){image};
    cr_assert_eq(interpolated(INTERPOLATE_PERSPECTIVE, 3, 0), 7);
}

Test(raster, small_triangles_share_a_wave_and_keep_their_facing)
{
    begin_draw(2, 2);
    add_triangle(0, 0, 2, 0, 0, 2, 0);
    add_triangle(0, 0, 1, 1, 2, 2, 0);
    add_triangle(0, 0, 0, 2, 2, 0, 0);
    const Raster *raster = plan();
    uint32_t row[MAX_LANES];
    raster_input(raster, begin_wave(raster, 0), INPUT_FRONT_FACING, row);
    cr_assert(row[0] == 1 && row[4] == 0);
    raster_input(raster, begin_wave(raster, 0), INPUT_PRIMITIVE_ID, row);
    cr_assert(row[0] == 0 && row[4] == 2);
}

Test(raster, early_depth_removes_hidden_quads_and_makes_helpers)
{
    begin_draw(4, 2);
    add_depth(COMPARE_LESS, true, 1);
    add_triangle(3, -9, 3, 9, -20, 0, 0.25F);
    add_full(0.5F);
    RasterCounts early = raster_counts(plan());
    cr_assert_eq(early.depth_stage, DEPTH_EARLY);
    cr_assert(early.quads == 3 && early.pixel_lanes == 8 && early.helper_lanes == 4);
    program.interface.discards = true;
    cr_assert_eq(raster_counts(plan()).pixel_lanes, 14);
    program.interface.discards = false;
    VEC_PUSH(arena, &program.interface.resources, (Resource){.written = true});
    cr_assert_eq(raster_counts(plan()).depth_stage, DEPTH_LATE);
}

Test(raster, pixels_beyond_the_far_plane_are_clipped)
{
    begin_draw(4, 4);
    add_full(0);
    draw->triangles.items[0].vertices[1].z = 4;
    cr_assert_eq(raster_counts(plan()).pixel_lanes, 8);
}

Test(raster, exported_depth_is_clamped_and_tested)
{
    begin_draw(2, 2);
    add_depth(COMPARE_LESS, true, 0.5F);
    add_full(0.25F);
    add_export(OUTPUT_DEPTH);
    add_export(OUTPUT_COVERAGE);
    program.interface.writes_depth = true;
    const Raster *raster = plan();
    PixelWave *wave = begin_wave(raster, 0);
    raster_export(raster, wave, OUTPUT_DEPTH, 0x3, texel_of_floats(-3, 0.75F, 0, 0).channels);
    raster_export(raster, wave, OUTPUT_COVERAGE, 0x8, (uint32_t[4]){0});
    raster_end_wave(raster, raster_create_order(raster, arena), wave, 0xF);
    const float expected[] = {0, 0.5F, 0.25F, 0.5F};
    for (uint32_t i = 0; i < 4; i++)
        cr_assert_eq(float_from_bits(word_at(draw->depth, i % 2, i / 2)), expected[i]);
}

enum { SIDE = 12, LAYERS = 9, THREADS = 3 };

static bool is_discarded(uint32_t primitive, uint32_t x, uint32_t y)
{
    return program.interface.discards && mix_bits(primitive << 16 | y << 8 | x) % 3 == 0;
}

typedef struct Worker {
    pthread_t thread;
    const Raster *raster;
    PixelOrder *order;
    PixelWave *wave;
    VEC(uint32_t) indices;
} Worker;

// The shader writes its primitive's number plus one.
static void *shade_waves(void *argument)
{
    Worker *worker = argument;
    VEC_EACH (index, &worker->indices) {
        raster_begin_wave(worker->raster, *index, worker->wave);
        const WaveQuads *quads = &worker->wave->quads;
        uint32_t colors[MAX_LANES];
        LaneMask live = quads->covered;
        EACH_LANE (lane, quads->launched) {
            Pixel pixel = pixel_of_lane(quads, lane);
            colors[lane] = quads->quads[lane / 4].primitive + 1;
            if (is_discarded(colors[lane] - 1, pixel.x, pixel.y))
                live &= ~lane_bit(lane);
        }
        raster_export(worker->raster, worker->wave, OUTPUT_COLOR, quads->launched, colors);
        raster_end_wave(worker->raster, worker->order, worker->wave, live);
    }
    return NULL;
}

static void shade_out_of_order(const Raster *raster, Random *random)
{
    Worker workers[THREADS] = {0};
    for (uint32_t index = raster_counts(raster).waves; index--;) {
        Worker *worker = &workers[random_below(random, THREADS)];
        VEC_PUSH(arena, &worker->indices, index);
    }
    PixelOrder *order = raster_create_order(raster, arena);
    for (Worker *worker = workers; worker < workers + THREADS; worker++) {
        worker->raster = raster;
        worker->order = order;
        worker->wave = begin_wave(raster, 0);
        cr_assert_eq(pthread_create(&worker->thread, NULL, shade_waves, worker), 0);
    }
    for (uint32_t i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
}

static bool matches_drawing_in_order(uint32_t x, uint32_t y)
{
    float depth = 0.5F;
    uint32_t color = 0;
    for (uint32_t i = 0; i < LAYERS; i++) {
        float z = draw->triangles.items[i].vertices[0].z;
        bool less = z<depth, equal = z == depth, greater = z> depth;
        const bool dispatches[] = {false, less, equal, !greater, greater, !equal, !less, true};
        bool discarded = is_discarded(i, x, y);
        if (!dispatches[draw->depth_test])
            continue;
        if (draw->depth_write && (!discarded || program.interface.early_depth_test))
            depth = z;
        color = discarded ? color : i + 1;
    }
    return word_at(draw->targets[0], x, y) == color &&
           word_at(draw->depth, x, y) == bits_from_float(depth);
}

Test(raster, targets_follow_primitive_order_however_waves_end)
{
    Random random = {2};
    for (uint32_t round = 0; round < 256; round++) {
        begin_draw(SIDE, SIDE);
        add_depth((Comparison)(round & 7), round & 8, 0.5F);
        program.interface.discards = round & 16;
        program.interface.early_depth_test = round & 32;
        for (uint32_t i = 0; i < LAYERS; i++)
            add_full((float)random_below(&random, 5) / 4);
        if ((round & 63) == (16 | 8 | COMPARE_NOT_EQUAL)) {
            cr_assert_null(raster_create(arena, &dispatch, &diagnostics));
            continue;
        }
        shade_out_of_order(plan(), &random);
        uint32_t matches = 0;
        for (uint32_t i = 0; i < SIDE * SIDE; i++)
            matches += matches_drawing_in_order(i % SIDE, i / SIDE);
        cr_assert_eq(matches, SIDE * SIDE, "round %u", round);
    }
}

static void assert_refused(const char *reason)
{
    cr_assert_null(raster_create(arena, &dispatch, &diagnostics));
    cr_assert_not_null(strstr(VEC_LAST(&diagnostics.list).message, reason), "%s", reason);
}

Test(raster, impossible_draws_are_refused_with_the_reason)
{
    begin_draw(4, 4);
    add_triangle(0, 0, NAN, 0, 0, 4, 0);
    assert_refused("x and y");
    draw->triangles.items[0].vertices[1] = (Vertex){.x = 4};
    assert_refused("w above 0");
    draw->width = 5;
    assert_refused("has only 4x4");
    draw->width = 0;
    assert_refused("each side");
}
