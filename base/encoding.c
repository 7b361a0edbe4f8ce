// Text as editors save it, turned into the one form that the rest of the project reads.
#include <string.h>

#include "base/file.h"

typedef struct Encoding {
    uint32_t unit; // bytes in a code unit
    bool big_endian;
    uint32_t mark_size;
    uint8_t mark[4];
} Encoding;

static const Encoding marked[] = {
    {4, false, 4, {0xFF, 0xFE, 0, 0}}, {4, true, 4, {0, 0, 0xFE, 0xFF}},
    {2, false, 2, {0xFF, 0xFE}},       {2, true, 2, {0xFE, 0xFF}},
    {1, false, 3, {0xEF, 0xBB, 0xBF}},
};

enum { REPLACEMENT_CHARACTER = 0xFFFD };

// Without a mark, UTF-16 shows itself by the zero in each ASCII character.
static Encoding detect_encoding(Bytes bytes)
{
    for (size_t i = 0; i < COUNT_OF(marked); i++)
        if (bytes.size >= marked[i].mark_size &&
            memcmp(bytes.data, marked[i].mark, marked[i].mark_size) == 0)
            return marked[i];
    const uint8_t *b = bytes.data;
    if (bytes.size >= 4 && !b[0] == !b[2] && !b[1] == !b[3] && !b[0] != !b[1])
        return (Encoding){.unit = 2, .big_endian = !b[0]};
    return (Encoding){.unit = 1};
}

// The length of the well-formed sequence that starts here, or 0.
static size_t utf8_length(const uint8_t *bytes, size_t size)
{
    if (bytes[0] < 0x80)
        return 1;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || length > size)
        return 0;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    return code >= least[length] && code <= 0x10FFFF && (code & ~0x7FFU) != 0xD800 ? length : 0;
}

static char *put_utf8(char *out, uint32_t code)
{
    if (code > 0x10FFFF || (code & ~0x7FFU) == 0xD800)
        code = REPLACEMENT_CHARACTER;
    uint32_t extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    static const uint8_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    *out++ = (char)(lead[extra] | code >> (6 * extra));
    while (extra--)
        *out++ = (char)(0x80 | ((code >> (6 * extra)) & 0x3F));
    return out;
}

// A byte that is not part of a UTF-8 sequence is taken as Latin-1.
static char *decode_narrow(char *out, const uint8_t *at, const uint8_t *end)
{
    while (at < end) {
        size_t length = utf8_length(at, (size_t)(end - at));
        if (!length)
            out = put_utf8(out, *at++);
        while (length--)
            *out++ = (char)*at++;
    }
    return out;
}

static uint32_t read_unit(const uint8_t *at, Encoding encoding)
{
    uint32_t unit = 0;
    for (uint32_t i = 0; i < encoding.unit; i++)
        unit = unit << 8 | at[encoding.big_endian ? i : encoding.unit - 1 - i];
    return unit;
}

static char *decode_wide(char *out, const uint8_t *at, const uint8_t *end, Encoding encoding)
{
    for (; at < end; at += encoding.unit) {
        uint32_t code = read_unit(at, encoding);
        uint32_t next = at + encoding.unit < end ? read_unit(at + encoding.unit, encoding) : 0;
        if ((code & ~0x3FFU) == 0xD800 && (next & ~0x3FFU) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            at += encoding.unit;
        }
        out = put_utf8(out, code);
    }
    return out;
}

static void unify_line_ends(char *text)
{
    char *out = strchr(text, '\r');
    if (!out)
        return;
    for (const char *at = out; *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            *out++ = *at == '\r' ? '\n' : *at;
    *out = '\0';
}

char *decode_text(Arena *arena, Bytes bytes, const char *path, Diagnostics *diagnostics)
{
    Encoding encoding = detect_encoding(bytes);
    Place place = {.file = path};
    if (bytes.size % encoding.unit) {
        fail(diagnostics, place, "this UTF-%u text ends in the middle of a character",
             8 * encoding.unit);
        return NULL;
    }
    const uint8_t *start = bytes.data + encoding.mark_size, *end = bytes.data + bytes.size;
    char *text = arena_alloc(arena, 2 * bytes.size + 1, 1);
    char *text_end = encoding.unit == 1 ? decode_narrow(text, start, end)
                                        : decode_wide(text, start, end, encoding);
    if (text + strlen(text) != text_end) {
        fail(diagnostics, place, "this is not a text file: it holds a zero byte");
        return NULL;
    }
    unify_line_ends(text);
    return text;
}
