#include <criterion/criterion.h>
#include <string.h>

#include "base/hash.h"
#include "base/random.h"
#include "debugger/lanes.h"
#include "debugger/session.h"
#include "launch/run.h"
#include "sim/machine/machine.h"
#include "tests/support/debugging.h"

static const char calls[] = "int twice(int x)\n"                   // 1
                            "{\n"                                  // 2
                            "    int y = x + x;\n"                 // 3
                            "    return y;\n"                      // 4
                            "}\n"                                  // 5
                            "kernel void k(global int *out)\n"     // 6
                            "{\n"                                  // 7
                            "    int id = get_global_id(0);\n"     // 8
                            "    int n = 0;\n"                     // 9
                            "    n = twice(id);\n"                 // 10
                            "    if (id < 2)\n"                    // 11
                            "        n += 5;\n"                    // 12
                            "    else\n"                           // 13
                            "        n -= 1;\n"                    // 14
                            "    barrier(CLK_GLOBAL_MEM_FENCE);\n" // 15
                            "    out[id] = n;\n"                   // 16
                            "}\n";

static Session *at_line_8(void)
{
    Session *session = test_session("k.cl", calls, "--wave 4 --global 8 --local 8");
    test_run_to(session, 8);
    return session;
}

static const char *walk(Session *session, Move move, Direction direction, int count)
{
    Text lines = {.arena = test_arena()};
    for (int i = 0; i < count; i++)
        text_printf(&lines, "%s%u", i ? " " : "", test_move(session, move, direction));
    return text_string(&lines);
}

Test(debug_moves, next_visits_every_line_and_comes_back_the_same_way)
{
    Session *session = at_line_8();
    cr_assert_str_eq(walk(session, MOVE_OVER, FORWARD, 7), "9 10 11 12 14 15 16");
    cr_assert_eq(session_focus(session).wave, 0);
    cr_assert_str_eq(walk(session, MOVE_OVER, BACKWARD, 7), "15 14 12 11 10 9 8");
}

Test(debug_moves, step_enters_calls_and_finish_leaves_them)
{
    Session *session = at_line_8();
    test_run_to(session, 10);
    while (test_move(session, MOVE_INTO, FORWARD) != 4)
        cr_assert_lt(session_position(session).step, 20);
    cr_assert_str_eq(test_value(session, "y"), "0: 0 | 1: 2 | 2: 4 | 3: 6");
    cr_assert_eq(test_move(session, MOVE_OUT, BACKWARD), 10);
    test_run_to(session, 3);
    cr_assert_eq(test_move(session, MOVE_OUT, FORWARD), 10);
}

Test(debug_moves, a_lane_in_focus_skips_the_other_arm)
{
    Session *session = at_line_8();
    cr_assert(session_focus_lane(session, 3, test_diagnostics()));
    cr_assert_str_eq(walk(session, MOVE_OVER, FORWARD, 5), "9 10 11 14 15");
}

Test(debug_moves, crossing_a_barrier_runs_the_other_waves)
{
    Session *session = at_line_8();
    walk(session, MOVE_OVER, FORWARD, 7);
    cr_assert(session_focus_wave(session, 1, test_diagnostics()));
    cr_assert_not(session_is_moving(session));
    cr_assert_str_eq(test_value(session, "n"), "0: 7 | 1: 9 | 2: 11 | 3: 13");
}

Test(debug_moves, finds_divergence_and_reconvergence_both_ways)
{
    Session *session = at_line_8();
    test_move(session, MOVE_TO_DIVERGENCE, FORWARD);
    cr_assert_eq(session_stop(session)->cause, CAUSE_DIVERGENCE);
    cr_assert_eq(session_stop(session)->lanes, 0xC);
    test_move(session, MOVE_TO_RECONVERGENCE, FORWARD);
    cr_assert_eq(session_lanes(session, session_wave(session)).active, 0xF);
    cr_assert_eq(test_move(session, MOVE_TO_DIVERGENCE, BACKWARD), 11);
}

Test(debug_moves, a_work_item_is_sought_wherever_its_wave_is)
{
    Session *session = test_session("k.cl", calls, "--wave 4 --global 40000 --local 8");
    const uint32_t late[3] = {39998}, early[3] = {5};
    cr_assert(session_focus_item(session, late, test_diagnostics()));
    session_finish_move(session);
    cr_assert_str_eq(test_value(session, "$x"), "0: 39996 | 1: 39997 | 2: 39998 | 3: 39999");
    cr_assert_eq(session_focus(session).lane, 2);
    cr_assert(session_focus_item(session, early, test_diagnostics()));
    session_finish_move(session);
    cr_assert_eq(session_wave(session)->id, 1);
    cr_assert_eq(session_wave(session)->steps, 0);
    cr_assert_not(session_focus_item(session, (uint32_t[3]){40000}, test_diagnostics()));
}

