// Finds the first source line at which some work-item's trace differs between two runs.
#include <inttypes.h>
#include <stdlib.h>

#include "launch/sweep/sweep.h"
#include "sim/checks/naming.h"
#include "sim/trace/item_trace.h"

typedef struct TracedRun {
    const Sweep *sweep;
    const Attempt *attempt;
    ItemTrace *traces;    // one for each dispatch
    const Device *device; // while it runs
} TracedRun;

// The first events of one item that differ; one is NULL if that run has no more for the item.
typedef struct EventPair {
    const TraceEvent *events[2];
    uint32_t order; // when the first run got there
} EventPair;

static void attach_trace(void *context, Machine *machine)
{
    TracedRun *side = context;
    item_trace_attach(&side->traces[side->device->done], machine);
}

static bool trace_run(Arena *arena, TracedRun *side, uint32_t kept_dispatch, uint32_t kept_bucket)
{
    const Workload *workload = side->attempt->workload;
    side->traces = ARENA_ARRAY(arena, ItemTrace, workload->dispatches.count);
    for (uint32_t dispatch = 0; dispatch < workload->dispatches.count; dispatch++) {
        side->traces[dispatch].arena = arena;
        side->traces[dispatch].kept_bucket = dispatch == kept_dispatch ? kept_bucket : NO_INDEX;
    }
    Diagnostics unheard = {.arena = arena};
    Run *run = run_create(workload, &unheard);
    if (!run)
        return false;
    side->device = run->device;
    run->device->hooks = (SimulationHooks){side, .attach = attach_trace};
    bool ran = side->sweep->simulate(side->sweep->context, run, &unheard);
    run_destroy(run);
    return ran;
}

static bool find_bucket(const TracedRun sides[2], uint32_t *dispatch, uint32_t *bucket)
{
    for (*dispatch = 0; *dispatch < sides[0].attempt->workload->dispatches.count; ++*dispatch)
        for (*bucket = 0; *bucket < TRACE_BUCKETS; ++*bucket)
            if (sides[0].traces[*dispatch].sums[*bucket] !=
                sides[1].traces[*dispatch].sums[*bucket])
                return true;
    return false;
}

static int compare_items(const TraceEvent *a, const TraceEvent *b)
{
    for (int axis = 2; axis >= 0; axis--)
        if (a->item[axis] != b->item[axis])
            return a->item[axis] < b->item[axis] ? -1 : 1;
    return 0;
}

static int by_item_then_time(const void *left, const void *right)
{
    const TraceEvent *a = left, *b = right;
    return compare_items(a, b) ? compare_items(a, b)
                               : (a->order > b->order) - (a->order < b->order);
}

static const TraceEvent *event_of(const ItemTrace *trace, uint32_t index, const TraceEvent *item)
{
    return index < trace->events.count && !compare_items(&trace->events.items[index], item)
               ? &trace->events.items[index]
               : NULL;
}

// Moves both cursors past the item. The pair has no events if the item's traces are the same.
static EventPair mismatch_of_item(ItemTrace *const traces[2], uint32_t at[2],
                                  const TraceEvent *item)
{
    EventPair pair = {0};
    for (;; at[0]++, at[1]++) {
        for (int side = 0; side < 2; side++)
            pair.events[side] = event_of(traces[side], at[side], item);
        pair.order = pair.events[0] ? pair.events[0]->order : UINT32_MAX - 1;
        if (!pair.events[0] || !pair.events[1] || pair.events[0]->hash != pair.events[1]->hash)
            break;
    }
    for (int side = 0; side < 2; side++)
        while (event_of(traces[side], at[side], item))
            at[side]++;
    return pair;
}

static EventPair earliest_mismatch(ItemTrace *const traces[2])
{
    for (int side = 0; side < 2; side++)
        if (traces[side]->events.count)
            qsort(traces[side]->events.items, traces[side]->events.count, sizeof(TraceEvent),
                  by_item_then_time);
    EventPair earliest = {.order = UINT32_MAX};
    for (uint32_t at[2] = {0};
         at[0] < traces[0]->events.count || at[1] < traces[1]->events.count;) {
        int side =
            at[0] == traces[0]->events.count ||
            (at[1] < traces[1]->events.count &&
             compare_items(&traces[1]->events.items[at[1]], &traces[0]->events.items[at[0]]) < 0);
        EventPair pair = mismatch_of_item(traces, at, &traces[side]->events.items[at[side]]);
        if ((pair.events[0] || pair.events[1]) && pair.order < earliest.order)
            earliest = pair;
    }
    return earliest;
}

