// BC6H and BC7, which Khronos calls BPTC. A block's mode divides its texels into up to three
// subsets, each with two endpoints, and every texel has an index that blends those of its subset.
#include <stdlib.h>
#include <string.h>

#include "launch/images/block_compression.h"
#include "model/bits.h"

// For each partition: the subset of each texel, in one bit or two, and the anchors of the subsets
// after the first, which are the texels whose index is a bit shorter.
static const uint16_t TWO_SUBSETS[64] = {
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
static const uint8_t SECOND_ANCHOR[64] = {
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};
static const uint32_t THREE_SUBSETS[64] = {
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};
static const uint16_t ANCHORS_OF_THREE[64] = {
    0x8008, 0x0108, 0x8100, 0x8008, 0x8100, 0x8008, 0x8008, 0x8100, 0x8100, 0x8100, 0x8040,
    0x8040, 0x8040, 0x8020, 0x8008, 0x0108, 0x8008, 0x0108, 0x8100, 0x8008, 0x8008, 0x0108,
    0x8040, 0x0500, 0x0028, 0x8100, 0x0140, 0x0440, 0x8100, 0x8020, 0x8400, 0x8100, 0x8100,
    0x8008, 0x8008, 0x0420, 0x0440, 0x0500, 0x0300, 0x8400, 0x8040, 0x8008, 0x8100, 0x8020,
    0x8008, 0x8040, 0x8040, 0x8100, 0x8008, 0x8008, 0x8020, 0x8020, 0x8020, 0x8100, 0x8020,
    0x8400, 0x8020, 0x8400, 0x8100, 0xA000, 0x8008, 0x9000, 0x8008, 0x0108};

typedef struct Bits {
    const uint8_t *block;
    uint32_t at;
} Bits;

static uint32_t take(Bits *bits, uint32_t count)
{
    uint32_t value = 0;
    for (uint32_t i = 0; i < count; i++, bits->at++)
        value |= (bits->block[bits->at / 8] >> bits->at % 8 & 1U) << i;
    return value;
}

typedef struct Partition {
    uint32_t subsets, number;
} Partition;

static uint32_t subset_of(Partition partition, uint32_t texel)
{
    if (partition.subsets == 3)
        return THREE_SUBSETS[partition.number] >> 2 * texel & 3;
    return partition.subsets == 2 ? TWO_SUBSETS[partition.number] >> texel & 1 : 0;
}

// Each texel's share of its second endpoint, in 64ths.
static void take_weights(Bits *bits, Partition partition, uint32_t width, int32_t *weights)
{
    uint32_t anchors = 1, most = (1U << width) - 1;
    if (partition.subsets > 1)
        anchors |= partition.subsets == 3 ? ANCHORS_OF_THREE[partition.number]
                                          : 1U << SECOND_ANCHOR[partition.number];
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++)
        weights[i] =
            (int32_t)((take(bits, width - (anchors >> i & 1)) * 64 + most / 2) / MAX(most, 1));
}

static int32_t blend(int32_t first, int32_t second, int32_t weight)
{
    return (first * (64 - weight) + second * weight + 32) >> 6;
}

// But for `subsets`, numbers of bits.
typedef struct Bc7Mode {
    uint8_t subsets, partition, rotation, selection, colour, alpha;
    uint8_t endpoint_bit, subset_bit; // a lowest bit that all channels share
    uint8_t index, second_index;
} Bc7Mode;

static const Bc7Mode BC7_MODES[] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

enum { ALPHA = 3 };

