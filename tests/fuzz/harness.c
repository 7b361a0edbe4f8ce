#include "tests/fuzz/harness.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena *arena = arena_create();
    fuzz((Bytes){arena_copy(arena, data, size), size}, arena, &(Diagnostics){.arena = arena});
    arena_destroy(arena);
    return 0;
}

void fuzz_write(const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
}

const Workload *fuzz_fixture(const char *name, const char *source)
{
    Diagnostics diagnostics = {.arena = arena_create()};
    fuzz_write(name, source, strlen(source));
    const Workload *workload = workload_load(name, NULL, &diagnostics);
    if (!workload)
        abort();
    arena_destroy(diagnostics.arena);
    return workload;
}
