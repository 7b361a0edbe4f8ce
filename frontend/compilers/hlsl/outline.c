#include "frontend/compilers/hlsl/outline.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "frontend/compilers/hlsl/declarations.h"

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

// A method's body is passed over, for its `?:` has a colon too.
static bool has_own_semantic(const Token *first, const Token *end, const char *prefix)
{
    for (const Token *token = first; token < end;
         token = token_is(token, "{") ? skip_brackets(token) : token + 1)
        if (token_is(token, ":") && token_is_name(token + 1) && token > first &&
            !token_is(token - 1, ":") && starts_ignoring_case(token + 1, prefix))
            return true;
    return false;
}

// Whether a semantic with this prefix occurs in the range, or in a struct that it names.
static bool has_semantic(const Outline *outline, const Token *first, const Token *end,
                         const char *prefix)
{
    for (const Token *token = first; token < end; token++) {
        uint32_t link = token_entry(&outline->struct_links, token);
        const Token *name = link ? outline->structs.items[link - 1] : NULL;
        if (name && has_own_semantic(name + 2, skip_brackets(name + 1), prefix))
            return true;
    }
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

// Or it is a helper, which may well take an entry point's struct.
static bool has_only_semantics(const Outline *outline, const Declaration *function)
{
    const Token *close = skip_brackets(function->parameters) - 1;
    for (const Token *first = function->parameters + 1, *end = first; first < close;
         first = ++end) {
        while (end < close && !token_is(end, ","))
            end = token_is_name(end) ? type_end(end) : skip_brackets(end);
        if (!has_semantic(outline, first, end, "") && !token_is(first, "[") &&
            !token_is(first, "uniform"))
            return false;
    }
    return token_is(function->parameters - 2, "void") || returns_semantic(outline, function, "") ||
           function->first < function->type;
}

static const char *stage_of(Arena *arena, const Outline *outline, const Declaration *function)
{
    const Token *shader = find_between(function->first, function->type, "shader");
    if (shader && token_is(shader + 1, "(") && shader[2].length > 2) {
        const char *name = arena_copy(arena, shader[2].start + 1, shader[2].length - 2);
        bool traces = strstr("raygeneration intersection anyhit closesthit miss callable", name);
        return traces ? "ray tracing" : name;
    }
    if (find_between(function->body, function->end, "DispatchMesh"))
        return "amplification";
    for (size_t i = 0; i < COUNT_OF(STAGE_MARKS); i++)
        if (find_between(function->first, function->type, STAGE_MARKS[i].name))
            return STAGE_MARKS[i].stage;
    if (!token_is(function->parameters - 1, "main") && !has_only_semantics(outline, function))
        return NULL;
    if (returns_semantic(outline, function, "SV_Target") ||
        returns_semantic(outline, function, "SV_Depth"))
        return "pixel";
    if (returns_semantic(outline, function, "SV_TessFactor"))
        return "tessellation";
    if (returns_semantic(outline, function, "SV_Position") ||
        has_semantic(outline, function->parameters, function->body, "SV_VertexID"))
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

static void note_use(Arena *arena, Outline *outline, const Token *name, uint32_t use)
{
    *token_entry_at(arena, &outline->uses, name) |= use;
}

static void add_function(Arena *arena, Outline *outline, const Declaration *declaration)
{
    const Token *name = declaration->parameters - 1;
    HlslFunction function = {.name = token_text(arena, name),
                             .includes_helpers = find_between(declaration->first, declaration->type,
                                                              "WaveOpsIncludeHelperLanes")};
    function.stage = stage_of(arena, outline, declaration);
    const Token *wave_size = find_between(declaration->first, declaration->type, "WaveSize");
    if (wave_size)
        read_wave_sizes(wave_size, function.wave_sizes);
    VEC_PUSH(arena, &outline->functions, function);
    uint32_t *link = token_entry_at(arena, &outline->function_links, name);
    *link = *link ? *link : outline->functions.count;
}

static void note_unsized_arrays(Arena *arena, Outline *outline, const Declaration *declaration)
{
    for (const Token *token = declaration->type; token + 2 < declaration->end; token++)
        if (token_is_name(token) && token_is(token + 1, "[") && token_is(token + 2, "]"))
            note_use(arena, outline, token, NAME_OF_UNSIZED_ARRAY);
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

static Tokens without_directives(Arena *arena, Outline *outline, Tokens tokens)
{
    enum { LOOKING_BACK = 3 }; // empty tokens, so that the first one has some before it
    Token *kept = ARENA_ARRAY(arena, Token, LOOKING_BACK + tokens.count + 1);
    for (uint32_t i = 0; i < LOOKING_BACK; i++)
        *kept++ = tokens.items[tokens.count];
    uint32_t count = 0;
    for (const Token *token = tokens.items; token->length;) {
        if (token_is_directive(token, "line"))
            VEC_PUSH(arena, &outline->line_marks, token);
        if (token->starts_line && token_is(token, "#"))
            token = skip_directive(token);
        else
            kept[count++] = *token++;
    }
    kept[count] = tokens.items[tokens.count];
    return match_brackets(arena, kept, count);
}

static void note_function_name(Arena *arena, Outline *outline, const Token *name)
{
    uint32_t link = token_entry(&outline->function_links, name);
    if (!token_is_name(name - 1) || token_is_listed(name - 1, " return else do ")) {
        if (link && link <= outline->functions.count &&
            token_entry(&outline->uses, name) & NAME_OF_FUNCTION)
            outline->functions.items[link - 1].called = true;
        if (!token_is(name - 1, ">") || !token_is(skip_brackets(name + 1), "{"))
            return;
    }
    note_use(arena, outline, name, NAME_OF_FUNCTION);
    uint32_t position = 0;
    for (const Token *token = name + 2; token < skip_brackets(name + 1); token = type_end(token)) {
        position += token_is(token, ",");
        if (token_is_listed(token, " out inout "))
            note_use(arena, outline, name, out_parameter(position));
    }
}

static void note_coherent_names(Arena *arena, Outline *outline, const Declaration *declaration)
{
    if (!find_between(declaration->type, declaration->end, "globallycoherent"))
        return;
    for (const Token *token = declaration->type; token < declaration->end;
         token = skip_brackets(token))
        if (token_is_name(token) && token_has_any(token + 1, ",;:["))
            note_use(arena, outline, token, NAME_OF_COHERENT);
}

// The token is not the first.
static void note_name(Arena *arena, Outline *outline, const Token *token)
{
    const Token *member = placed_member(outline->tokens.items, token);
    if (member)
        note_use(arena, outline, member, NAME_OF_PLACED_MEMBER);
    if (token_is(token - 1, "ByteAddressBuffer") || token_is(token - 1, "RWByteAddressBuffer"))
        note_use(arena, outline, token, NAME_OF_BYTE_BUFFER);
    if (token_is(token + 1, "("))
        note_function_name(arena, outline, token);
}

Outline outline_hlsl(Arena *arena, const char *preprocessed)
{
    Outline outline = {.text = preprocessed};
    outline.tokens = without_directives(arena, &outline, tokenize(arena, preprocessed));
    for (const Token *token = outline.tokens.items; token->length;) {
        Declaration declaration = read_declaration(token);
        if (token_is(declaration.type, "struct") && declaration.body == declaration.type + 2) {
            VEC_PUSH(arena, &outline.structs, declaration.type + 1);
            *token_entry_at(arena, &outline.struct_links, declaration.type + 1) =
                outline.structs.count;
        } else if (declaration.parameters && declaration.body) {
            add_function(arena, &outline, &declaration);
        } else if (!declaration.parameters && !declaration.body) {
            note_unsized_arrays(arena, &outline, &declaration);
            note_coherent_names(arena, &outline, &declaration);
        }
        token = declaration.end;
    }
    for (const Token *token = outline.tokens.items; token->length; token++)
        if (token_is_name(token + 1))
            note_name(arena, &outline, token + 1);
    return outline;
}

const HlslFunction *outline_function(const Outline *outline, const char *name)
{
    uint32_t link = hash_get(&outline->function_links, name, strlen(name));
    return link ? &outline->functions.items[link - 1] : NULL;
}

bool name_is(const Outline *outline, const char *name, NameUse use)
{
    return hash_get(&outline->uses, name, strlen(name)) & use;
}

Place outline_place(Arena *arena, const Outline *outline, const Token *token)
{
    Place place = {.line = token->line};
    VEC_EACH (entry, &outline->line_marks) {
        const Token *mark = *entry;
        if (mark->start > token->start)
            break;
        place.line = (uint32_t)strtoul(mark[2].start, NULL, 10) + token->line - mark->line - 1;
        if (!mark[3].starts_line)
            place.file = token_text(arena, mark + 3);
    }
    return place;
}
