#include "sim/checks/picture.h"

#include "sim/checks/naming.h"

void mark_lanes(LaneRow *row, LaneMask lanes, LaneMark mark)
{
    EACH_LANE (lane, lanes)
        row->marks[lane] = (uint8_t)mark;
}

static void set_legend(const Checks *checks, LanePicture *picture)
{
    bool is_pixel = checks->program->interface.stage == STAGE_PIXEL;
    picture->legend[MARK_ABSENT] = "unused";
    picture->legend[MARK_IDLE] = "inactive";
    picture->legend[MARK_IDLE_HELPER] = "inactive helper";
    picture->legend[MARK_ACTIVE] = is_pixel ? "real pixel" : "active";
    picture->legend[MARK_ACTIVE_HELPER] = "helper";
}

LaneRow *draw_lanes(Checks *checks, Finding *finding, const char *label, const Wave *wave,
                    LaneMask active, LaneMask culprits)
{
    LanePicture *picture = &finding->picture;
    if (!picture->rows.count)
        set_legend(checks, picture);
    VEC_PUSH(checks->arena, &picture->rows, (LaneRow){.label = label});
    LaneRow *row = &VEC_LAST(&picture->rows);
    LaneMask helpers = wave->launched & ~real_lanes(checks, wave);
    mark_lanes(row, wave->launched, MARK_IDLE);
    mark_lanes(row, helpers, MARK_IDLE_HELPER);
    mark_lanes(row, active, MARK_ACTIVE);
    mark_lanes(row, active & helpers, MARK_ACTIVE_HELPER);
    mark_lanes(row, culprits, MARK_CULPRIT);
    mark_lanes(row, culprits & helpers, MARK_CULPRIT_HELPER);
    return row;
}

LaneRow *draw_wave(Checks *checks, Finding *finding, const Wave *wave, const char *culprit_legend)
{
    finding->picture.legend[MARK_CULPRIT] = culprit_legend;
    finding->picture.legend[MARK_CULPRIT_HELPER] = phrase(checks, "helper: %s", culprit_legend);
    return draw_lanes(checks, finding, "", wave, wave_exec(wave), finding->lanes);
}

ValueRow *add_table_row(Checks *checks, Finding *finding, const char *label)
{
    VEC_PUSH(checks->arena, &finding->picture.values, (ValueRow){.label = label});
    return &VEC_LAST(&finding->picture.values);
}

void start_table(Checks *checks, Finding *finding, const Wave *wave, LaneMask columns)
{
    bool is_pixel = checks->program->interface.stage == STAGE_PIXEL;
    finding->picture.columns = columns;
    ValueRow *row = add_table_row(checks, finding, is_pixel ? "pixel" : vocabulary(checks)->item);
    EACH_LANE (lane, columns)
        row->cells[lane] = name_position(checks, wave, (uint32_t)lane);
}

static LaneMask lanes_parked_at(const Checks *checks, const Wave *wave, LaneMask lanes, uint32_t pc)
{
    LaneMask found = 0;
    EACH_LANE (lane, lanes) {
        ParkedLane parked = lane_parked(checks->lanes, wave, (uint32_t)lane);
        if (parked.reason != PARK_NONE && parked.pc == pc)
            found |= lane_bit((uint32_t)lane);
    }
    return found;
}

bool label_departures(Checks *checks, Finding *finding, const Wave *wave, LaneMask lanes,
                      const char *owner)
{
    LaneMask labelled = 0;
    EACH_LANE (lane, checks->lanes ? lanes : 0) {
        ParkedLane parked = lane_parked(checks->lanes, wave, (uint32_t)lane);
        if (parked.reason == PARK_NONE || has_lane(labelled, (uint32_t)lane))
            continue;
        LaneMask together = lanes_parked_at(checks, wave, lanes, parked.pc);
        add_label(checks, finding, inst_at(checks, parked.pc)->location, "%s%s %s",
                  name_lanes(checks, together), owner, park_reason_phrase(parked.reason));
        labelled |= together;
    }
    return labelled;
}