static void take_bc7_endpoints(Bits *bits, const Bc7Mode *mode, int32_t ends[][TEXEL_WORDS])
{
    uint32_t count = 2U * mode->subsets, extra = mode->endpoint_bit + mode->subset_bit, low = 0;
    for (uint32_t c = 0; c < TEXEL_WORDS; c++)
        for (uint32_t end = 0; end < count; end++)
            ends[end][c] = (int32_t)take(bits, c == ALPHA ? mode->alpha : mode->colour);
    for (uint32_t end = 0; end < count; end++) {
        low = mode->subset_bit && end % 2 ? low : take(bits, extra);
        for (uint32_t c = 0; c < TEXEL_WORDS; c++) {
            uint32_t width = (c == ALPHA ? mode->alpha : mode->colour) + extra;
            uint32_t high = ((uint32_t)ends[end][c] << extra | low) << (8 - width);
            ends[end][c] = c == ALPHA && !mode->alpha ? UINT8_MAX : (int32_t)(high | high >> width);
        }
    }
}

void decode_bc7(const uint8_t *block, Packing packing, void *texels)
{
    uint8_t(*out)[TEXEL_WORDS] = memset(texels, 0, BLOCK_TEXELS * packed_texel_size(packing));
    if (!block[0]) // a reserved mode
        return;
    Bits bits = {block, (uint32_t)__builtin_ctz(block[0]) + 1};
    const Bc7Mode *mode = &BC7_MODES[bits.at - 1];
    Partition partition = {mode->subsets, take(&bits, mode->partition)};
    uint32_t rotation = take(&bits, mode->rotation), selection = take(&bits, mode->selection);
    int32_t ends[6][TEXEL_WORDS] = {{0}}, weights[2][BLOCK_TEXELS] = {{0}};
    take_bc7_endpoints(&bits, mode, ends);
    take_weights(&bits, partition, mode->index, weights[0]);
    if (mode->second_index)
        take_weights(&bits, partition, mode->second_index, weights[1]);
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        uint32_t first = 2 * subset_of(partition, i);
        for (uint32_t c = 0; c < TEXEL_WORDS; c++) {
            uint32_t set = c == ALPHA && mode->second_index ? !selection : selection;
            uint32_t to = !rotation ? c : c == ALPHA ? rotation - 1 : c == rotation - 1 ? ALPHA : c;
            out[i][to] = (uint8_t)blend(ends[first][c], ends[first + 1][c], weights[set][i]);
        }
    }
}

// The endpoints' bits in the order in which they follow the mode's: "g2:4" is bit 4 of the green of
// endpoint 2, and "r0:0-9" is ten bits, the lowest first.
#define FIRST_TEN "r0:0-9 g0:0-9 b0:0-9 "
static const char *const BC6_LAYOUTS[32] = {
    [0] = "g2:4 b2:4 b3:4 " FIRST_TEN
          "r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3",
    [1] = "g2:5 g3:4-5 r0:0-6 b3:0-1 b2:4 g0:0-6 b2:5 b3:2 g2:4 b0:0-6 b3:3 b3:5-4 r1:0-5 g2:0-3 "
          "g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5",
    [2] = FIRST_TEN
    "r1:0-4 r0:10 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-3 b0:10 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3",
    [6] = FIRST_TEN "r1:0-3 r0:10 g3:4 g2:0-3 g1:0-4 g0:10 g3:0-3 b1:0-3 b0:10 b3:1 b2:0-3 r2:0-3 "
                    "b3:0 b3:2 r3:0-3 g2:4 b3:3",
    [10] = FIRST_TEN "r1:0-3 r0:10 b2:4 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-4 b0:10 b2:0-3 r2:0-3 "
                     "b3:1-2 r3:0-3 b3:4-3",
    [14] = "r0:0-8 b2:4 g0:0-8 g2:4 b0:0-8 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 "
           "b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3",
    [18] = "r0:0-7 g3:4 b2:4 g0:0-7 b3:2 g2:4 b0:0-7 b3:3-4 r1:0-5 g2:0-3 g1:0-4 b3:0 g3:0-3 "
           "b1:0-4 b3:1 b2:0-3 r2:0-5 r3:0-5",
    [22] = "r0:0-7 b3:0 b2:4 g0:0-7 g2:5-4 b0:0-7 g3:5 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-5 g3:0-3 "
           "b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3",
    [26] = "r0:0-7 b3:1 b2:4 g0:0-7 b2:5 g2:4 b0:0-7 b3:5-4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 "
           "b1:0-5 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3",
    [30] = "r0:0-5 g3:4 b3:0-1 b2:4 g0:0-5 g2:5 b2:5 b3:2 g2:4 b0:0-5 g3:5 b3:3 b3:5-4 r1:0-5 "
           "g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5",
    [3] = FIRST_TEN "r1:0-9 g1:0-9 b1:0-9",
    [7] = FIRST_TEN "r1:0-8 r0:10 g1:0-8 g0:10 b1:0-8 b0:10",
    [11] = FIRST_TEN "r1:0-7 r0:11-10 g1:0-7 g0:11-10 b1:0-7 b0:11-10",
    [15] = FIRST_TEN "r1:0-3 r0:15-10 g1:0-3 g0:15-10 b1:0-3 b0:15-10",
};

