#include "frontend/compilers/hlsl/outline.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// A declaration at file scope.
typedef struct Declaration {
    const Token *first;      // its attributes start here
    const Token *type;       // after them
    const Token *parameters; // a function's opening parenthesis
    const Token *body;       // the opening brace, or NULL
    const Token *end;
} Declaration;

// The first match counts: a mesh shader has [numthreads] too.
static const struct {
    const char *name, *stage;
} STAGE_MARKS[] = {
    {"outputtopology", "mesh"},
    {"maxvertexcount", "geometry"},
    {"patchconstantfunc", "tessellation"},
    {"domain", "tessellation"},
    {"numthreads", "compute"},
    {"earlydepthstencil", "pixel"},
};

static bool starts_ignoring_case(const Token *token, const char *prefix)
{
    return token->length >= strlen(prefix) &&
           strncasecmp(token->start, prefix, strlen(prefix)) == 0;
}

static const Token *find_between(const Token *first, const Token *end, const char *name)
{
    for (const Token *token = first; token < end; token++)
        if (token->length == strlen(name) && starts_ignoring_case(token, name))
            return token;
    return NULL;
}

static Declaration read_declaration(const Token *first)
{
    Declaration declaration = {.first = first, .type = first};
    while (token_is(declaration.type, "["))
        declaration.type = skip_brackets(declaration.type);
    bool in_header = true;
    const Token *token = declaration.type;
    for (; token->length && !token_is(token, ";") && !declaration.body;
         token = skip_brackets(token)) {
        in_header &= !token_is(token, ":") && !token_is(token, "=");
        if (in_header && token_is(token, "(") && token > declaration.type)
            declaration.parameters = token;
        if (token_is(token, "{"))
            declaration.body = token;
    }
    declaration.end = token + token_is(token, ";");
    return declaration;
}

static bool has_own_semantic(const Token *first, const Token *end, const char *prefix)
{
    for (const Token *token = first; token < end; token++)
        if (token_is(token, ":") && token_is_name(token + 1) && token > first &&
            !token_is(token - 1, ":") && starts_ignoring_case(token + 1, prefix))
            return true;
    return false;
}

// Whether a semantic with this prefix occurs in the range, or in a struct that it names.
static bool has_semantic(const Outline *outline, const Token *first, const Token *end,
                         const char *prefix)
{
    for (const Token *token = first; token < end; token++)
        VEC_EACH (name, &outline->structs)
            if (tokens_equal(*name, token) &&
                has_own_semantic(*name, skip_brackets(*name + 1), prefix))
                return true;
    return has_own_semantic(first, end, prefix);
}

static bool returns_semantic(const Outline *outline, const Declaration *function,
                             const char *prefix)
{
    const Token *after = skip_brackets(function->parameters);
    if (has_semantic(outline, function->type, function->parameters, prefix) ||
        has_own_semantic(after - 1, function->body, prefix))
        return true;
    for (const Token *token = function->parameters; token < after; token++) {
        const Token *end = token;
        while (token_is(token, "out") && end < after && !token_is(end, ","))
            end++;
        if (has_semantic(outline, token, end, prefix))
            return true;
    }
    return false;
}

static const char *stage_of(Arena *arena, const Outline *outline, const Declaration *function)
{
    const Token *shader = find_between(function->first, function->type, "shader");
    if (shader && token_is(shader + 1, "(") && shader[2].length > 2) {
        const char *name = arena_copy(arena, shader[2].start + 1, shader[2].length - 2);
        bool traces = strstr("raygeneration intersection anyhit closesthit miss callable", name);
        return traces ? "ray tracing" : name;
    }
    for (size_t i = 0; i < COUNT_OF(STAGE_MARKS); i++)
        if (find_between(function->first, function->type, STAGE_MARKS[i].name))
            return STAGE_MARKS[i].stage;
    if (returns_semantic(outline, function, "SV_Target") ||
        returns_semantic(outline, function, "SV_Depth"))
        return "pixel";
    if (returns_semantic(outline, function, "SV_Position"))
        return "vertex";
    if (has_semantic(outline, function->parameters, function->body, "SV_Group") ||
        has_semantic(outline, function->parameters, function->body, "SV_Dispatch"))
        return "compute";
    // A compute shader returns nothing, so any semantic will do, such as Direct3D 9's COLOR.
    return has_semantic(outline, function->type, function->body, "") ? "pixel" : NULL;
}

static void read_wave_sizes(const Token *attribute, uint32_t sizes[3])
{
    uint32_t count = 0;
    const Token *end = skip_brackets(attribute + 1);
    for (const Token *token = attribute + 1; token < end && count < 3; token++)
        if (strchr("123456789", *token->start))
            sizes[count++] = (uint32_t)strtoul(token->start, NULL, 10);
    if (count == 1)
        sizes[1] = sizes[2] = sizes[0];
}

