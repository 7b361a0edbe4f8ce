// Draws a finding's lanes.
#pragma once

#include "sim/checks/checker.h"

// Marks each lane of the wave as absent, idle, `active` or `culprit`, helpers apart.
LaneRow *draw_lanes(Checks *checks, Finding *finding, const char *label, const Wave *wave,
                    LaneMask active, LaneMask culprits);
void mark_lanes(LaneRow *row, LaneMask lanes, LaneMark mark);
// The usual picture: one row for the wave as it stands, with the finding's lanes as the culprits.
LaneRow *draw_wave(Checks *checks, Finding *finding, const Wave *wave, const char *culprit_legend);

// Starts the table with the work-item or pixel of each of these lanes.
void start_table(Checks *checks, Finding *finding, const Wave *wave, LaneMask columns);
// The row lasts until the next is added.
ValueRow *add_table_row(Checks *checks, Finding *finding, const char *label);
// Labels the places where these inactive lanes of the wave went. False if that is not known.
bool label_departures(Checks *checks, Finding *finding, const Wave *wave, LaneMask lanes,
                      const char *owner);
