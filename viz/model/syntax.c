#include "viz/model/syntax.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { TAB_WIDTH = 4 };

static const char keywords[] =
    " if else for while do switch case default break continue return discard demote goto struct"
    " typedef const static inline in out inout uniform buffer layout shared groupshared cbuffer"
    " register kernel global local constant private volatile coherent readonly writeonly restrict"
    " flat nointerpolation precise globallycoherent unsigned signed void size_t true false sizeof"
    " read_only write_only ";
// These may be followed by a size, as in float4x4.
static const char types[] = " bool char uchar short ushort int uint long ulong half float double"
                            " vec ivec uvec bvec dvec mat ";
static const char wave_prefixes[] =
    "Wave Quad subgroup sub_group_ work_group_ NonUniform nonuniform barrier GroupMemoryBarrier "
    "ddx ddy dFd IsHelperLane";

static bool is_keyword(const char *word, size_t length)
{
    size_t underscores = strncmp(word, "__", 2) == 0 ? 2 : 0;
    size_t stem = MIN(strcspn(word, "0123456789"), length);
    return is_word_in(keywords, word + underscores, length - underscores) ||
           is_word_in(types, word, stem);
}

const Variable *variable_named(const SourceMap *source, Location location, const char *name,
                               size_t length)
{
    const Variable *best = NULL;
    VEC_EACH (variable, &source->variables) {
        Location declared = variable->declared;
        if (variable->name[0] != name[0] || strncmp(variable->name, name, length) != 0 ||
            variable->name[length] || declared.file != location.file ||
            declared.line > location.line + 1) // HLSL declares parameters at the brace below
            continue;
        // A function that is inlined twice has each variable twice.
        if (!best || declared.line > best->declared.line ||
            (declared.line == best->declared.line && variable->residence > best->residence))
            best = variable;
    }
    return best;
}

typedef struct Lexer {
    const SourceMap *source;
    Location location;
    bool in_comment;
} Lexer;

static Syntax class_of_word(const Lexer *lexer, const char *word, size_t length, char before)
{
    if (isdigit((unsigned char)word[0]))
        return SYNTAX_LITERAL;
    if (before == '.')
        return SYNTAX_PLAIN;
    const Variable *variable = variable_named(lexer->source, lexer->location, word, length);
    if (variable && variable->residence == RESIDES_IN_SGPR)
        return SYNTAX_SCALAR;
    if (variable && variable->residence == RESIDES_IN_VGPR)
        return SYNTAX_VECTOR;
    if (before == '#' || is_keyword(word, length))
        return SYNTAX_KEYWORD;
    if (word[length] == '(' && starts_with_any(word, wave_prefixes))
        return SYNTAX_WAVE_CALL;
    return SYNTAX_PLAIN;
}

static size_t word_length(const char *word)
{
    size_t length = 0;
    while (isalnum((unsigned char)word[length]) || word[length] == '_' || word[length] & 0x80 ||
           (word[length] == '.' && isdigit((unsigned char)word[0])))
        length++;
    return length;
}

static size_t string_length(const char *quote)
{
    size_t length = 1;
    while (quote[length] && quote[length] != '"')
        length += quote[length] == '\\' && quote[length + 1] ? 2 : 1;
    return length + (quote[length] == '"');
}

// Returns the length of the token at `rest`.
static size_t read_token(Lexer *lexer, const char *rest, char before, Syntax *syntax)
{
    *syntax = SYNTAX_COMMENT;
    if (lexer->in_comment || strncmp(rest, "/*", 2) == 0) {
        const char *end = strstr(lexer->in_comment ? rest : rest + 2, "*/");
        lexer->in_comment = !end;
        return end ? (size_t)(end + 2 - rest) : strlen(rest);
    }
    if (strncmp(rest, "//", 2) == 0)
        return strlen(rest);
    size_t length = word_length(rest);
    *syntax = length         ? class_of_word(lexer, rest, length, before)
              : *rest == '"' ? SYNTAX_LITERAL
                             : SYNTAX_PUNCTUATION;
    return *rest == '"' ? string_length(rest) : MAX(length, 1);
}

static CodeLine read_line(Arena *arena, Lexer *lexer, const char *start, const char *end)
{
    uint32_t indent = 0;
    for (; start < end && (*start == ' ' || *start == '\t'); start++)
        indent += *start == '\t' ? TAB_WIDTH : 1;
    uint32_t length = (uint32_t)(end - start);
    const char *chars = arena_copy(arena, start, length);
    uint8_t *classes = arena_alloc(arena, length + 1, 1);
    for (size_t at = 0, size = 0; at < length; at += size) {
        Syntax syntax = SYNTAX_PLAIN;
        size = read_token(lexer, chars + at, at ? chars[at - 1] : ' ', &syntax);
        memset(classes + at, syntax, size);
    }
    return (CodeLine){chars, classes, length, indent};
}

CodeFile code_file_read(Arena *arena, const SourceMap *source, uint32_t file)
{
    CodeFile lines = {0};
    Lexer lexer = {source, {.file = file}, false};
    for (const char *start = source->files.items[file].text; start && *start;) {
        const char *end = start + strcspn(start, "\n");
        lexer.location.line++;
        VEC_PUSH(arena, &lines, read_line(arena, &lexer, start, end));
        start = *end ? end + 1 : end;
    }
    return lines;
}

CodeLine code_line(const CodeFile *file, uint32_t number)
{
    return number && number <= file->count ? file->items[number - 1] : (CodeLine){.chars = ""};
}

uint32_t code_run_end(const CodeLine *line, uint32_t at)
{
    uint32_t end = at + 1;
    while (end < line->length && line->classes[end] == line->classes[at])
        end++;
    return end;
}
