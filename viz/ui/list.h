// A scrolling list of rows of one height, of which only those in sight are drawn.
#pragma once

#include "viz/ui/ui.h"

typedef struct ListView {
    uint32_t first, end;
    Box first_box;
} ListView;

// Narrows the clip to `body`. It brings the rows [current, current + span) into sight when they
// change; NO_INDEX for none.
ListView list_view(Ui *ui, Scroll *scroll, Box body, uint32_t count, float row_height,
                   uint32_t current, uint32_t span);
Box list_row(const ListView *list, double index);
// The highlight of the present line or instruction, which glides to `index`.
void draw_list_cursor(Ui *ui, const ListView *list, double *cursor, uint32_t index, uint32_t span);