static const char *name_item(Arena *arena, const Program *program, const uint32_t item[3])
{
    if (program->interface.stage == STAGE_PIXEL)
        return arena_printf(arena, "pixel (%u, %u)", item[0], item[1]);
    return item[1] || item[2]
               ? arena_printf(arena, "work-item (%u, %u, %u)", item[0], item[1], item[2])
               : arena_printf(arena, "work-item %u", item[0]);
}

static const char *describe_values(Arena *arena, const Program *program, const EventPair *pair,
                                   const char *options)
{
    static const char *const verbs[] = {
        [TRACE_RECEIVES] = "gets", [TRACE_READS] = "reads", [TRACE_WRITES] = "writes"};
    const TraceEvent *first = pair->events[0], *other = pair->events[1];
    const Inst *inst = first->inst;
    const Operand *operand = first->action == TRACE_WRITES ? &inst->sources[inst->source_count - 1]
                                                           : &inst->results[inst->result_count - 1];
    if (inst->opcode != other->inst->opcode || first->action != other->action ||
        first->value == other->value)
        return arena_printf(arena, "does something else here with %s", options);
    if (inst->opcode == OP_BALLOT)
        return arena_printf(arena,
                            "sees the votes 0x%08" PRIX64 " here, but 0x%08" PRIX64 " with %s",
                            first->value, other->value, options);
    return arena_printf(arena, "%s %s here, but %s with %s", verbs[first->action],
                        value_text(arena, program, operand, ALU_U32, first->value),
                        value_text(arena, program, operand, ALU_U32, other->value), options);
}

static FirstDifference describe(Arena *arena, const TracedRun sides[2], uint32_t dispatch,
                                const EventPair *pair)
{
    const TraceEvent *first = pair->events[0], *other = pair->events[1];
    const char *options = sides[1].attempt->options;
    const Program *programs[2];
    for (int side = 0; side < 2; side++)
        programs[side] = sides[side].attempt->workload->dispatches.items[dispatch].program;
    // Of two different lines, the earlier instruction is the one that the other run skipped.
    bool same = first && other && same_line(first->inst->location, other->inst->location);
    int side =
        !first || (other && !same &&
                   first->inst - programs[0]->code.items > other->inst - programs[1]->code.items);
    const Inst *inst = pair->events[side]->inst;
    const char *what = same ? describe_values(arena, programs[0], pair, options)
                       : is_upper_ballot(inst)
                           ? arena_printf(arena, "hears from %s lanes here with %s",
                                          side ? "more" : "fewer", options)
                       : side ? arena_printf(arena, "comes here only with %s", options)
                              : arena_printf(arena, "comes here, but not with %s", options);
    return (FirstDifference){programs[side], inst->location,
                             arena_printf(arena, "%s %s",
                                          name_item(arena, programs[0], pair->events[side]->item),
                                          what)};
}

FirstDifference find_first_difference(const Sweep *sweep, const Attempt *other)
{
    Arena *scratch = arena_create();
    TracedRun sides[2] = {{sweep, .attempt = sweep->attempts.items}, {sweep, .attempt = other}};
    FirstDifference first_difference = {0};
    uint32_t dispatch = NO_INDEX, bucket = NO_INDEX;
    if (trace_run(scratch, &sides[0], dispatch, bucket) &&
        trace_run(scratch, &sides[1], dispatch, bucket) && find_bucket(sides, &dispatch, &bucket) &&
        trace_run(scratch, &sides[0], dispatch, bucket) &&
        trace_run(scratch, &sides[1], dispatch, bucket)) {
        EventPair pair = earliest_mismatch(
            (ItemTrace *[]){&sides[0].traces[dispatch], &sides[1].traces[dispatch]});
        if (pair.events[0] || pair.events[1])
            first_difference = describe(sweep->arena, sides, dispatch, &pair);
    }
    arena_destroy(scratch);
    return first_difference;
}