typedef struct Field {
    uint32_t value, width;
} Field;

static void take_fields(Bits *bits, const char *layout, Field fields[][3])
{
    for (char *at = (char *)layout; *at; at += *at == ' ') {
        Field *field = &fields[at[1] - '0'][*at == 'r' ? 0 : *at == 'g' ? 1 : 2];
        long bit = strtol(at + 3, &at, 10), last = *at == '-' ? strtol(at + 1, &at, 10) : bit;
        for (long step = last < bit ? -1 : 1; bit != last + step; bit += step, field->width++)
            field->value |= take(bits, 1) << bit;
    }
}

// To 16 bits. An endpoint that is narrower than the first is a difference from it.
static int32_t widen(Field first, Field field, bool is_signed)
{
    int32_t width = (int32_t)first.width, all = (1 << width) - 1;
    if (field.width < first.width)
        field =
            (Field){(first.value + (uint32_t)sign_extend(field.value, field.width)) & (uint32_t)all,
                    first.width};
    int32_t value = is_signed ? sign_extend(field.value, field.width) : (int32_t)field.value,
            size = abs(value);
    if (width == 16 || !value)
        return value;
    size = size >= all >> is_signed ? UINT16_MAX >> is_signed : ((size << 16) + 0x8000) >> width;
    return value < 0 ? -size : size;
}

static void decode_bc6(const uint8_t *block, bool is_signed, uint16_t out[][3])
{
    Bits bits = {block, 0};
    uint32_t mode = take(&bits, block[0] & 2 ? 5 : 2);
    memset(out, 0, BLOCK_TEXELS * sizeof *out);
    if (!BC6_LAYOUTS[mode]) // a reserved one
        return;
    Field fields[4][3] = {{{0}}};
    take_fields(&bits, BC6_LAYOUTS[mode], fields);
    bool is_whole = (mode & 3) == 3;
    Partition partition = {is_whole ? 1 : 2, take(&bits, is_whole ? 0 : 5)};
    int32_t weights[BLOCK_TEXELS];
    take_weights(&bits, partition, is_whole ? 4 : 3, weights);
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        uint32_t first = 2 * subset_of(partition, i);
        for (uint32_t c = 0; c < 3; c++) {
            int32_t value = blend(widen(fields[0][c], fields[first][c], is_signed),
                                  widen(fields[0][c], fields[first + 1][c], is_signed), weights[i]);
            // Scaled, so that the greatest is the greatest finite half.
            out[i][c] =
                (uint16_t)((value < 0 ? 0x8000 : 0) | abs(value) * 31 >> (is_signed ? 5 : 6));
        }
    }
}

void decode_bc6h(const uint8_t *block, Packing packing, void *texels)
{
    (void)packing;
    decode_bc6(block, false, texels);
}

void decode_bc6h_signed(const uint8_t *block, Packing packing, void *texels)
{
    (void)packing;
    decode_bc6(block, true, texels);
}
