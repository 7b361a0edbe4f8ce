#include "debugger/history.h"

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "debugger/expression/evaluate.h"
#include "debugger/state/state.h"
#include "sim/exec/step.h"

enum { MAX_ROWS = 1 << 21, PATTERN_BUCKETS = 1 << 12, MAX_TRACKED_NUMBERS = 1 << 25 };

typedef enum SurveyStage { SURVEY_SEEKING, SURVEY_RECORDING, SURVEY_DONE } SurveyStage;

// The history comes first, so that history_values can find the rest.
struct Survey {
    WaveHistory history;
    Arena *arena; // of the history
    VEC(float) numbers;
    uint32_t buckets[PATTERN_BUCKETS]; // a recent pattern with that hash
    const Expression *tracked;
    SurveyStage stage;
    Moment present_moment; // of Session.survey_present
};

static void move_cursor(Session *session, Snapshot *cursor)
{
    snapshot_release(&session->timeline.store, session->survey_cursor);
    session->survey_cursor = cursor;
}

static void restart(Session *session)
{
    Survey *survey = session->survey;
    move_cursor(session, NULL);
    arena_destroy(survey->arena);
    *survey =
        (Survey){.history = {.dispatch = session->focus.dispatch, .wave = session->focus.wave},
                 .arena = session->survey_arena = arena_create(),
                 .tracked = survey->tracked,
                 .present_moment = survey->present_moment};
}

static Survey *current_survey(Session *session)
{
    if (!session->survey)
        session->survey = ARENA_NEW(session->arena, Survey);
    const WaveHistory *history = &session->survey->history;
    if (!session->survey->arena || history->dispatch != session->focus.dispatch ||
        history->wave != session->focus.wave)
        restart(session);
    return session->survey;
}

