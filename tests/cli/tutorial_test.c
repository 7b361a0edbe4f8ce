#include <criterion/criterion.h>

#include "tests/support/program.h"

// The next fenced block, from `*at` on.
static const char *next_block(const char **at)
{
    const char *start = strchr(strstr(*at, "```"), '\n') + 1, *end = strstr(start, "```");
    *at = end + strlen("```");
    return arena_copy(test_arena(), start, (size_t)(end - start));
}

Test(tutorial, its_shader_hangs_as_drawn_and_its_fix_works)
{
    const char *at = test_read(SOURCE_DIR "/docs/tutorial.md");
    const char *shader = next_block(&at), *picture = next_block(&at), *fix = next_block(&at);
    test_file("decals.hlsl", shader);
    assert_contains(test_wavestep("run decals.hlsl --target 3x3 --cover full").out, picture);

    const char *loop = strstr(shader, "    while");
    test_file("decals.hlsl",
              arena_printf(test_arena(), "%.*s%s%s", (int)(loop - shader), shader, fix, loop));
    cr_assert_eq(test_wavestep("sweep decals.hlsl").status, 0);
}
