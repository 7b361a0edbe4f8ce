// A watchpoint is on the bytes that its expression named when it was set, as gdb's `watch -l` is.

#include "debugger/expression/evaluate.h"
#include "debugger/stops/resolved.h"

static Space space_of(const Session *session, Address at)
{
    Context context = context_at(session, NULL, (Location){0}, NULL);
    return address_space(&context, at);
}

// NULL unless it is in a buffer.
static const uint8_t *global_bytes(const Session *session, Address at)
{
    if (space_of(session, at) != SPACE_GLOBAL)
        return NULL;
    Allocation allocation = machine_allocation(session_machine(session), at.allocation);
    bool inside = allocation.bytes && at.offset >= 0 && at.offset < allocation.size;
    return inside ? allocation.bytes + at.offset : NULL;
}

static bool fill_watch(const Session *session, Watch *watch, const WaveValue *value)
{
    watch->type = value->type;
    uint32_t focus = session->focus.lane;
    bool one_lane = focus != ALL_LANES && has_lane(value->lanes, focus);
    EACH_LANE (lane, one_lane ? lane_bit(focus) : value->lanes) {
        watch->at[lane] = value->at[lane];
        for (const Variable *variable;
             (variable = variable_of(&value->context, watch->at[lane].allocation)) &&
             variable->stands_for;)
            watch->at[lane] = (Address){ALLOCATION_OF_VARIABLE | (variable->stands_for - 1),
                                        watch->at[lane].offset + variable->stands_at};
        watch->global[lane] = global_bytes(session, value->at[lane]);
        bool exists = watch->global[lane] || space_of(session, value->at[lane]) != SPACE_GLOBAL;
        if (!value->faults[lane] && exists)
            watch->lanes |= lane_bit(lane);
    }
    return watch->lanes != 0;
}

bool locate_watch(Session *session, ResolvedBreakpoint *resolved, Diagnostics *diagnostics)
{
    const char *text = resolved->breakpoint.request.watch;
    const Wave *wave = session_wave(session);
    Location location = wave ? session_wave_location(session, wave) : (Location){0};
    Context context = context_at(session, wave, location, session->scratch);
    const Expression *tree = parse_expression(session->scratch, text, diagnostics);
    const WaveValue *value = tree ? evaluate_expression(&context, tree, diagnostics) : NULL;
    if (!value)
        return false;
    if (!value->stored) {
        fail(diagnostics, NOWHERE, "`%s` is not a variable or a place in memory", text);
        return add_hint(diagnostics, "watch a variable, with a condition: `watch x if x > 5`");
    }
    value = wave_value_contents(value, session->scratch);
    resolved->watch = ARENA_NEW(session->arena, Watch);
    *resolved->watch = (Watch){.dispatch = session_run(session)->dispatch,
                               .wave = wave ? wave->id : NO_WAVE,
                               .group = wave ? wave->group->id : NO_WAVE,
                               .location = location};
    if (!fill_watch(session, resolved->watch, value))
        return fail(diagnostics, NOWHERE, "`%s` lies in no variable, buffer or LDS", text);
    resolved->watch->type = arena_copy(session->arena, value->type, sizeof(Type));
    return true;
}

// A write of the latest instruction, set against one lane's watched bytes.
typedef struct Overlap {
    int64_t shift; // from the write's first byte to the first watched one
    uint32_t watcher;
} Overlap;

static bool is_same_memory(const Session *session, const Watch *watch, const Wave *wave,
                           uint32_t lane, Overlap *overlap)
{
    Address written = session->timeline.writes.at[lane], watched = watch->at[overlap->watcher];
    const uint8_t *global = watch->global[overlap->watcher];
    if (global) {
        const uint8_t *bytes = global_bytes(session, written);
        overlap->shift = (int64_t)((uintptr_t)global - (uintptr_t)bytes);
        return bytes != NULL;
    }
    overlap->shift = watched.offset - written.offset;
    if (written.allocation != watched.allocation ||
        session_run(session)->dispatch != watch->dispatch)
        return false;
    if (space_of(session, written) == SPACE_LDS)
        return wave->group->id == watch->group;
    return wave->id == watch->wave && lane == overlap->watcher;
}

// The first watched byte that the lane's write changed, from the write's start; or -1.
static int64_t find_change(const Session *session, const Watch *watch, const Wave *wave,
                           uint32_t lane, Overlap *overlap)
{
    const Writes *writes = &session->timeline.writes;
    Context context = context_at(session, wave, watch->location, NULL);
    uint8_t now[MAX_WRITE_SIZE];
    if (read_address(&context, lane, writes->at[lane], writes->sizes[lane], now))
        return -1;
    EACH_LANE (watcher, watch->lanes) {
        overlap->watcher = (uint32_t)watcher;
        if (!is_same_memory(session, watch, wave, lane, overlap))
            continue;
        int64_t end = MIN(overlap->shift + watch->type->size, writes->sizes[lane]);
        for (int64_t at = MAX(overlap->shift, 0); at < end; at++)
            if (has_lane(writes->were_unset, lane) || now[at] != writes->before[lane][at])
                return at;
    }
    return -1;
}

// A quick test that rules out most writes.
static bool may_touch(const Session *session, const Watch *watch, Address written)
{
    uint32_t first = lowest_lane(watch->lanes);
    if (watch->global[first])
        return space_of(session, written) == SPACE_GLOBAL;
    return written.allocation == watch->at[first].allocation;
}

LaneMask watch_changes(const Session *session, const Watch *watch, const Wave *wave)
{
    const Writes *writes = &session->timeline.writes;
    LaneMask changed = 0;
    EACH_LANE (lane, writes->lanes)
        if (may_touch(session, watch, writes->at[lane]) &&
            find_change(session, watch, wave, (uint32_t)lane, &(Overlap){0}) >= 0)
            changed |= lane_bit(lane);
    return changed;
}

// The innermost part around `*offset`, which becomes its start.
static const Type *part_around(const Type *type, int64_t *offset)
{
    int64_t start = 0;
    for (uint32_t index; (index = type_part_at(type, *offset - start)) != NO_INDEX;) {
        Member part = type_part(type, index);
        type = part.type;
        start += part.offset;
    }
    *offset = start;
    return type;
}

void describe_change(const Session *session, const ResolvedBreakpoint *resolved, const Wave *wave,
                     uint32_t lane, Text *out)
{
    const Writes *writes = &session->timeline.writes;
    const Watch *watch = resolved->watch;
    Overlap overlap = {0};
    int64_t offset = find_change(session, watch, wave, lane, &overlap) - overlap.shift;
    const Type *scalar = part_around(watch->type, &offset);
    text_printf(out, "`%s", resolved->breakpoint.request.watch);
    add_value_path(out, watch->type, (size_t)offset);
    text_add(out, "` changes");
    int64_t start = offset + overlap.shift;
    if (!type_is_scalar(scalar) || start < 0 || start + scalar->size > writes->sizes[lane])
        return;
    text_add(out, " from ");
    if (has_lane(writes->were_unset, lane))
        text_add(out, fault_name(FAULT_UNSET));
    else
        add_value(out, scalar, writes->before[lane] + start, RADIX_DECIMAL);
    uint8_t now[MAX_WRITE_SIZE];
    Context context = context_at(session, wave, watch->location, NULL);
    read_address(&context, lane, writes->at[lane], writes->sizes[lane], now);
    text_add(out, " to ");
    add_value(out, scalar, now + start, RADIX_DECIMAL);
}
