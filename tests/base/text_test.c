#include <criterion/criterion.h>

#include "base/hash.h"
#include "base/text.h"

Test(text, control_characters_become_visible)
{
    Arena *arena = arena_create();
    Text text = {.arena = arena};
    text_add_printable(&text, "a\033[2J\xc2\x9b\xc3\xa9");
    cr_assert_str_eq(text_string(&text), "a\\x1b[2J\\u009b\xc3\xa9");
    arena_destroy(arena);
}

Test(text, suggests_only_near_words)
{
    const char *const words[] = {"global", "local", "groups"};
    cr_assert_str_eq(closest_word("gloabl", words, 3), "global");
    cr_assert_null(closest_word("texture", words, 3));
}

Test(text, lines_are_ended_even_if_there_is_nothing_on_them)
{
    Text text = {.arena = arena_create()};
    text_add_lines(&text, "", "> ");
    text_add_lines(&text, "a\n\nb\n", "> ");
    cr_assert_str_eq(text_string(&text), "\na\n> \n> b\n");
    arena_destroy(text.arena);
}

// A capture takes two buffers with one hash for the same.
Test(text, short_runs_of_bytes_have_different_hashes)
{
    uint64_t hashes[8 * 16];
    for (size_t i = 0; i < COUNT_OF(hashes); i++) {
        hashes[i] = hash_bytes(0, (uint8_t[8]){i % 16}, 1 + i / 16);
        for (size_t j = 0; j < i; j++)
            cr_assert_neq(hashes[i], hashes[j]);
    }
}
