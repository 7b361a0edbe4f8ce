// Our headers, which are built into the program.
#include <string.h>

#include "base/temporary.h"
#include "base/text.h"
#include "frontend/compilers/cuda/cuda.h"
#include "frontend/compilers/sources.h"
#include "frontend/compilers/tokens.h"

static const struct {
    const char *name, *text;
} HEADERS[] = {
#include "cuda_headers.inc"
};

// cudaMalloc is also hipMalloc, and so on. clang itself looks for hipLaunchKernel.
static void add_hip_names(Text *names, const char *header)
{
    EACH_TOKEN (token, header) {
        int length = (int)token.length;
        if (token_starts_with(&token, "cuda") &&
            !token_is_listed(&token, " cuda cudaLaunchKernel "))
            text_printf(names, "#define hip%.*s %.*s\n", length - 4, token.start + 4, length,
                        token.start);
    }
}

static bool write_header(Job *job, const char *folder, const char *name, const char *text)
{
    return file_write(path_join(job->arena, folder, name), text, strlen(text), job->diagnostics);
}

static bool is_thrice(const Token *token, const char *sign)
{
    return token_is(token, sign) && token_is(token + 1, sign) && token_is(token + 2, sign);
}

// nvcc also takes `<< <` and `>> >`, which is how some editors format a launch.
static const char *with_launches_closed_up(Arena *arena, const char *source)
{
    char *copy = arena_string(arena, source);
    const char *sign = "<";
    const Token *first = tokenize(arena, source).items;
    for (const Token *token = first; token->length; token++) {
        if (!is_thrice(token, sign) || (token > first && token_is(token - 1, "operator")))
            continue;
        char *at = copy + (token->start - source);
        size_t length = token[2].start + 1 - token->start;
        if (strspn(at, "<> \t") >= length)
            memset(memset(at, ' ', length), *sign, 3);
        sign = *sign == '<' ? ">" : "<";
        token += 2;
    }
    return copy;
}

bool write_cuda_sources(Job *job)
{
    VEC_EACH (copy, &job->module->copies)
        *copy = with_launches_closed_up(job->arena, *copy);
    const char *folder = path_join(job->arena, job->folder.path, "wavestep");
    Text hip_names = {.arena = job->arena};
    bool written = write_copies(job) && folder_create(folder, job->diagnostics);
    for (size_t i = 0; written && i < COUNT_OF(HEADERS); i++) {
        written = write_header(job, folder, HEADERS[i].name, HEADERS[i].text);
        add_hip_names(&hip_names, HEADERS[i].text);
    }
    return written && write_header(job, folder, "hip_names.h", text_string(&hip_names));
}