Test(debug_moves, cycles_go_both_ways)
{
    Session *session = at_line_8();
    test_move(session, MOVE_CYCLE, FORWARD);
    RunPosition before = session_position(session);
    test_move(session, MOVE_CYCLE, FORWARD);
    cr_assert_gt(session_position(session).cycle, before.cycle);
    test_move(session, MOVE_CYCLE, BACKWARD);
    cr_assert_eq(session_position(session).moment, before.moment);
}

Test(debug_moves, stops_before_a_fault_and_before_a_nan)
{
    Session *session = test_session("k.cl",
                                    "kernel void k(global float *out) {\n"
                                    "    int id = get_global_id(0);\n"
                                    "    float root = sqrt(2.0f - id);\n"
                                    "    out[id + 1] = root;\n"
                                    "}\n",
                                    "--wave 4 --global 4 --arg 'out={count: 4, fill: 9}'");
    cr_assert_eq(test_move(session, MOVE_TO_NAN, FORWARD), 3);
    cr_assert_eq(session_stop(session)->lanes, lane_bit(3));
    cr_assert_eq(test_move(session, MOVE_CONTINUE, FORWARD), 4);
    const Finding *finding = session_stop(session)->finding;
    cr_assert(finding && finding->kind == FINDING_OUT_OF_BOUNDS);
    cr_assert_str_eq(test_value(session, "out[id + 1]"), "0-2: 9 | 3: <out of bounds>");
    Moment fault = session_position(session).moment;
    cr_assert_eq(test_move(session, MOVE_CONTINUE, FORWARD), 0);
    cr_assert_eq(session_stop(session)->cause, CAUSE_END);
    cr_assert_str_eq(test_value(session, "out[2]"), "1");
    session_seek_finding(session, finding);
    session_finish_move(session);
    cr_assert_eq(session_position(session).moment, fault);
}

// ---- Going back is exact

static const char busy[] = "uint mix3(uint x) { return x % 3 ? x * 2654435761u : x + 7; }\n"
                           "kernel void k(global uint *out, global uint *total) {\n"
                           "    local uint shared[64];\n"
                           "    uint id = get_local_id(0), sum = out[get_global_id(0)];\n"
                           "    for (uint round = 0; round < 12; round++) {\n"
                           "        for (uint i = 0; i < (sum & 7); i++) {\n"
                           "            if (mix3(sum + i) & 16)\n"
                           "                continue;\n"
                           "            sum += mix3(id + i);\n"
                           "        }\n"
                           "        shared[id] = sum;\n"
                           "        barrier(CLK_LOCAL_MEM_FENCE);\n"
                           "        sum += shared[(id + round) % 64] + atomic_inc(total);\n"
                           "        barrier(CLK_LOCAL_MEM_FENCE);\n"
                           "    }\n"
                           "    out[get_global_id(0)] = sum;\n"
                           "}\n";

// Every bit of the machine, its scheduler, its checkers and its buffers.
static uint64_t fingerprint(const Session *session, const Run *run)
{
    const Arena *state = session_machine(session)->arena;
    uint64_t hash =
        hash_bytes(session_position(session).moment, arena_bytes(state), arena_used(state));
    hash = hash_bytes(hash, test_buffer(run, "out")->bytes, test_buffer(run, "out")->size);
    return hash_bytes(hash, test_buffer(run, "total")->bytes, test_buffer(run, "total")->size);
}

static void check_round_trips(Move move, uint32_t count, size_t snapshot_memory)
{
    Run *run = test_prepare(test_file("busy.cl", busy), "--global 512 --local 64");
    Session *session = session_create(run->device, snapshot_memory, test_diagnostics());
    uint64_t *first_time = ARENA_ARRAY(test_arena(), uint64_t, count + 1);
    for (uint32_t n = 0; n <= count; n++) {
        test_move(session, move, FORWARD);
        cr_assert_eq(session_stop(session)->cause, CAUSE_ARRIVED);
        first_time[n] = fingerprint(session, run);
    }
    cr_assert_gt(session_position(session).moment, 2 * SESSION_SLICE, "it must cross checkpoints");
    Random random = {move};
    for (uint32_t n = count, trial = 0; trial < 8; trial++) {
        for (uint32_t back = 1 + random_below(&random, 12); back > 0; back--, n--)
            test_move(session, move, BACKWARD);
        cr_assert_eq(fingerprint(session, run), first_time[n], "going back to step %u", n);
        for (uint32_t on = random_below(&random, MIN(count - n, 4)); on > 0; on--, n++)
            test_move(session, move, FORWARD);
        cr_assert_eq(fingerprint(session, run), first_time[n], "going on to step %u", n);
    }
    session_destroy(session);
}

