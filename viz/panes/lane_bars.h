// The bars above and below the lanes pane.
#pragma once

#include "viz/panes/pane.h"

enum { LEGEND_HEIGHT = 22 };

// `range` is that of the values that colour the lanes.
void draw_lane_tools(Ui *ui, const Scene *scene, Range range, Box tools);
// The states that this wave is ever in, on as many lines as they need, cut off the end of `*body`.
void draw_lane_legend(Ui *ui, const Scene *scene, Box *body);
