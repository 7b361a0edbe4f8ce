#include "model/texel.h"

#include "model/bits.h"

typedef enum Numeric { UNORM, SNORM, SRGB, FLOAT, UNSIGNED_FLOAT, UINT, SINT } Numeric;

#define EACH(bits)             \
    {                          \
        bits, bits, bits, bits \
    }

static const struct {
    Numeric numeric;
    uint8_t bits[TEXEL_WORDS];
} FORMATS[TEXEL_FORMAT_COUNT] = {
    [TEXEL_FLOAT32] = {FLOAT, EACH(32)},
    [TEXEL_FLOAT16] = {FLOAT, EACH(16)},
    [TEXEL_UNORM8] = {UNORM, EACH(8)},
    [TEXEL_SNORM8] = {SNORM, EACH(8)},
    [TEXEL_UNORM16] = {UNORM, EACH(16)},
    [TEXEL_SNORM16] = {SNORM, EACH(16)},
    [TEXEL_UINT32] = {UINT, EACH(32)},
    [TEXEL_UINT16] = {UINT, EACH(16)},
    [TEXEL_UINT8] = {UINT, EACH(8)},
    [TEXEL_INT32] = {SINT, EACH(32)},
    [TEXEL_INT16] = {SINT, EACH(16)},
    [TEXEL_INT8] = {SINT, EACH(8)},
    [TEXEL_SRGB8] = {SRGB, EACH(8)},
    [TEXEL_FLOAT11_11_10] = {UNSIGNED_FLOAT, {11, 11, 10, 10}},
    [TEXEL_UNORM10_10_10_2] = {UNORM, {10, 10, 10, 2}},
    [TEXEL_UINT10_10_10_2] = {UINT, {10, 10, 10, 2}},
    [TEXEL_UNORM24] = {UNORM, EACH(24)},
    [TEXEL_UNORM5_6_5] = {UNORM, {5, 6, 5, 1}},
    [TEXEL_UNORM5_5_5_1] = {UNORM, {5, 5, 5, 1}},
    [TEXEL_UNORM4] = {UNORM, EACH(4)},
};

// Both a half and the unsigned floats have five bits of exponent.
enum { EXPONENT_BITS = 5, HALF_MAGNITUDE_BITS = 15, ALPHA = 3 };

TypeKind texel_format_kind(TexelFormat format)
{
    Numeric numeric = FORMATS[format].numeric;
    return numeric == UINT ? TYPE_UINT : numeric == SINT ? TYPE_INT : TYPE_FLOAT;
}

