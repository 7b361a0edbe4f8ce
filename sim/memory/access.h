// Loads, stores and atomics. A vector kernel takes the usual case, where all lanes stay inside one
// allocation. Anything else comes here, and is done lane by lane in 64-bit arithmetic.
#pragma once

#include "sim/exec/code.h"

enum { MOST_DATA_WORDS = 8 };

// A kernel works out offsets in 32 bits. That is exact while index * stride and the constant offset
// stay within these bounds, and the result is below the third.
enum { MOST_SCALED_INDEX = 1 << 30, MOST_CONSTANT_OFFSET = 1 << 20, MOST_OFFSET = 0x3FE00000 };

// A memory instruction, decoded. Its operands are places, as in an Op.
struct Transfer {
    Machine *machine;
    const Inst *inst;
    AccessKind kind;
    bool scalar;     // one lane acts for the wave, and `data` are SGPRs
    bool stepped;    // observers may be watching
    bool index_is_row, base_is_row, allocation_is_row;
    uint32_t allocation, index, base;
    uint32_t stride, offset;
    uint32_t index_bias, index_range; // index + bias <= range, unsigned, keeps the product small
    uint32_t component_size, component_count, size;
    uint32_t word_count;
    uint32_t data[MOST_DATA_WORDS]; // the row of each word that is loaded or stored
    uint32_t expected, old_value;   // atomics: the low rows, or 0 where there is none
};

// Helpers take no effect on memory that others can see.
static inline LaneMask acting_lanes(const Transfer *transfer, const Wave *wave, Space space)
{
    bool gated = transfer->kind != ACCESS_LOAD && space != SPACE_SCRATCH;
    return gated ? wave_exec(wave) & wave_live(wave) : wave_exec(wave);
}

static inline bool is_watched(const Machine *machine, const Inst *inst)
{
    return !machine->parallel &&
           (step_of(machine, inst)->watch_access || machine->code->steers_loops);
}

// The whole instruction, whatever its addresses.
void transfer_anything(const Transfer *transfer, Wave *wave);
// For an access that is in bounds: moves its data, with the observers looking on.
typedef void (*Mover)(const Transfer *transfer, Wave *wave, const Access *access);
void perform_access(const Transfer *transfer, Wave *wave, const Access *access, Mover move);
void move_lanes(const Transfer *transfer, Wave *wave, const Access *access);
void run_atomics(const Transfer *transfer, Wave *wave, const Access *access);
void fence_memory(Machine *machine, Wave *wave, const Inst *inst);

// Those of `lanes` that see the same value in the operand as the first of them.
LaneMask lanes_like(const Wave *wave, const Operand *operand, LaneMask lanes);
void report_access(Machine *machine, Wave *wave, const Access *access);
void report_accessed(Machine *machine, Wave *wave, const Access *access);
void report_bad_access(Machine *machine, Wave *wave, const BadAccess *access);

static inline Access whole_access(const Transfer *transfer, uint32_t number, Space space,
                                  LaneMask lanes, const uint32_t *offsets)
{
    return (Access){.inst = transfer->inst,
                    .kind = transfer->kind,
                    .space = space,
                    .allocation = number,
                    .size = transfer->size,
                    .component_count = transfer->component_count,
                    .lanes = lanes,
                    .offsets = offsets};
}
