#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/program.h"

Test(exercises, starters_fail_for_the_intended_reason_and_solutions_pass)
{
    static const struct {
        const char *name, *extension, *reason;
    } exercises[] = {
        {"divergence", "cl", "lane_utilization is"},   {"coalescing", "hlsl", "transactions is"},
        {"banks", "comp", "bank_conflict_cycles is"},  {"scalarize", "hlsl", "vector_loads is"},
        {"compaction", "hlsl", "`data-race` on line"},
    };
    for (size_t i = 0; i < COUNT_OF(exercises); i++) {
        const char *name = exercises[i].name;
        Outcome starter = test_wavestep("run exercise-%s --json", name);
        cr_expect_eq(starter.status, 1, "%s: %s", name, starter.err);
        cr_expect_not_null(strstr(starter.out, exercises[i].reason), "%s: %s", name, starter.out);
        Outcome solution =
            test_wavestep("run exercise-%s --program '%s/programs/exercises/solutions/%s.%s'", name,
                          SOURCE_DIR, name, exercises[i].extension);
        cr_expect_eq(solution.status, 0, "%s: %s%s", name, solution.err, solution.out);
    }
}