double srgb_to_linear(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

double srgb_from_linear(double linear)
{
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static uint32_t encode_normalized(float value, float least, uint32_t most)
{
    float clamped = isnan(value) ? 0 : value < least ? least : MIN(value, 1);
    return (uint32_t)lrintf(clamped * (float)most);
}

// Negative numbers become 0, and finite ones stay finite.
static uint32_t encode_unsigned_float(float value, uint32_t width)
{
    int fraction_bits = (int)width - EXPONENT_BITS;
    uint32_t infinity = (uint32_t)low_bits(EXPONENT_BITS) << fraction_bits;
    if (isnan(value) || value == INFINITY)
        return infinity | (isnan(value) ? 1 : 0);
    if (value <= 0)
        return 0;
    int exponent = MAX(ilogbf(value), -14);
    uint32_t stored = ((uint32_t)(exponent + 14) << fraction_bits) +
                      (uint32_t)lrintf(ldexpf(value, fraction_bits - exponent));
    return MIN(stored, infinity - 1);
}

// Bits above the channel's width are of no account.
static uint32_t encode(TexelFormat format, uint32_t channel, uint32_t bits)
{
    uint32_t width = FORMATS[format].bits[channel], most = (uint32_t)low_bits(width);
    float value = float_from_bits(bits);
    switch (FORMATS[format].numeric) {
    case SRGB:
        return encode_normalized(channel == ALPHA ? value : (float)srgb_from_linear(value), 0,
                                 most);
    case UNORM:
        return encode_normalized(value, 0, most);
    case SNORM:
        return encode_normalized(value, -1, most / 2);
    case FLOAT:
        return width == 32 ? bits : half_from_double(value);
    case UNSIGNED_FLOAT:
        return encode_unsigned_float(value, width);
    case UINT:
        return MIN(bits, most);
    default:
        return (uint32_t)MAX(MIN((int32_t)bits, (int32_t)(most / 2)), -(int32_t)(most / 2) - 1);
    }
}

static uint32_t decode(TexelFormat format, uint32_t channel, uint32_t stored)
{
    uint32_t width = FORMATS[format].bits[channel], most = (uint32_t)low_bits(width);
    float share = (float)(stored & most) / (float)most;
    switch (FORMATS[format].numeric) {
    case SRGB:
        return bits_from_float(channel == ALPHA ? share : (float)srgb_to_linear(share));
    case UNORM:
        return bits_from_float(share);
    case SNORM:
        return bits_from_float(MAX((float)sign_extend(stored, width) / (float)(most >> 1), -1));
    case FLOAT:
        return width == 32 ? stored : bits_from_float(float_from_half(stored));
    case UNSIGNED_FLOAT:
        return bits_from_float(float_from_half((stored & most) << (HALF_MAGNITUDE_BITS - width)));
    case UINT:
        return stored & most;
    default:
        return (uint32_t)sign_extend(stored, width);
    }
}

uint32_t texel_round_channel(TexelFormat format, uint32_t channel, uint32_t bits)
{
    if (FORMATS[format].bits[0] == 32)
        return bits;
    return decode(format, channel, encode(format, channel, bits));
}

double texel_format_step(TexelFormat format)
{
    if (texel_format_kind(format) != TYPE_FLOAT || format == TEXEL_FLOAT32)
        return 0;
    if (format == TEXEL_FLOAT16)
        return 0x1p-10;
    enum { BLUE = 2 }; // the narrowest of the colours
    uint32_t one = encode(format, BLUE, bits_from_float(1));
    return 1 - float_from_bits(decode(format, BLUE, one - 1));
}

static uint32_t channel_at(Packing packing, uint32_t position)
{
    return packing.is_bgra && position % 2 == 0 ? 2 - position : position;
}

size_t packed_texel_size(Packing packing)
{
    size_t bits = 0;
    for (uint32_t i = 0; i < packing.channels; i++)
        bits += FORMATS[packing.format].bits[i];
    return divide_up(bits, 8);
}

void texel_pack(Packing packing, Texel texel, uint8_t *bytes)
{
    uint64_t words[2] = {0}; // no channel lies across two
    for (uint32_t i = 0, at = 0; i < packing.channels; i++) {
        uint32_t channel = channel_at(packing, i), width = FORMATS[packing.format].bits[channel];
        uint32_t stored = encode(packing.format, channel, texel.channels[channel]);
        words[at / 64] |= (uint64_t)(stored & (uint32_t)low_bits(width)) << at % 64;
        at += width;
    }
    memcpy(bytes, words, packed_texel_size(packing));
}

Texel texel_unpack(Packing packing, const uint8_t *bytes)
{
    uint64_t words[2] = {0};
    memcpy(words, bytes, packed_texel_size(packing));
    Texel texel = {
        {0, 0, 0, texel_format_kind(packing.format) == TYPE_FLOAT ? bits_from_float(1) : 1}};
    for (uint32_t i = 0, at = 0; i < packing.channels; i++) {
        uint32_t channel = channel_at(packing, i);
        texel.channels[channel] =
            decode(packing.format, channel, (uint32_t)(words[at / 64] >> at % 64));
        at += FORMATS[packing.format].bits[channel];
    }
    return texel;
}
