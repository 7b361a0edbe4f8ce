#include "sim/timing/footprint.h"

static bool is_one_run(LaneMask lanes)
{
    return ((lanes + (lanes & -lanes)) & lanes) == 0;
}

static uint32_t highest_lane(LaneMask lanes)
{
    return MAX_LANES - 1 - (uint32_t)__builtin_clzll(lanes);
}

static void lines_of_range(const Gpu *gpu, const Access *access, LineSet *set)
{
    uint32_t first = line_of_offset(gpu, access->offsets[lowest_lane(access->lanes)]);
    uint32_t end = access->offsets[highest_lane(access->lanes)] + access->size;
    set->count = line_of_offset(gpu, end - 1) - first + 1;
    for (uint32_t i = 0; i < set->count; i++)
        set->lines[i] = first + i;
}

static bool contains(const uint32_t *lines, uint32_t count, uint32_t line)
{
    while (count--)
        if (lines[count] == line)
            return true;
    return false;
}

static void lines_of_lanes(const Gpu *gpu, const Access *access, LineSet *set)
{
    // Neighbours mostly share a line, and `seen` spares the search for most new ones.
    uint8_t seen[256] = {0};
    uint32_t count = 0, previous = UINT32_MAX, shift = __builtin_ctz(gpu->line_bytes);
    const uint32_t *offsets = access->offsets, extent = access->size - 1;
    EACH_LANE (lane, access->lanes) {
        uint32_t line = offsets[lane] >> shift, last = (offsets[lane] + extent) >> shift;
        if (line == previous && last == previous)
            continue;
        for (previous = last; line <= last; line++) {
            uint8_t *mark = &seen[(line * 0x9E3779B1U) >> 24];
            if (!*mark || !contains(set->lines, count, line))
                set->lines[count++] = line;
            *mark = 1;
        }
    }
    set->count = count;
}

void access_lines(const Gpu *gpu, const Access *access, LineSet *lines)
{
    if (access->lanes && (access->pattern == PATTERN_UNIFORM ||
                          (access->pattern == PATTERN_CONTIGUOUS && is_one_run(access->lanes))))
        lines_of_range(gpu, access, lines);
    else
        lines_of_lanes(gpu, access, lines);
}

// For wide accesses, neighbouring banks work as one with cells of that width.
typedef struct Banks {
    uint32_t cell_shift, count;
} Banks;

typedef struct Crowding {
    uint32_t cells, lanes; // the most of each in one bank
} Crowding;

static Crowding crowding(Banks banks, const uint32_t *offsets, LaneMask lanes)
{
    // Each bank has a list, linked through `next`, of one lane for each of its cells.
    uint8_t cells[MAX_LANES] = {0}, visitors[MAX_LANES] = {0};
    uint8_t head[MAX_LANES] = {0}, next[MAX_LANES];
    Crowding most = {1, 1};
    EACH_LANE (lane, lanes) {
        uint32_t cell = offsets[lane] >> banks.cell_shift, bank = cell & (banks.count - 1);
        uint32_t left = cells[bank];
        for (uint32_t at = head[bank]; left && offsets[at] >> banks.cell_shift != cell; left--)
            at = next[at];
        if (!left) {
            next[lane] = head[bank];
            head[bank] = lane;
            cells[bank]++;
        }
        visitors[bank]++;
        most = (Crowding){MAX(most.cells, cells[bank]), MAX(most.lanes, visitors[bank])};
    }
    return most;
}

BankUse access_banks(const Gpu *gpu, const Access *access)
{
    uint32_t row_bytes = gpu->lds_banks * BANK_BYTES;
    uint32_t cell_bytes = MAX(MIN(access->size & -access->size, MIN(16, row_bytes)), BANK_BYTES);
    Banks banks = {.cell_shift = __builtin_ctz(cell_bytes)};
    banks.count = row_bytes >> banks.cell_shift;
    uint32_t parts = (access->size + cell_bytes - 1) >> banks.cell_shift;
    bool atomic = access->kind == ACCESS_ATOMIC;
    bool orderly = access->pattern != PATTERN_SCATTERED && !atomic;

    BankUse use = {.degree = 1};
    for (LaneMask rest = access->lanes; rest;) {
        LaneMask together = first_lanes(banks.count) << (lowest_lane(rest) & -banks.count);
        Crowding most =
            orderly ? (Crowding){1, 1} : crowding(banks, access->offsets, rest & together);
        use.degree = MAX(use.degree, most.cells);
        use.cycles += parts * (atomic ? most.lanes : most.cells);
        use.ideal_cycles += parts;
        rest &= ~together;
    }
    return use;
}
