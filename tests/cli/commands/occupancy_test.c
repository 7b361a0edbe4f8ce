#include <criterion/criterion.h>

#include "tests/support/program.h"

static json_int_t stat(Outcome outcome, const char *key)
{
    return json_integer_value(json_object_get(json_object_get(outcome.json, "stats"), key));
}

Test(occupancy_command, says_what_limits_and_what_to_save)
{
    Outcome outcome = test_wavestep("occupancy --gpu rdna2 --vgprs 70");
    assert_contains(outcome.out, "12 of 16 waves per SIMD, limited by VGPRs");
    assert_contains(outcome.out, "6 VGPRs fewer would give 16 waves per SIMD");
}

Test(occupancy_command, few_registers_fill_every_profile)
{
    const char *const names[] = {"gcn5", "rdna2", "rdna3", "hopper"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect_eq(
            stat(test_wavestep("occupancy --gpu %s --vgprs 24 --json", names[i]), "waves_per_simd"),
            i ? 16 : 10);
}

Test(occupancy_command, too_many_registers_spill)
{
    Outcome outcome = test_wavestep("occupancy --vgprs 300 --json");
    cr_expect(stat(outcome, "spilled_vgprs") == 44 && stat(outcome, "waves_per_simd") == 4);
}

Test(occupancy_command, refuses_what_cannot_be)
{
    const char *const options[] = {"",
                                   "--vgprs x",
                                   "--vgprs 8 --wave 48",
                                   "--vgprs 8 --local 0",
                                   "--vgprs 8 --lds 70000",
                                   "--vgprs 256 --local 1024"};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        cr_expect_eq(test_wavestep("occupancy %s", options[i]).status, 2, "%s", options[i]);
}
