// Growable arrays in an arena. A zeroed VEC is empty. Growing moves the items, so a pointer to one
// lasts only until the next push.
#pragma once

#include "base/arena.h"

#define VEC(Type)                                             \
    struct {                                                  \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        uint32_t count, capacity;                             \
    }

#define VEC_PUSH(arena, vec, ...)                                                             \
    ((void)((vec)->items = vec_make_room(arena, (vec)->items, (vec)->count, &(vec)->capacity, \
                                         sizeof *(vec)->items)),                              \
     (void)((vec)->items[(vec)->count] = (__VA_ARGS__)), (void)(vec)->count++)

// Of an empty one whose length can be guessed: growing leaves every shorter copy in the arena.
#define VEC_RESERVE(arena, vec, room) \
    ((vec)->capacity = (room),        \
     (vec)->items = arena_alloc(arena, (vec)->capacity, sizeof *(vec)->items))

#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])

// `item` points at each element in turn.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define VEC_EACH(item, vec)                                \
    for (__typeof__((vec)->items[0]) *item = (vec)->items; \
         item && item < (vec)->items + (vec)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

// Declares `index` as the first below `count` for which `is_before`, an expression in it, fails; or
// `count`. Those for which it holds must come first.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define BISECT(index, count, is_before)                                                        \
    uint32_t index = 0;                                                                        \
    for (uint32_t low_ = 0, high_ = (count); index = low_ + (high_ - low_) / 2, low_ < high_;) \
    (is_before) ? (low_ = index + 1) : (high_ = index)
// NOLINTEND(bugprone-macro-parentheses)

__attribute__((returns_nonnull)) void *vec_make_room(Arena *arena, void *items, uint32_t count,
                                                     uint32_t *capacity, size_t item_size);
