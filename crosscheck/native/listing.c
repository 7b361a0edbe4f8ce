// Reads AMD assembly, as both compilers print it.
#include <ctype.h>
#include <string.h>

#include "crosscheck/native/compilers.h"

static void count_instruction(NativeCode *code, const char *text)
{
    code->instructions++;
    code->scalar_loads += starts_with_any(text, "s_load_ s_buffer_load_");
    code->vector_loads +=
        starts_with_any(text, "buffer_load_ tbuffer_load_ global_load_ flat_load_ scratch_load_ "
                              "image_load image_sample image_gather4 image_get_lod");
}

void native_add_line(Arena *arena, NativeCode *code, const char *line, Location location)
{
    line += strspn(line, " \t");
    size_t length = strcspn(line, ";\n");
    while (length && isspace((unsigned char)line[length - 1]))
        length--;
    const char *text = arena_copy(arena, line, length);
    bool is_label = length && text[length - 1] == ':' && strstr(text, "BB");
    if (!is_label && (!islower((unsigned char)*text) || text[length - 1] == ':'))
        return;
    if (!is_label)
        count_instruction(code, text);
    VEC_PUSH(arena, &code->lines, (NativeLine){text, is_label, location});
}
