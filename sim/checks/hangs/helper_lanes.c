// Explains a loop that only helper lanes are left in: the waterfall that hangs in a pixel shader.
#include "isa/operands.h"
#include "sim/checks/hangs/hangs.h"
#include "sim/checks/naming.h"
#include "sim/checks/picture.h"

typedef struct HangReport {
    Checks *checks;
    Finding *finding;
    const Loop *loop;
    const Exchange *exchange;
    const Inst *inst;                         // the wave operation
    const Inst *match;                        // the comparison of its result, or NULL
    const char *call;                         // "`WaveReadLaneFirst`"
    const char *offered_name, *received_name; // NULL for values that no variable holds
    AluType type;
} HangReport;

// Prefers a comparison with another variable to one with a constant, which only guards an index.
static const Inst *find_match(const Checks *checks, const Loop *loop, const Inst *exchange)
{
    for (const Inst *inst = exchange + 1; inst <= inst_at(checks, loop->last); inst++) {
        bool compares =
            family_of(inst) == FAMILY_ALU && opcode_info(inst->opcode)->result == ALU_BOOL;
        if (compares && is_real(inst) && inst_reads(inst, exchange->results) &&
            inst->sources[0].kind != OPERAND_CONSTANT && inst->sources[1].kind != OPERAND_CONSTANT)
            return inst;
    }
    return NULL;
}

static const char *offered(const HangReport *report, uint32_t lane)
{
    return name_value(report->checks, &report->inst->sources[0], report->type,
                      report->exchange->offered[lane]);
}

static const char *received(const HangReport *report, uint32_t lane)
{
    return name_value(report->checks, &report->inst->results[0], report->type,
                      report->exchange->received[lane]);
}

static const char *quoted(const HangReport *report, const char *name, const char *otherwise)
{
    return name ? phrase(report->checks, "`%s`", name) : otherwise;
}

// "4", "4 or 7", "4, 7 or 9", "4, 7, 9, ...".
static const char *list_offers(const HangReport *report)
{
    enum { MOST_VALUES = 3 };
    const char *list = "";
    uint32_t count = 0;
    for (LaneMask rest = report->finding->lanes; rest; count++) {
        if (count == MOST_VALUES)
            return phrase(report->checks, "%s, ...", list);
        uint32_t first = lowest_lane(rest);
        EACH_LANE (lane, rest)
            if (report->exchange->offered[lane] == report->exchange->offered[first])
                rest &= ~lane_bit((uint32_t)lane);
        list = phrase(report->checks, "%s%s%s", list,
                      !count ? ""
                      : rest ? ", "
                             : " or ",
                      offered(report, first));
    }
    return list;
}

static void tabulate(const HangReport *report)
{
    Checks *checks = report->checks;
    Finding *finding = report->finding;
    ValueRow *row =
        add_table_row(checks, finding, report->offered_name ? report->offered_name : "offers");
    EACH_LANE (lane, finding->lanes)
        row->cells[lane] = offered(report, (uint32_t)lane);
    row =
        add_table_row(checks, finding, report->received_name ? report->received_name : "receives");
    EACH_LANE (lane, finding->lanes)
        row->cells[lane] = received(report, (uint32_t)lane);
}

static void explain_mismatch(const HangReport *report)
{
    Checks *checks = report->checks;
    Finding *finding = report->finding;
    const char *result = received(report, lowest_lane(finding->lanes)),
               *offers = list_offers(report);
    const char *own = quoted(report, report->offered_name, "value");
    finding->message =
        phrase(checks, "this loop never ends: %s ignores helper lanes, so they never get a turn",
               report->call);
    add_label(checks, finding, report->inst->location, "no real lane is left, so this gives %s",
              result);
    add_label(checks, finding, report->match->location, "compares %s with %s, round after round",
              result, offers);
    add_reason(checks, finding,
               "A lane gets its turn when %s returns its own %s. Helpers take no part in wave "
               "operations, so a helper's turn comes only if a real lane has the same %s, and here "
               "none has %s. Once the real lanes have left, the result is undefined (%s here), and "
               "each round is the same as the last.",
               report->call, own, own, offers, result);
    tabulate(report);
}

static void explain_empty_vote(const HangReport *report)
{
    Checks *checks = report->checks;
    add_label(checks, report->finding, report->inst->location,
              "no real lane is left to take part, so this gives %s",
              received(report, lowest_lane(report->finding->lanes)));
    add_reason(checks, report->finding,
               "Helpers take no part in %s. Now that the real lanes have left, its result never "
               "changes, and each round is the same as the last.",
               report->call);
}

static void advise(Checks *checks, Finding *finding)
{
    finding->hint = checks->program->helpers == HELPERS_INCLUDE
                        ? "Keep helpers out of the loop."
                        : "Keep helpers out of the loop. If you take derivatives of what it "
                          "computes, let them take part in wave operations instead; `--helpers "
                          "include` shows the effect.";
}

// In a light loop each lane walks a sorted list, and moves on when the wave's minimum is its own.
static bool walks_a_list(const HangReport *report)
{
    bool has_cursor = false;
    VEC_EACH (held, &report->loop->state)
        has_cursor |= held->operand.kind == OPERAND_VGPR;
    return has_cursor && report->inst->opcode == OP_REDUCE &&
           (report->match->opcode == OP_EQ_U32 || report->match->opcode == OP_NE_U32);
}

static void tell_story(Checks *checks, Finding *finding, const Loop *loop, const Exchange *exchange)
{
    const Inst *inst = exchange->inst;
    HangReport report = {.checks = checks,
                         .finding = finding,
                         .loop = loop,
                         .exchange = exchange,
                         .inst = inst,
                         .match = inst->opcode == OP_BALLOT ? NULL : find_match(checks, loop, inst),
                         .call = name_wave_call(checks, inst, "the wave operation"),
                         .offered_name = name_variable(checks, &inst->sources[0]),
                         .received_name = name_variable(checks, &inst->results[0])};
    report.type = report.match ? opcode_info(report.match->opcode)->sources[0] : ALU_U32;
    finding->pc = pc_of(checks, inst);
    finding->step = checks->options.fast ? 0 : exchange->step;
    if (report.match)
        explain_mismatch(&report);
    else
        explain_empty_vote(&report);
    if (report.match && walks_a_list(&report))
        finding->comparison = report.match->location;
}

void explain_helper_hang(Checks *checks, Finding *finding, const Wave *wave, const Cycle *cycle)
{
    const Loop *loop = &checks->program->loops.items[cycle->loop];
    finding->message =
        "this loop never ends: only helper lanes are left in it, and they cannot leave";
    start_table(checks, finding, wave, finding->lanes);
    add_reason(checks, finding,
               "Pixels are shaded in 2x2 quads. Where a triangle covers only part of a quad, or a "
               "pixel is discarded, the rest runs as helper lanes, so that derivatives work.");
    advise(checks, finding);
    if (cycle->exchange && cycle->exchange->inst) {
        tell_story(checks, finding, loop, cycle->exchange);
        return;
    }
    tabulate_loop_state(checks, finding, wave, loop);
    label_exits(checks, finding, loop, "the helpers never leave here");
    add_reason(checks, finding,
               "Their inputs are extrapolated beyond the triangle, their stores and atomics change "
               "nothing, and their atomics return no useful value. So a condition that ends the "
               "loop for every real pixel need not end it for them.");
}
