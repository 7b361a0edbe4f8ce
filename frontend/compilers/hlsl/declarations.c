#include "frontend/compilers/hlsl/declarations.h"

#include <stdlib.h>
#include <string.h>

#include "frontend/compilers/hlsl/operands.h"

const Shape unknown_shape = {0};

enum { SIGNED = NUMBER_INTEGER | NUMBER_SIGNED, UNSIGNED = NUMBER_INTEGER | NUMBER_UNSIGNED };

static const ScalarType SCALAR_TYPES[] = {
    {"bool", NULL, SIGNED, false},
    {"int", NULL, SIGNED, false},
    {"uint", NULL, UNSIGNED, false},
    {"dword", NULL, UNSIGNED, false},
    {"min16int", NULL, SIGNED | NUMBER_NARROW, false},
    {"min16uint", NULL, UNSIGNED | NUMBER_NARROW, false},
    {"uint64_t", NULL, UNSIGNED | NUMBER_WIDE, false},
    {"int32_t", "int", SIGNED, false},
    {"uint32_t", "uint", UNSIGNED, false},
    {"int8_t4_packed", "uint", UNSIGNED, false},
    {"uint8_t4_packed", "uint", UNSIGNED, false},
    {"int16_t", "min16int", SIGNED | NUMBER_NARROW, true},
    {"uint16_t", "min16uint", UNSIGNED | NUMBER_NARROW, true},
    {"float", NULL, NUMBER_FLOAT, false},
    {"half", NULL, NUMBER_FLOAT | NUMBER_NARROW, false},
    {"min16float", NULL, NUMBER_FLOAT | NUMBER_NARROW, false},
    {"double", NULL, NUMBER_FLOAT | NUMBER_WIDE, false},
    {"float16_t", "half", NUMBER_FLOAT | NUMBER_NARROW, true},
    {"float32_t", "float", NUMBER_FLOAT, false},
    {"float64_t", "double", NUMBER_FLOAT | NUMBER_WIDE, false},
};

const ScalarType *scalar_type_of(const Token *token)
{
    for (const ScalarType *type = SCALAR_TYPES; type < SCALAR_TYPES + COUNT_OF(SCALAR_TYPES);
         type++) {
        if (*token->start != *type->name || !token_starts_with(token, type->name))
            continue;
        const char *shape = token->start + strlen(type->name);
        size_t length = token->length - strlen(type->name);
        bool has_size = *shape >= '1' && *shape <= '4';
        if (!length || (has_size && (length == 1 || (length == 3 && shape[1] == 'x'))))
            return type;
    }
    return NULL;
}

const Token *type_end(const Token *type)
{
    const Token *token = type + 1;
    for (int depth = 0; token->length && (depth || token_is(token, "<")); token++)
        depth += token_is(token, "<") - token_is(token, ">");
    return token;
}

static Shape *new_shape(const Declarations *declarations, Shape shape)
{
    return memcpy(ARENA_NEW(declarations->arena, Shape), &shape, sizeof shape);
}

static const Shape *array_of(const Declarations *declarations, const Shape *element,
                             uint32_t length)
{
    return new_shape(declarations, (Shape){.class = SHAPE_ARRAY,
                                           .kinds = element->kinds,
                                           .scalars = element->scalars * length,
                                           .element = element,
                                           .length = length});
}

// Of a literal, or of a constant that is set to one, before `end`; 0 for anything else.
static uint32_t plain_value(const Declarations *declarations, const Token *token, const Token *end)
{
    if (token + 1 != end)
        return 0;
    const DeclaredName *constant = find_declaration(declarations, token);
    if (constant && token_is(constant->name + 1, "=") && constant->name[2].length &&
        token_is(constant->name + 3, ";"))
        token = constant->name + 2;
    return token_is_number(token) ? (uint32_t)strtoul(token->start, NULL, 0) : 0;
}

// `float`, `float3` or `float3x4`.
static const Shape *numbers_shape(const Declarations *declarations, const Token *type,
                                  const ScalarType *scalar)
{
    Shape shape = {.class = SHAPE_NUMBERS, .kinds = scalar->kinds, .scalars = 1, .type = type};
    for (size_t at = strlen(scalar->name); at < type->length; at += 2)
        shape.scalars *= (uint32_t)(type->start[at] - '0');
    shape.kinds |= type->length > strlen(scalar->name) + 1 ? NUMBER_MATRIX : 0;
    return new_shape(declarations, shape);
}

