// glslang finds no name in a namespace unless it is written in full, and silently takes a global
// of that name instead. Nor has it enums, static members or base structs. So all that these hold
// becomes global, under names that `restore_names` turns back.
#pragma once

#include "frontend/compilers/hlsl/rewrite.h"

// The same shader, with every line keeping its number.
const char *flatten_scopes(Arena *arena, const Outline *outline);
const char *restore_names(Arena *arena, const char *text);

// What follows is shared by the two halves: finding the names, and respelling their declarations.

// Where the names of a path need no qualifier.
typedef struct OpenScope {
    const char *path;
    const Token *first, *end;
} OpenScope;

typedef struct Scopes {
    Rewriter *rewriter;
    StringList spellings;
    HashTable symbols;   // by a name with its path, such as "A::B::c": a spelling's index plus one
    VEC(OpenScope) open; // in the order in which they start
    uint32_t entered;    // how many of those start before the name being respelled
    VEC(OpenScope) around;             // that name; outer ones first
    VEC(const Token *) structs, enums; // their keywords
} Scopes;

// The token after a declaration's `;`, or after a function's body.
const Token *declaration_end(const Token *first);
// The `{` of a struct or an enum; NULL if this only mentions one.
const Token *definition_body(const Token *keyword);
bool is_static_member(const Token *member);
void respell_enum(Rewriter *rewriter, const Token *keyword);
void respell_struct(const Scopes *scopes, const Token *keyword);
// `using name = type;`
void respell_alias(Rewriter *rewriter, const Token *keyword);
