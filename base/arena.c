#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/addresses.h"

#include "base/recovery.h"

// Chunks start small, since each buffer has an arena.
enum {
    FIRST_CHUNK_SIZE = 1024,
    CHUNK_SIZE = 256 * 1024,
    WIDEST_ALIGNMENT = 64,
    HUGE_PAGE_SIZE = 2 * 1024 * 1024
};

typedef struct Chunk {
    struct Chunk *next;
} Chunk;

struct Arena {
    Chunk *chunks;
    uint8_t *bytes;
    size_t used, capacity;
    bool contiguous;
    Arena *next, **link; // in an ArenaSet, if `link` is set
};

Arena *arena_create(void)
{
    Arena *arena = calloc(1, sizeof *arena);
    if (!arena)
        run_out_of_memory(sizeof *arena);
    ArenaSet *set = recovery_arenas();
    if (set) {
        *arena = (Arena){.next = set->first, .link = &set->first};
        if (set->first)
            set->first->link = &arena->next;
        set->first = arena;
    }
    return arena;
}

Arena *arena_create_contiguous(size_t capacity)
{
    Arena *arena = arena_create();
    void *bytes = addresses_reserve(&capacity);
    if (!bytes) {
        arena_destroy(arena);
        return NULL;
    }
    arena->bytes = bytes;
    arena->capacity = capacity;
    arena->contiguous = true;
    return arena;
}

void arena_destroy(Arena *arena)
{
    if (!arena)
        return;
    if (arena->link)
        *arena->link = arena->next;
    if (arena->next)
        arena->next->link = arena->link;
    if (arena->contiguous)
        addresses_release(arena->bytes, arena->capacity, arena->used);
    while (arena->chunks) {
        Chunk *next = arena->chunks->next;
        free(arena->chunks);
        arena->chunks = next;
    }
    free(arena);
}

void destroy_arenas(ArenaSet *set)
{
    for (Arena *arena = set->first, *next; arena; arena = next) {
        next = arena->next;
        arena_destroy(arena);
    }
}

// Users' buffers are touched from end to end, and faulting them in page by page shows in a profile.
static void prefer_huge_pages(uint8_t *bytes, size_t size)
{
#ifdef MADV_HUGEPAGE
    size_t skipped = -(uintptr_t)bytes & (HUGE_PAGE_SIZE - 1);
    if (size >= 2 * (size_t)HUGE_PAGE_SIZE)
        madvise(bytes + skipped, (size - skipped) & ~(size_t)(HUGE_PAGE_SIZE - 1), MADV_HUGEPAGE);
#else
    (void)bytes, (void)size;
#endif
}

static uint8_t *add_chunk(Arena *arena, size_t size)
{
    Chunk *chunk = calloc(1, size + 2 * (size_t)WIDEST_ALIGNMENT);
    if (!chunk)
        return NULL;
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    uint8_t *bytes = (uint8_t *)(chunk + 1);
    prefer_huge_pages(bytes, size);
    return bytes + (-(uintptr_t)bytes & (WIDEST_ALIGNMENT - 1));
}

void *arena_try_alloc(Arena *arena, size_t count, size_t size)
{
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2)
        return NULL;
    size_t start = round_up(arena->used, total >= WIDEST_ALIGNMENT ? WIDEST_ALIGNMENT : 16);
    if (!arena->bytes || start + total > arena->capacity) {
        if (arena->contiguous)
            return NULL;
        if (total > CHUNK_SIZE / 4)
            return add_chunk(arena, total);
        size_t capacity = MAX(MIN(4 * arena->capacity, CHUNK_SIZE), MAX(total, FIRST_CHUNK_SIZE));
        uint8_t *bytes = add_chunk(arena, capacity);
        if (!bytes)
            return NULL;
        arena->bytes = bytes;
        arena->capacity = capacity;
        start = 0;
    }
    arena->used = start + total;
    return arena->bytes + start;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    void *bytes = arena_try_alloc(arena, count, size);
    if (!bytes)
        run_out_of_memory((double)count * (double)size);
    return bytes;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size + 1, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(Arena *arena, const char *string)
{
    return arena_copy(arena, string, strlen(string));
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = (size_t)MAX(length, 0) + 1;
    char *string = arena_alloc(arena, size, 1);
    vsnprintf(string, size, format, arguments);
    return string;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return string;
}

uint8_t *arena_bytes(const Arena *arena)
{
    return arena->bytes;
}

size_t arena_used(const Arena *arena)
{
    return arena->used;
}

void arena_set_used(Arena *arena, size_t used)
{
    if (used < arena->used)
        memset(arena->bytes + used, 0, arena->used - used);
    arena->used = used;
}