static uint32_t intern_pattern(Survey *survey, const LanePattern *pattern)
{
    uint64_t words[sizeof *pattern / sizeof(uint64_t)], hash = 0;
    memcpy(words, pattern, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = mix_bits(hash + words[i]);
    WaveHistory *history = &survey->history;
    uint32_t *bucket = &survey->buckets[hash % PATTERN_BUCKETS];
    if (*bucket >= history->patterns.count ||
        memcmp(&history->patterns.items[*bucket], pattern, sizeof *pattern) != 0) {
        *bucket = history->patterns.count;
        VEC_PUSH(survey->arena, &history->patterns, *pattern);
    }
    return *bucket;
}

// A row that repeats the one before shares its numbers.
static uint32_t intern_numbers(Survey *survey, const float *numbers, uint32_t count)
{
    uint32_t end = survey->numbers.count;
    if (end >= count &&
        memcmp(survey->numbers.items + end - count, numbers, count * sizeof *numbers) ==
            0) // NOLINT(bugprone-suspicious-memory-comparison): NaNs must match too
        return end - count;
    if (end + count > MAX_TRACKED_NUMBERS)
        return NO_INDEX;
    for (uint32_t lane = 0; lane < count; lane++)
        VEC_PUSH(survey->arena, &survey->numbers, numbers[lane]);
    return end;
}

static void track_latest_line(Session *session, const Wave *wave)
{
    Survey *survey = session->survey;
    if (!survey->tracked || survey->history.lines.count == 0)
        return;
    arena_set_used(session->scratch, 0);
    uint32_t pc = session_record(session, wave)->visit.span.pc;
    Context context = context_at(session, wave, session_program(session)->code.items[pc].location,
                                 session->scratch);
    const WaveValue *value =
        evaluate_expression(&context, survey->tracked, &(Diagnostics){.arena = session->scratch});
    if (!value)
        return;
    float numbers[MAX_LANES];
    for (uint32_t lane = 0; lane < wave->size; lane++) {
        double number = 0;
        numbers[lane] = wave_value_number(value, lane, &number) ? (float)number : NAN;
    }
    VEC_LAST(&survey->history.lines).values = intern_numbers(survey, numbers, wave->size);
}

static bool continues_folded_line(const WaveHistory *history, const Program *program, uint32_t pc)
{
    uint32_t before = history->lines.count ? VEC_LAST(&history->lines).pc : NO_INDEX;
    return before < pc && same_statement(&program->source, history->folded_places[before],
                                         history->folded_places[pc]);
}

static void add_line(Survey *survey, const Program *program, LineRow line)
{
    WaveHistory *history = &survey->history;
    if (!history->folded_places)
        history->folded_places = fold_plain_calls(survey->arena, program);
    if (!continues_folded_line(history, program, line.pc))
        VEC_PUSH(survey->arena, &history->folded_lines,
                 (FoldedLineRow){line.begin, history->lines.count});
    VEC_PUSH(survey->arena, &history->lines, line);
}

static void add_rows(Session *session, const Wave *wave)
{
    Survey *survey = session->survey;
    WaveHistory *history = &survey->history;
    bool is_real = wave->note_pc == wave->pc, begins_line = session_run(session)->entry.depth;
    RunPosition now = session_position(session);
    LanePattern lanes = session_lanes(session, wave);
    if (is_real && session_program(session)->code.items[wave->pc].opcode == OP_BARRIER)
        EACH_LANE (lane, lanes.active)
            lanes.states[lane] = LANE_AT_BARRIER;
    uint32_t pattern = intern_pattern(survey, &lanes);
    if (begins_line) {
        track_latest_line(session, wave);
        add_line(survey, session_program(session),
                 (LineRow){now.moment, 0, wave->note_pc, pattern, NO_INDEX});
    }
    if (is_real)
        VEC_PUSH(survey->arena, &history->instructions,
                 (InstructionRow){now.moment, now.step, now.cycle, wave->pc, pattern});
    if (history->lines.count == 0)
        return;
    VEC_LAST(&history->lines).end = now.moment + 1;
    if (memchr(lanes.states, LANE_AT_BARRIER, MAX_LANES))
        VEC_LAST(&history->lines).pattern = pattern;
}

// One moment. False when the wave's history is over.
static bool record_moment(Session *session)
{
    WaveHistory *history = &session->survey->history;
    const RunState *run = session_run(session);
    if (!run->next || run->dispatch != history->dispatch)
        return false;
    const Wave *wave = session_is_focus(session, run->next) ? run->next : NULL;
    history->truncated = MAX(history->instructions.count, history->lines.count) == MAX_ROWS;
    if (history->truncated)
        return false;
    if (wave)
        add_rows(session, wave);
    timeline_run(&session->timeline);
    // Its slot may hold the next wave already.
    bool is_replaced = wave && wave->id != history->wave;
    bool ended =
        is_replaced || (wave && wave->status != WAVE_READY && wave->status != WAVE_AT_BARRIER);
    if (ended && !is_replaced)
        track_latest_line(session, wave);
    timeline_prepare(&session->timeline);
    return !ended;
}

static void advance(Session *session, uint64_t budget)
{
    Survey *survey = session->survey;
    Timeline *timeline = &session->timeline;
    Goal start = {GOAL_WAVE, survey->history.dispatch, survey->history.wave};
    if (session->survey_cursor)
        timeline_restore(timeline, session->survey_cursor);
    else
        timeline_aim(timeline, start);
    if (survey->stage == SURVEY_SEEKING && timeline_approach(timeline, start, &budget))
        survey->stage = SURVEY_RECORDING;
    ENTER_FLOAT_MODE(timeline->run.machine);
    for (; survey->stage == SURVEY_RECORDING && budget > 0; budget--)
        if (!record_moment(session))
            survey->stage = SURVEY_DONE;
    survey->history.complete = survey->stage == SURVEY_DONE;
}

static bool keep_present(Session *session)
{
    Survey *survey = session->survey;
    if (!session->survey_present || survey->present_moment != session_run(session)->moment) {
        snapshot_release(&session->timeline.store, session->survey_present);
        session->survey_present = snapshot_take(&session->timeline.store);
        survey->present_moment = session_run(session)->moment;
    }
    return session->survey_present != NULL;
}

bool session_survey(Session *session, uint64_t budget)
{
    if (session_is_moving(session))
        return false;
    Survey *survey = current_survey(session);
    if (survey->history.complete || !keep_present(session))
        return true;
    // A slice costs a snapshot and two restores, which must be a small part of it.
    uint64_t scale = 6 * timeline_snapshot_interval(&session->timeline) / SESSION_SLICE;
    advance(session, MIN(budget, UINT32_MAX) * MAX(scale, 1));
    move_cursor(session, survey->history.complete ? NULL : snapshot_take(&session->timeline.store));
    if (!session->survey_cursor && !survey->history.complete) {
        survey->history.complete = survey->history.truncated = true;
        survey->stage = SURVEY_DONE;
    }
    timeline_restore(&session->timeline, session->survey_present);
    return survey->history.complete;
}

bool session_keeps_only_focus(const Session *session)
{
    KeptWaves kept = session->timeline.kept;
    return kept.only_one && kept.dispatch == session->focus.dispatch &&
           kept.wave == session->focus.wave;
}

void session_keep_only_focus(Session *session)
{
    Goal here = {GOAL_MOMENT, .value = session_run(session)->moment};
    snapshot_release(&session->timeline.store, session->survey_present);
    session->survey_present = NULL;
    if (session->survey)
        move_cursor(session, NULL);
    if (session->survey && !session->survey->history.complete)
        restart(session);
    timeline_keep_only(&session->timeline, session->focus.dispatch, session->focus.wave);
    if (session->moving.phase == PHASE_SEEK) {
        session_aim(session, session->moving.goal);
    } else if (session_run(session)->moment != here.value) {
        session->moving.event = (Event){.stop = session->stop};
        session_aim(session, here);
    }
}

const WaveHistory *session_history(const Session *session)
{
    static const WaveHistory none = {0};
    return session->survey ? &session->survey->history : &none;
}

RunExtent session_extent(const Session *session)
{
    return session->timeline.extent;
}

// Every kind of row begins with its moment.
static uint32_t rows_before(const void *rows, uint32_t count, size_t size, Moment moment)
{
    BISECT(i, count, *(const Moment *)((const char *)rows + i * size) < moment);
    return i;
}

uint32_t history_instructions_before(const WaveHistory *history, Moment moment)
{
    return rows_before(history->instructions.items, history->instructions.count,
                       sizeof(InstructionRow), moment);
}

uint32_t history_lines_before(const WaveHistory *history, Moment moment)
{
    return rows_before(history->lines.items, history->lines.count, sizeof(LineRow), moment);
}

uint32_t history_folded_lines_before(const WaveHistory *history, Moment moment)
{
    return rows_before(history->folded_lines.items, history->folded_lines.count,
                       sizeof(FoldedLineRow), moment);
}

bool session_track(Session *session, const char *expression, Diagnostics *diagnostics)
{
    const Expression *tracked =
        expression ? parse_expression(session->arena, expression, diagnostics) : NULL;
    if (expression && !tracked)
        return false;
    current_survey(session)->tracked = tracked;
    restart(session);
    return true;
}

const float *history_values(const WaveHistory *history, const LineRow *row)
{
    return row->values == NO_INDEX ? NULL : ((const Survey *)history)->numbers.items + row->values;
}
