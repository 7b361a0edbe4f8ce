#include <criterion/criterion.h>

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
