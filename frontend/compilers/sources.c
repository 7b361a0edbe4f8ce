#include "frontend/compilers/sources.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "frontend/compilers/cuda_includes.h"
#include "frontend/compilers/other_includes.h"
#include "frontend/compilers/tokens.h"

#define COPY_PREFIX "wavestep_source_"

enum { MAX_SOURCE_FILES = 4096 };

// One file being copied.
typedef struct Copier {
    Job *job;
    uint32_t file;
    Text copy;
    const char *copied_to; // in the original
    bool only_once, is_refused;
} Copier;

// The entry of `folder` that has this name, if need be in another letter case; or NULL.
static const char *find_entry(Arena *arena, const char *folder, const char *name)
{
    const char *found = path_join(arena, folder, name);
    if (file_exists(found) || folder_exists(found))
        return found;
    found = NULL;
    DIR *listing = opendir(folder);
    if (!listing)
        return NULL;
    for (const struct dirent *entry; !found && (entry = readdir(listing));)
        if (strcasecmp(entry->d_name, name) == 0)
            found = path_join(arena, folder, entry->d_name);
    closedir(listing);
    return found;
}

static const SourceFile *find_given(const Job *job, const char *path)
{
    VEC_EACH (file, &job->request->texts)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}

static char *read_source(Job *job, const char *path)
{
    const SourceFile *given = find_given(job, path);
    if (!given)
        return file_read_text(job->arena, path, job->diagnostics);
    Bytes bytes = {(uint8_t *)arena_string(job->arena, given->text), strlen(given->text)};
    return decode_text(job->arena, bytes, path, job->diagnostics);
}

static const char *find_below(const Job *job, const char *folder, const char *name)
{
    Arena *arena = job->arena;
    const SourceFile *given = find_given(job, path_join(arena, folder, name));
    if (given)
        return given->path;
    const char *path = *name == '/' ? "/" : folder;
    char *rest = NULL;
    for (char *part = strtok_r(arena_string(arena, name), "/\\", &rest); part && path;
         part = strtok_r(NULL, "/\\", &rest))
        path = find_entry(arena, path, part);
    return path && file_exists(path) ? path : NULL;
}

static const char *find_in_folders(const Job *job, const char *name)
{
    const char *path = NULL;
    VEC_EACH (folder, &job->request->include_folders)
        path = path ? path : find_below(job, *folder, name);
    return path;
}

static bool is_for_clang(const Job *job)
{
    return job->module->language == LANGUAGE_OPENCL || job->module->language == LANGUAGE_CUDA;
}

// Beside the including file, then in the -I folders, then beside the main file.
static const char *find_include(const Job *job, uint32_t includer, const char *name)
{
    Arena *arena = job->arena;
    const char *path =
        find_below(job, path_folder(arena, job->module->files.items[includer].path), name);
    path = path ? path : find_in_folders(job, name);
    return path ? path : find_below(job, path_folder(arena, job->request->path), name);
}

// Its text is read when its turn comes.
static uint32_t file_number(Job *job, const char *path)
{
    for (uint32_t i = 0; i < job->module->files.count; i++)
        if (strcmp(job->module->files.items[i].path, path) == 0 ||
            is_same_file(job->module->files.items[i].path, path))
            return i;
    VEC_PUSH(job->arena, &job->module->files, (SourceFile){.path = path});
    return job->module->files.count - 1;
}

static const char *copy_name(const Job *job, uint32_t file)
{
    return arena_printf(job->arena, COPY_PREFIX "%u", file);
}

const char *copy_path(const Job *job, uint32_t file)
{
    return path_join(job->arena, job->folder.path, copy_name(job, file));
}

static void replace(Copier *copier, const char *start, const char *end, const char *replacement)
{
    text_append(&copier->copy, copier->copied_to, (size_t)(start - copier->copied_to));
    text_add(&copier->copy, replacement);
    for (const char *at = start; at < end; at++)
        if (*at == '\n')
            text_add(&copier->copy, "\n");
    copier->copied_to = end;
}

// Without its quotes, glslang would take the name apart.
static const char *describe_missing(Arena *arena, const char *name)
{
    return strpbrk(name, "\"\\")
               ? "#error cannot find the included file"
               : arena_printf(arena, "#error cannot find the included file \"%s\"", name);
}

// A missing file becomes an #error, since the directive may lie in a branch that is not taken.
static void copy_include(Copier *copier, const Token *hash)
{
    Job *job = copier->job;
    const char *open = hash[2].start;
    if (hash[2].starts_line || (*open != '"' && *open != '<'))
        return;
    size_t length = strcspn(open + 1, *open == '<' ? ">\n" : "\"\n");
    const char *close = open + 1 + length;
    if (*close != '"' && *close != '>')
        return;
    const char *name = arena_copy(job->arena, open + 1, length);
    bool is_cuda = job->module->language == LANGUAGE_CUDA;
    const char *path = is_cuda && *open == '<' ? find_in_folders(job, name)
                                               : find_include(job, copier->file, name);
    const char *directive = is_cuda ? include_of_other_header(job->arena, name) : NULL;
    directive = directive ? directive : describe_missing(job->arena, name);
    const char *refusal = path ? confinement_refusal(job->request->confinement, path) : NULL;
    if (refusal) {
        Place place = {job->module->files.items[copier->file].path, hash->line, 0};
        copier->is_refused =
            !fail(job->diagnostics, place, "the included file %s %s", name, refusal);
    } else if (path) {
        uint32_t file = file_number(job, path);
        bool reopens_main = file == 0 && !is_for_clang(job);
        directive =
            reopens_main ? "" : arena_printf(job->arena, "#include \"%s\"", copy_name(job, file));
    }
    replace(copier, hash->start, close + 1, directive);
}

