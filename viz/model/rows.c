#include "viz/model/rows.h"

enum { LONGEST_CALL = 64 };

static uint32_t rows_before(const Rows *rows, Moment moment)
{
    return rows->grain == GRAIN_LINE ? history_lines_before(rows->history, moment)
                                     : history_instructions_before(rows->history, moment);
}

Rows rows_of(const Session *session, Grain grain)
{
    static const WaveHistory none = {0};
    const WaveHistory *history = session_history(session);
    Focus focus = session_focus(session);
    if (history->pass != focus.pass || history->wave != focus.wave)
        history = &none;
    Rows rows = {history, grain, .complete = history->complete};
    // While the history grows, its last line may be unfinished.
    if (history->complete && history->instructions.count)
        rows.limit = VEC_LAST(&history->instructions).moment;
    else if (history->lines.count)
        rows.limit = VEC_LAST(&history->lines).begin;
    rows.count = rows_before(&rows, rows.limit);
    return rows;
}

static Row line_row(const Rows *rows, uint32_t index)
{
    const LineRow *line = &rows->history->lines.items[index];
    return (Row){line->begin, MIN(line->end, rows->limit), line->pc,
                 &rows->history->patterns.items[line->pattern]};
}

// It takes in the markers that follow, so that variables show what the instruction did.
static Row instruction_row(const Rows *rows, uint32_t index)
{
    const WaveHistory *history = rows->history;
    const InstructionRow *now = &history->instructions.items[index];
    uint32_t lines = history_lines_before(history, now->moment + 1);
    Row line = lines ? line_row(rows, lines - 1) : (Row){0};
    Moment next = index + 1 < history->instructions.count ? now[1].moment : rows->limit;
    return (Row){now->moment, MAX(MIN(next, line.stop), now->moment + 1), now->pc,
                 &history->patterns.items[now->pattern]};
}

Row rows_at(const Rows *rows, uint32_t index)
{
    return rows->grain == GRAIN_LINE ? line_row(rows, index) : instruction_row(rows, index);
}

uint32_t rows_begun(const Rows *rows, Moment moment)
{
    return rows_before(rows, MIN(moment, rows->limit));
}

uint32_t rows_stopped(const Rows *rows, Moment moment)
{
    uint32_t begun = rows_begun(rows, moment);
    return begun && rows_at(rows, begun - 1).stop > moment ? begun - 1 : begun;
}

bool row_begins_round(const Rows *rows, uint32_t index)
{
    return index > 0 && rows_at(rows, index).pc <= rows_at(rows, index - 1).pc;
}

const float *rows_values(const Rows *rows, uint32_t index)
{
    const WaveHistory *history = rows->history;
    uint32_t end = rows->grain == GRAIN_LINE
                       ? index + 1
                       : history_lines_before(history, rows_at(rows, index).begin + 1);
    const float *values = NULL;
    for (uint32_t back = 1; !values && back <= MIN(end, LONGEST_CALL); back++)
        values = history_values(history, &history->lines.items[end - back]);
    return values;
}