Test(debug_moves, n_instructions_forward_and_m_back_are_n_minus_m_forward)
{
    check_round_trips(MOVE_INSTRUCTION, 1100, 0);
}

Test(debug_moves, n_steps_forward_and_m_back_are_n_minus_m_forward)
{
    check_round_trips(MOVE_INTO, 300, 0);
}

Test(debug_moves, going_back_is_exact_with_no_memory_to_spare)
{
    check_round_trips(MOVE_OVER, 200, 1);
}

// A machine that is made again lies elsewhere, so this leaves out the arena's pointers.
static uint64_t fingerprint_of_values(const Session *session, const Run *run)
{
    RunPosition now = session_position(session);
    uint64_t hash = hash_bytes(now.moment ^ now.cycle << 32, test_buffer(run, "out")->bytes,
                               test_buffer(run, "out")->size);
    WaveList waves = session_resident_waves(session, test_arena());
    VEC_EACH (wave, &waves)
        hash = hash_bytes(hash + (*wave)->pc, (const uint8_t *)(*wave)->vgprs,
                          sizeof(uint32_t) * (*wave)->row_size *
                              session_program(session)->vgprs.count);
    return hash;
}

Test(debug_moves, a_pass_that_cannot_start_ends_the_run_where_the_one_before_ended)
{
    test_file("busy.cl", busy);
    const char *path =
        test_file("busy.yaml", "program: busy.cl\nglobal: 128\nlocal: 64\n"
                               "args: {out: {count: 128, fill: iota}, total: {count: 1}}\n"
                               "passes: [{entry: k}, {entry: k}]\n");
    Run *plain = test_prepare(path, ""), *run = test_prepare(path, "");
    cr_assert(device_run_next(plain->device, test_diagnostics()));
    run->device->queue.items[1].grid.local[0] = 0;
    Session *session = session_create(run->device, 0, test_diagnostics());
    for (int tries = 0; tries < 2; tries++) {
        test_move(session, MOVE_CONTINUE, FORWARD);
        cr_assert_eq(session_stop(session)->cause, CAUSE_FAILED);
        cr_assert(session_position(session).at_end && session_position(session).dispatch == 0);
        cr_assert_arr_eq(test_uints(run, "out"), test_uints(plain, "out"), 128 * sizeof(uint32_t));
        test_move(session, MOVE_CONTINUE, BACKWARD);
    }
    session_destroy(session);
}

Test(debug_moves, seeks_cross_passes_and_end_as_a_plain_run_does)
{
    test_file("busy.cl", busy);
    const char *dispatch = "program: busy.cl\nglobal: 128\nlocal: 64\n"
                           "args: {out: {count: 128, fill: iota}, total: {count: 1}}\n"
                           "passes: [{entry: k}, {entry: k}, {entry: k}]\n";
    Run *plain = test_run(test_file("busy.yaml", dispatch), ""),
        *run = test_prepare(test_path("busy.yaml"), "");
    Session *session = session_create(run->device, 0, test_diagnostics());
    uint64_t prints[8];
    for (uint32_t i = 0; i < COUNT_OF(prints); i++) {
        session_seek_step(session, i * 3000);
        session_finish_move(session);
        prints[i] = fingerprint_of_values(session, run);
    }
    cr_assert_gt(session_position(session).dispatch, 0);
    for (uint32_t i = 0; i < COUNT_OF(prints); i++) {
        session_seek_step(session, i * 5 % 8 * 3000);
        session_finish_move(session);
        cr_assert_eq(fingerprint_of_values(session, run), prints[i * 5 % 8]);
    }
    test_move(session, MOVE_CONTINUE, FORWARD);
    cr_assert_arr_eq(test_uints(run, "out"), test_uints(plain, "out"), 128 * sizeof(uint32_t));
    session_destroy(session);
}
