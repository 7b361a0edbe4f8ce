// The whole life of the wave in focus, past and future, as rows of lane states. It is gathered by
// a survey, which runs ahead in slices and always puts the machine back. It goes no further than
// the wave's end.
#pragma once

#include "debugger/lanes.h"

// One instruction, with the lanes as they were when it issued. Seek to `moment` to stand before it,
// and to `moment + 1` to see what it did.
typedef struct InstructionRow {
    Moment moment;
    uint64_t step, cycle;
    uint32_t pc;
    uint32_t pattern; // in WaveHistory.patterns
} InstructionRow;

// One visit to a source line, with the lanes that ran it. It may have no instruction of its own.
// Seek to `begin` to stand before it, and to `end` to see what it did.
typedef struct LineRow {
    Moment begin, end;
    uint32_t pc; // its first; Program.code gives the line
    uint32_t pattern;
    uint32_t values; // see history_values
} LineRow;

// A visit to a line together with the plain calls that it makes: the lines up to the next such row.
typedef struct FoldedLineRow {
    Moment begin;
    uint32_t first_line; // in WaveHistory.lines
} FoldedLineRow;

typedef struct WaveHistory {
    uint32_t dispatch;
    uint64_t wave;
    VEC(InstructionRow) instructions;
    VEC(LineRow) lines;
    VEC(FoldedLineRow) folded_lines;
    const Location *folded_places; // by pc; NULL until there is a line
    VEC(LanePattern) patterns;
    bool complete;  // it will grow no more
    bool truncated; // the wave goes on beyond the last row
} WaveHistory;

// Surveys about `budget` more instructions, or more where putting the machine back is slow; true
// when nothing is left to do. It does nothing, and returns false, during a move. A change of focus
// starts the history afresh.
bool session_survey(Session *session, uint64_t budget);
// Valid until the next survey.
const WaveHistory *session_history(const Session *session);
RunExtent session_extent(const Session *session);

// A client that shows only the wave in focus saves most of a session's time and memory by having it
// keep only that wave's variables. Whenever the focus has changed, the first of these is false, and
// the second must come before any other work. It starts a move that replays the wave if need be,
// and ends where the session stood or was going.
bool session_keeps_only_focus(const Session *session);
void session_keep_only_focus(Session *session);

// How many rows begin before `moment`: the row that ran last is the one before that.
uint32_t history_instructions_before(const WaveHistory *history, Moment moment);
uint32_t history_lines_before(const WaveHistory *history, Moment moment);
uint32_t history_folded_lines_before(const WaveHistory *history, Moment moment);

// Has the history record an expression after each line; NULL for none. It starts afresh.
// False, with a diagnostic, if it is not an expression.
bool session_track(Session *session, const char *expression, Diagnostics *diagnostics);
// One number for each lane, NaN where it has no value; NULL where it cannot be evaluated.
const float *history_values(const WaveHistory *history, const LineRow *row);