static void drop_directive(Copier *copier, const Token *hash)
{
    const Token *last = hash;
    while (!last[1].starts_line)
        last++;
    replace(copier, hash->start, last->start + last->length, "");
}

static void copy_directive(Copier *copier, const Token *hash)
{
    bool once = token_is_directive(hash, "pragma") && token_is(hash + 2, "once");
    copier->only_once |= once;
    if (token_is_directive(hash, "include"))
        copy_include(copier, hash);
    // A #line would point at some file that we do not have, rather than at this one.
    else if (once || token_is_directive(hash, "line"))
        drop_directive(copier, hash);
}

// NULL after an error.
static const char *make_copy(Job *job, uint32_t file, const char *text)
{
    Copier copier = {job, file, {.arena = job->arena}, text, false, false};
    Arena *scratch = arena_create();
    for (const Token *token = tokenize(scratch, text).items; token->length; token++)
        if (token->starts_line && *token->start == '#')
            copy_directive(&copier, token);
    arena_destroy(scratch);
    text_printf(&copier.copy, "%s\n", copier.copied_to);
    if (copier.is_refused)
        return NULL;
    if (file == 0 || (!copier.only_once && is_for_clang(job)))
        return text_string(&copier.copy);
    // glslang has no limit on nesting, so no file is read again while it is still open.
    const char *guard = arena_printf(job->arena, "WAVESTEP_READING_%u", file);
    const char *release = copier.only_once ? "" : arena_printf(job->arena, "#undef %s\n", guard);
    return arena_printf(job->arena, "#ifndef %s\n#define %s\n#line 1\n%s%s#endif\n", guard, guard,
                        text_string(&copier.copy), release);
}

bool load_sources(Job *job)
{
    for (uint32_t file = 0; file < job->module->files.count; file++) {
        if (file == MAX_SOURCE_FILES)
            return fail(job->diagnostics, job_place(job), "more than %d files are included",
                        MAX_SOURCE_FILES);
        SourceFile *source = &job->module->files.items[file];
        source->text = read_source(job, source->path);
        const SourceFile *edited = job->request->edited;
        if (edited && strcmp(edited->path, source->path) == 0)
            source->text = edited->text;
        if (!source->text)
            return false;
        const char *copy = make_copy(job, file, source->text);
        if (!copy)
            return false;
        if (job->request->confinement)
            copy = disable_other_includes(job->arena, copy, "#include \"" COPY_PREFIX);
        VEC_PUSH(job->arena, &job->module->copies, copy);
    }
    return true;
}

bool write_copies(Job *job)
{
    for (uint32_t file = 0; file < job->module->copies.count; file++) {
        const char *copy = job->module->copies.items[file];
        if (!file_write(copy_path(job, file), copy, strlen(copy), job->diagnostics))
            return false;
    }
    return true;
}

bool sources_mention(const Job *job, const char *prefix)
{
    VEC_EACH (file, &job->module->files) {
        if (!strstr(file->text, prefix))
            continue;
        EACH_TOKEN (token, file->text)
            if (token_starts_with(&token, prefix))
                return true;
    }
    return false;
}

CopyMention find_copy_mention(const Job *job, const char *text)
{
    const char *name = strstr(text, COPY_PREFIX);
    if (!name)
        return (CopyMention){0};
    char *end;
    unsigned long file = strtoul(name + strlen(COPY_PREFIX), &end, 10);
    if (file >= job->module->files.count)
        return (CopyMention){0};
    const char *folder = strstr(text, job->folder.path);
    return (CopyMention){folder && folder < name ? folder : name, end, (uint32_t)file};
}

// A file that includes itself, by whatever way, is taken to be guarded against that.
static bool add_with_includes(Text *text, const SpirvModule *module, uint32_t file, bool *is_open)
{
    static const char DIRECTIVE[] = "#include \"" COPY_PREFIX;
    if (file >= module->copies.count || is_open[file])
        return true;
    is_open[file] = true;
    const char *rest = module->copies.items[file];
    for (const char *found; (found = strstr(rest, DIRECTIVE));) {
        char *end;
        text_append(text, rest, (size_t)(found - rest));
        uint32_t included = (uint32_t)strtoul(found + strlen(DIRECTIVE), &end, 10);
        if (text->length > MAX_TEXT_FILE_SIZE ||
            !add_with_includes(text, module, included, is_open))
            return false;
        rest = end + (*end == '"');
    }
    text_add(text, rest);
    is_open[file] = false;
    return true;
}

const char *single_source(Arena *arena, const SpirvModule *module)
{
    Text text = {.arena = arena};
    VEC_EACH (define, &module->defines) {
        const char *equals = *define + strcspn(*define, "=");
        text_printf(&text, "#define %.*s %s\n", (int)(equals - *define), *define,
                    *equals ? equals + 1 : "1");
    }
    text_add(&text, "#line 1\n");
    bool *is_open = ARENA_ARRAY(arena, bool, module->copies.count);
    return add_with_includes(&text, module, 0, is_open) ? text_string(&text) : NULL;
}
