#include <criterion/criterion.h>

#include "api/lessons.h"
#include "tests/support/program.h"

static LessonFiles all_lessons(void)
{
    LessonFiles lessons = {0};
    cr_assert(list_lessons(test_arena(), &lessons, test_diagnostics()), "%s", test_messages());
    cr_assert_gt(lessons.count, 0);
    return lessons;
}

Test(lessons, each_states_its_outcome_and_meets_it)
{
    LessonFiles lessons = all_lessons();
    VEC_EACH (lesson, &lessons) {
        Outcome outcome = test_wavestep("run %s --json", lesson->name);
        cr_expect(json_is_true(json_object_get(json_object_get(outcome.json, "expect"), "met")),
                  "%s: %s%s", lesson->name, outcome.err, outcome.out);
    }
}

static bool is_sound(const char *name)
{
    size_t index = 0;
    json_t *finding = NULL,
           *findings = json_object_get(test_wavestep("run %s --json", name).json, "findings");
    json_array_foreach(findings, index,
                       finding) if (strcmp(json_string_value(json_object_get(finding, "severity")),
                                           "note") != 0) return false;
    return true;
}

static void check_every_other_lesson(uint32_t first)
{
    LessonFiles lessons = all_lessons();
    for (uint32_t i = first; i < lessons.count; i += 2) {
        const char *name = lessons.items[i].name;
        if (!is_sound(name))
            continue;
        Outcome outcome = test_wavestep("check %s", name);
        cr_expect_eq(outcome.status, 0, "%s: %s%s", name, outcome.err, outcome.out);
    }
}

// Two halves, so that they can run side by side.
Test(lessons, sound_even_ones_agree_with_a_device)
{
    check_every_other_lesson(0);
}

Test(lessons, sound_odd_ones_agree_with_a_device)
{
    check_every_other_lesson(1);
}
