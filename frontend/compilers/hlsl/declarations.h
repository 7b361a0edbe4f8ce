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

typedef struct Declarations {
    Arena *arena;
    VEC(DeclaredName) names; // variables, parameters, members and functions, in the text's order
    VEC(DeclaredName) types; // structs and typedefs
    // Chains of the names that share a hash. A link is an index plus one, or 0 at the end.
    uint32_t *latest;      // by hash
    VEC(uint32_t) earlier; // by name
} Declarations;

Declarations read_declarations(Arena *arena, Tokens tokens);

// Of a scalar, vector or matrix type's name; NULL for any other token.
const ScalarType *scalar_type_of(const Token *token);
// The token after a name and its <arguments>, if it has any.
const Token *type_end(const Token *type);
// NULL if no type starts here.
const Shape *type_shape(const Declarations *declarations, const Token *type);
// This name's declaration before `later`, in whatever scope; without `later`, its last. Or NULL.
const DeclaredName *declared_before(const Declarations *declarations, const Token *name,
                                    const DeclaredName *later);
// The one that is in scope at this use of a name, or NULL.
const DeclaredName *find_declaration(const Declarations *declarations, const Token *use);

// The NumberKinds of all the literals, types and names in a range, in whatever scope the names are
// declared. An expression has no kind that is not among these, unless an intrinsic brings it.
uint32_t number_kinds(const Declarations *declarations, const Token *first, const Token *end);
// Of a path such as `a.b[i].xy` or `f(x).c`. Never NULL.
const Shape *path_shape(const Declarations *declarations, const Token *first, const Token *end);
// How many scalars an expression or a list in braces holds; 0 if unknown.
uint32_t scalars_between(const Declarations *declarations, const Token *first, const Token *end);
