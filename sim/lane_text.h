// What users call lanes and waves.
#pragma once

#include "base/text.h"
#include "sim/machine.h"

// "0-3, 7"
void text_add_lane_numbers(Text *text, LaneMask lanes);
// "lane 5", "lanes 0-3, 7" or "no lane"
void text_add_lanes(Text *text, LaneMask lanes);
// "wave 3, work-group (1, 0)"; in the pixel stage just "wave 3"
void text_add_wave(Text *text, const Machine *machine, const Wave *wave);
// "work-item 70", "work-item (6, 1)" or "pixel (3, 4)"
void text_add_work_item(Text *text, const Machine *machine, const Wave *wave, uint32_t lane);
