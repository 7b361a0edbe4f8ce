// What a shader's declarations say of its names, as far as tokens tell. Respelling an expression
// sometimes depends on a type, and these answers are either right or "unknown".
#pragma once

#include "frontend/compilers/tokens.h"

// What a type is made of.
typedef enum NumberKind {
    NUMBER_INTEGER = 1,
    NUMBER_FLOAT = 2,
    NUMBER_WIDE = 4,   // 64 bits
    NUMBER_NARROW = 8, // 16 bits, in a shader that has such types
    NUMBER_MATRIX = 16,
    NUMBER_SIGNED = 32, // of a declared integer or bool
    NUMBER_UNSIGNED = 64,
} NumberKind;

typedef struct ScalarType {
    const char *name;
    const char *older_name; // that glslang knows it by
    uint32_t kinds;
    bool is_16_bit;
} ScalarType;

typedef struct Shape Shape;

typedef struct DeclaredName {
    const Token *name, *scope_end;
    const Token *type; // its first token
    const Shape *shape;
    bool is_constant; // known at compile time
    uint32_t hides;   // a link to the one of this name that was in scope here
    // Of this and all earlier ones of its name: their NumberKinds, and what the functions among
    // them return if they agree.
    uint32_t kinds;
    const Shape *result;
} DeclaredName;

typedef enum ShapeClass { SHAPE_UNKNOWN, SHAPE_NUMBERS, SHAPE_ARRAY, SHAPE_STRUCT } ShapeClass;

// A buffer or a texture is an array of unknown length.
struct Shape {
    ShapeClass class;
    uint32_t kinds;
    uint32_t scalars;          // in all; 0 if unknown
    const Token *type;         // of declared numbers: its first token
    const Shape *element;      // of an array
    uint32_t length;           // of an array; 0 if unknown
    VEC(DeclaredName) members; // of a struct
};

// A link is an index in `all` plus one, or 0.
typedef struct NameList {
    VEC(DeclaredName) all; // in the text's order
    HashTable latest;      // links, by name
    uint32_t *preceding;   // once all are read, for each token: a link to its name's latest so far
} NameList;

typedef struct Declarations {
    Arena *arena;
    const Token *first;
    NameList names; // variables, parameters, members and functions
    NameList types; // structs and typedefs
} Declarations;

extern const Shape unknown_shape;

Declarations read_declarations(Arena *arena, Tokens tokens);

// Of a scalar, vector or matrix type's name; NULL for any other token.
const ScalarType *scalar_type_of(const Token *token);
// The token after a name and its <arguments>, if it has any.
const Token *type_end(const Token *type);
// NULL if no type starts here.
const Shape *type_shape(const Declarations *declarations, const Token *type);
// This name's last declaration, in whatever scope; or NULL.
const DeclaredName *last_declaration(const Declarations *declarations, const Token *name);
// The one that is in scope at this use of a name, or NULL.
const DeclaredName *find_declaration(const Declarations *declarations, const Token *use);

// The NumberKinds of all the literals, types and names in a range, in whatever scope the names are
// declared. An expression has no kind that is not among these, unless an intrinsic brings it.
uint32_t number_kinds(const Declarations *declarations, const Token *first, const Token *end);
// Of a path such as `a.b[i].xy` or `f(x).c`. Never NULL.
const Shape *path_shape(const Declarations *declarations, const Token *first, const Token *end);
// How many scalars an expression or a list in braces holds; 0 if unknown.
uint32_t scalars_between(const Declarations *declarations, const Token *first, const Token *end);
// Whether a compiler could work it out.
bool is_constant_expression(const Declarations *declarations, const Token *first, const Token *end);