// `vector<float, 3>`, `matrix<float, 3, 4>`, or a resource such as `Buffer<float>`.
static const Shape *template_shape(const Declarations *declarations, const Token *type)
{
    const Token *argument = type + 2;
    argument += token_is(argument, "unorm") || token_is(argument, "snorm");
    const Shape *inner = type_shape(declarations, argument);
    if (!inner || !type_end(argument)->length || !strchr(",>", *type_end(argument)->start))
        return NULL;
    if (token_is(type, "ConstantBuffer"))
        return inner;
    if (!token_is(type, "vector") && !token_is(type, "matrix"))
        return array_of(declarations, inner, 0);
    Shape *shape = new_shape(declarations, *inner);
    shape->type = type;
    shape->kinds |= token_is(type, "matrix") ? NUMBER_MATRIX : 0;
    for (const Token *comma = argument + 1; token_is(comma, ",") && comma[1].length; comma += 2)
        shape->scalars *= plain_value(declarations, comma + 1, comma + 2);
    return shape;
}

static bool is_in_scope(const DeclaredName *declared, const Token *use)
{
    return declared->name <= use && use < declared->scope_end;
}

static const DeclaredName *linked(const NameList *list, uint32_t link)
{
    return link ? &list->all.items[link - 1] : NULL;
}

static uint32_t link_in_scope(const Declarations *declarations, const NameList *list,
                              const Token *use)
{
    uint32_t link = list->preceding ? list->preceding[use - declarations->first]
                                    : token_entry(&list->latest, use);
    while (link && !is_in_scope(linked(list, link), use))
        link = linked(list, link)->hides;
    return link;
}

const Shape *type_shape(const Declarations *declarations, const Token *type)
{
    if (!token_is_name(type))
        return NULL;
    const ScalarType *scalar = scalar_type_of(type);
    if (scalar)
        return numbers_shape(declarations, type, scalar);
    uint32_t link = link_in_scope(declarations, &declarations->types, type);
    if (link)
        return linked(&declarations->types, link)->shape;
    return token_is(type + 1, "<") ? template_shape(declarations, type) : NULL;
}

// A struct's members count where they are named.
static uint32_t own_kinds(const Shape *shape)
{
    while (shape->element)
        shape = shape->element;
    return shape->class == SHAPE_NUMBERS ? shape->kinds : 0;
}

static const Shape *common_result(const Shape *earlier, const DeclaredName *declared)
{
    if (!token_is(declared->name + 1, "("))
        return earlier;
    const Shape *own = declared->shape;
    uint32_t differences = earlier ? (earlier->kinds ^ own->kinds) & ~(SIGNED ^ UNSIGNED) : 0;
    return !earlier || (earlier->scalars == own->scalars && !differences) ? own : &unknown_shape;
}

static void add_name(Declarations *declarations, NameList *list, DeclaredName declared)
{
    const DeclaredName *earlier = linked(list, token_entry(&list->latest, declared.name));
    declared.hides = link_in_scope(declarations, list, declared.name);
    declared.kinds = own_kinds(declared.shape) | (earlier ? earlier->kinds : 0);
    declared.result = common_result(earlier ? earlier->result : NULL, &declared);
    VEC_PUSH(declarations->arena, &list->all, declared);
    *token_entry_at(declarations->arena, &list->latest, declared.name) = list->all.count;
}

const DeclaredName *last_declaration(const Declarations *declarations, const Token *name)
{
    return linked(&declarations->names, token_entry(&declarations->names.latest, name));
}

const DeclaredName *find_declaration(const Declarations *declarations, const Token *use)
{
    return linked(&declarations->names, link_in_scope(declarations, &declarations->names, use));
}

static const Shape *with_dimensions(const Declarations *declarations, const Shape *shape,
                                    const Token *open)
{
    if (!token_is(open, "["))
        return shape;
    const Token *end = skip_brackets(open);
    return array_of(declarations, with_dimensions(declarations, shape, end),
                    plain_value(declarations, open + 1, end - 1));
}

typedef struct Region {
    const Token *close, *end; // parameters last until the end of the body that follows them
    Shape *filling;           // the struct whose body this is
} Region;

static void add_member(Declarations *declarations, Shape *owner, DeclaredName member)
{
    bool known = member.shape->scalars && (owner->scalars || !owner->members.count);
    owner->scalars = known ? owner->scalars + member.shape->scalars : 0;
    owner->kinds |= member.shape->kinds;
    VEC_PUSH(declarations->arena, &owner->members, member);
}

