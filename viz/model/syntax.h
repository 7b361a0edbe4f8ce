// A source file cut into lines, with a class for each byte to colour it by. Variables are classed
// by the kind of register that the compiler gave them.
#pragma once

#include "isa/program.h"

typedef enum Syntax {
    SYNTAX_PLAIN,
    SYNTAX_PUNCTUATION,
    SYNTAX_COMMENT,
    SYNTAX_KEYWORD,
    SYNTAX_LITERAL,
    SYNTAX_WAVE_CALL, // lanes work together here
    SYNTAX_SCALAR,
    SYNTAX_VECTOR,
    SYNTAX_COUNT
} Syntax;

typedef struct CodeLine {
    const char *chars; // without the indentation
    const uint8_t *classes;
    uint32_t length, indent;
} CodeLine;

typedef VEC(CodeLine) CodeFile;

CodeFile code_file_read(Arena *arena, const SourceMap *source, uint32_t file);
// `number` counts from 1. Empty if there is no such line.
CodeLine code_line(const CodeFile *file, uint32_t number);
// Where the run of bytes with the class of byte `at` ends.
uint32_t code_run_end(const CodeLine *line, uint32_t at);
// The variable that a name most likely means on that line, or NULL.
const Variable *variable_named(const SourceMap *source, Location location, const char *name,
                               size_t length);