static bool is_called(const Token *name)
{
    for (const Token *token = skip_brackets(name + 1); token->length; token++)
        if (tokens_equal(token, name) && token_is(token + 1, "("))
            return true;
    return false;
}

static void add_function(Arena *arena, Outline *outline, const Declaration *declaration)
{
    const Token *name = declaration->parameters - 1;
    HlslFunction function = {.name = token_text(arena, name),
                             .called = is_called(name),
                             .includes_helpers = find_between(declaration->first, declaration->type,
                                                              "WaveOpsIncludeHelperLanes")};
    function.changes_arguments = find_between(name, declaration->body, "out") ||
                                 find_between(name, declaration->body, "inout");
    function.stage = stage_of(arena, outline, declaration);
    const Token *wave_size = find_between(declaration->first, declaration->type, "WaveSize");
    if (wave_size)
        read_wave_sizes(wave_size, function.wave_sizes);
    VEC_PUSH(arena, &outline->functions, function);
}

static void note_unsized_arrays(Arena *arena, Outline *outline, const Declaration *declaration)
{
    for (const Token *token = declaration->type; token + 2 < declaration->end; token++)
        if (token_is_name(token) && token_is(token + 1, "[") && token_is(token + 2, "]"))
            VEC_PUSH(arena, &outline->unsized_arrays, token_text(arena, token));
}

// The name in `type name[2] : packoffset(c1);` or `[[vk::offset(16)]] type name[2];`.
static const Token *placed_member(const Token *first, const Token *token)
{
    if (token_is(token, "offset") && token > first + 2 && token_is(token - 3, "vk"))
        while (token->length && !token_is(token, ";"))
            token++;
    else if (!token_is(token, "packoffset"))
        return NULL;
    int depth = 0;
    for (token--; token > first && (depth || !token_is_name(token)); token--)
        depth += token_is(token, "]") - token_is(token, "[");
    return token;
}

static const Token *skip_directive(const Token *token)
{
    do
        token++;
    while (!token->starts_line);
    return token;
}

static Tokens without_directives(Arena *arena, Tokens tokens)
{
    Token *kept = ARENA_ARRAY(arena, Token, tokens.count + 1);
    uint32_t count = 0;
    for (const Token *token = tokens.items; token->length;) {
        if (token->starts_line && token_is(token, "#"))
            token = skip_directive(token);
        else
            kept[count++] = *token++;
    }
    kept[count] = tokens.items[tokens.count];
    return (Tokens){kept, count};
}

Outline outline_hlsl(Arena *arena, const char *preprocessed)
{
    Outline outline = {.text = preprocessed,
                       .tokens = without_directives(arena, tokenize(arena, preprocessed))};
    for (const Token *token = outline.tokens.items; token->length;) {
        Declaration declaration = read_declaration(token);
        if (token_is(declaration.type, "struct") && declaration.body == declaration.type + 2)
            VEC_PUSH(arena, &outline.structs, declaration.type + 1);
        else if (declaration.parameters && declaration.body)
            add_function(arena, &outline, &declaration);
        else if (!declaration.parameters && !declaration.body)
            note_unsized_arrays(arena, &outline, &declaration);
        token = declaration.end;
    }
    for (const Token *token = outline.tokens.items + 1; token[-1].length && token->length;
         token++) {
        const Token *member = placed_member(outline.tokens.items, token);
        if (token_is_name(token) && (token_is(token - 1, "ByteAddressBuffer") ||
                                     token_is(token - 1, "RWByteAddressBuffer")))
            VEC_PUSH(arena, &outline.byte_buffers, token_text(arena, token));
        if (member)
            VEC_PUSH(arena, &outline.placed_members, token_text(arena, member));
    }
    return outline;
}

const HlslFunction *outline_function(const Outline *outline, const char *name)
{
    VEC_EACH (function, &outline->functions)
        if (strcmp(function->name, name) == 0)
            return function;
    return NULL;
}

Place outline_place(Arena *arena, const Outline *outline, const Token *token)
{
    Place place = {.line = 1};
    for (const char *at = outline->text; at + strcspn(at, "\n") < token->start; at++) {
        const char *end = at + strcspn(at, "\n");
        at += strspn(at, " ");
        place.line++;
        if (strncmp(at, "#line ", strlen("#line ")) == 0) {
            char *name;
            place.line = (uint32_t)strtoul(at + strlen("#line "), &name, 10);
            if (name < end)
                place.file = arena_copy(arena, name, (size_t)(end - name));
        }
        at = end;
    }
    return place;
}
