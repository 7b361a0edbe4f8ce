// Which lane fed which in a wave operation: threads that hang from the present row.
#pragma once

#include "viz/panes/pane.h"

// Draws nothing unless the present row has a wave operation.
void draw_feeds(Ui *ui, const Scene *scene, const LaneColumns *columns, Box row);