static bool has_constant_value(const Declarations *declarations, const DeclaredName *declared)
{
    bool is_const = false;
    for (const Token *token = declared->type;
         token > declarations->first && token_is_name(token - 1); token--)
        is_const |= token_is(token - 1, "const");
    const Token *sign = declared->name + 1;
    while (token_is(sign, "["))
        sign = skip_brackets(sign);
    return is_const && token_is(sign, "=") &&
           is_constant_expression(declarations, sign, operand_end(sign));
}

// Takes `float a, b[2];`, `float f(` and a parameter alike.
static void note_declarators(Declarations *declarations, const Region *scope, const Token *type,
                             const Shape *shape, bool are_types)
{
    for (const Token *token = type_end(type); token_is_name(token); token++) {
        DeclaredName declared = {token, scope->end, type,
                                 .shape = with_dimensions(declarations, shape, token + 1)};
        declared.is_constant = has_constant_value(declarations, &declared);
        add_name(declarations, are_types ? &declarations->types : &declarations->names, declared);
        if (scope->filling && !are_types && !token_is(token + 1, "("))
            add_member(declarations, scope->filling, declared);
        while (token->length && !strchr(",;){", *token->start))
            token = skip_brackets(token);
        if (!token_is(token, ",") || !token[1].length || token_is_name(token + 2) ||
            token_is(token + 2, "<"))
            return;
    }
}

static const Token *body_end(const Token *token)
{
    while (token->length && !token_is(token, ";") && !token_is(token, "{"))
        token = skip_brackets(token);
    return skip_brackets(token);
}

static Shape *note_struct(Declarations *declarations, const Region *scope, const Token *name)
{
    Shape *shape = new_shape(declarations, (Shape){.class = SHAPE_STRUCT});
    add_name(declarations, &declarations->types,
             (DeclaredName){name, scope->end, name - 1, .shape = shape});
    return shape;
}

static void read_scope(Declarations *declarations, const Token *first, const Region *scope)
{
    Shape *next_struct = NULL;
    bool in_typedef = false, in_block = false;
    for (const Token *token = first; token < scope->close; token = skip_brackets(token)) {
        in_typedef = token_is(token, "typedef") || (in_typedef && !token_is(token, ";"));
        in_block |= token_is(token, "cbuffer") || token_is(token, "tbuffer");
        if (token_is(token, "struct") && token_is_name(token + 1) && token_is(token + 2, "{")) {
            next_struct = note_struct(declarations, scope, ++token);
        } else if (token_is(token, "{")) {
            const Token *end = skip_brackets(token);
            read_scope(declarations, token + 1,
                       &(Region){end - 1, in_block ? scope->end : end, next_struct});
            next_struct = NULL;
            in_block = false;
        } else if (token_is(token, "(")) {
            const Token *end = skip_brackets(token);
            read_scope(declarations, token + 1, &(Region){end - 1, body_end(end), NULL});
        } else if (token_is_name(token) && (token_is_name(token + 1) || token_is(token + 1, "<"))) {
            const Shape *shape = type_shape(declarations, token);
            if (shape)
                note_declarators(declarations, scope, token, shape, in_typedef);
        }
    }
}

static void link_uses(Arena *arena, NameList *list, Tokens tokens)
{
    HashTable latest = {0};
    list->preceding = ARENA_ARRAY(arena, uint32_t, tokens.count + 1);
    for (uint32_t i = 0; i < list->all.count; i++)
        list->preceding[list->all.items[i].name - tokens.items] = i + 1;
    for (uint32_t i = 0; i < tokens.count; i++)
        if (list->preceding[i])
            *token_entry_at(arena, &latest, &tokens.items[i]) = list->preceding[i];
        else if (token_is_name(&tokens.items[i]))
            list->preceding[i] = token_entry(&latest, &tokens.items[i]);
}

Declarations read_declarations(Arena *arena, Tokens tokens)
{
    Declarations declarations = {.arena = arena, .first = tokens.items};
    const Token *end = tokens.items + tokens.count;
    read_scope(&declarations, tokens.items, &(Region){end, end, NULL});
    link_uses(arena, &declarations.names, tokens);
    link_uses(arena, &declarations.types, tokens);
    return declarations;
}
