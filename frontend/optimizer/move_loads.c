// A wave waits for a load only where it first reads the result, so a load that starts early is
// waited for less. Each moves up its block with the arithmetic of its address, until it meets the
// load before it, something that it depends on, or a place that has no register to spare.
#include "frontend/optimizer/optimizer.h"

enum { VECTOR_REACH = 96, SCALAR_REACH = 16, LONGEST_WALK = 512, MOST_MOVED = 24 };

typedef struct Move {
    Value *values[MOST_MOVED]; // the load, and then what it needs, from the last to the first
    uint32_t count;
    uint32_t words; // of VGPRs that it holds for longer
    Value *landing; // it goes before this; NULL to stay
    bool leaves_statement;
} Move;

typedef struct Mover {
    Function *function;
    const Registers *registers;
    uint32_t most_vgprs;
} Mover;

static bool is_movable_load(const Value *value)
{
    return !(value->flags & (INST_DEBUG_ONLY | INST_IN_REGISTERS)) &&
           (value->op == OP_IMAGE_SAMPLE || value->op == OP_IMAGE_GATHER ||
            value->op == OP_IMAGE_LOAD || (value->op == OP_LOAD && !has_side_effects(value)));
}

static uint32_t vgprs_of(const Value *value)
{
    uint32_t words = value->home != HOME_VGPR ? 0 : value->width == WIDTH_64 ? 2 : 1;
    for (const Value *part = value->next; value->op != IR_RESULT && part && part->op == IR_RESULT;
         part = part->next)
        words += vgprs_of(part);
    return words;
}

static uint32_t *live_at(const Mover *mover, const Value *value)
{
    return &mover->registers->live_vgprs[mover->registers->value_positions[value->id]];
}

static bool is_needed_by(const Move *move, const Value *value)
{
    for (uint32_t i = 0; i < move->count; i++)
        for (uint32_t j = 0; j < move->values[i]->operand_count; j++)
            if (move->values[i]->operands[j] == value)
                return true;
    return false;
}

static bool take_along(Move *move, Value *value)
{
    bool is_pure = (ir_in_family(value, FAMILY_ALU) && value->width != WIDTH_BOOL) ||
                   value->op == OP_INTERPOLATE || value->op == OP_INPUT;
    if (!is_pure || move->count == MOST_MOVED)
        return false;
    move->values[move->count++] = value;
    move->words += value->uses > 1 ? vgprs_of(value) : 0;
    return true;
}

// Loads of one kind return in order, so they keep theirs.
static bool can_pass(const Mover *mover, const Move *move, const Value *value)
{
    const Value *load = move->values[0];
    if (is_movable_load(value) &&
        memory_class(mover->function, value) == memory_class(mover->function, load) &&
        !vgprs_of(value) == !vgprs_of(load))
        return false;
    return !(classes_changed_by(mover->function, value) >> memory_class(mover->function, load) &
             1) &&
           value->op != OP_BARRIER && value->op != IR_DEMOTE &&
           (!move->words || *live_at(mover, value) + move->words <= mover->most_vgprs);
}

static Move plan_move(const Mover *mover, Value *load)
{
    Move move = {{load}, 1, vgprs_of(load), NULL, false}, best = move;
    uint32_t reach = move.words ? VECTOR_REACH : SCALAR_REACH, walk = LONGEST_WALK;
    int masks = 0; // of a branch that has become selects, which it must pass as a whole
    for (Value *at = load->previous; at && at->op != IR_PHI && reach && walk--; at = at->previous) {
        if (is_needed_by(&move, at)) {
            if (masks || !take_along(&move, at))
                break;
            continue;
        }
        if (at->op == OP_GUARD && at->operands[GUARDED_RESULT]->block &&
            is_needed_by(&move, at->operands[GUARDED_RESULT]))
            break;
        move.leaves_statement |=
            !same_line(at->location, load->location) || at->location.round != load->location.round;
        if (is_debug_only(at) || at->op == IR_RESULT)
            continue;
        masks += (at->op == IR_RESUME) - (at->op == IR_PARK);
        if (masks < 0 || !can_pass(mover, &move, at))
            break;
        reach--;
        move.landing = at;
        best = masks ? best : move;
    }
    return best;
}

// The debugger shows each line's access to memory. It gets a load of its own where the line is.
static void leave_echo(Function *function, Value *load)
{
    Value *echo = NULL;
    for (const Value *part = load; part == load || (part && part->op == IR_RESULT);
         part = part->next) {
        Value *copy = ir_copy_value(function, part);
        copy->flags = INST_DEBUG_ONLY | INST_ECHO;
        echo = echo ? echo : copy;
        if (copy != echo)
            copy->operands[0] = echo;
        ir_insert(load->block, load, copy);
    }
}

static void carry_out(const Mover *mover, const Move *move)
{
    Value *load = move->values[0];
    Block *block = load->block;
    uint32_t live = *live_at(mover, move->landing) + move->words;
    for (Value *at = move->landing; at != load; at = at->next)
        if (!is_debug_only(at) && at->op != IR_RESULT)
            *live_at(mover, at) += move->words;
    if (move->leaves_statement)
        leave_echo(mover->function, load);
    for (uint32_t i = move->count; i-- > 0;) {
        *live_at(mover, move->values[i]) = live;
        for (Value *part = move->values[i], *next = NULL; part; part = next) {
            next = part->next && part->next->op == IR_RESULT ? part->next : NULL;
            ir_remove(part);
            ir_insert(block, move->landing, part);
            part->flags |= move->leaves_statement ? INST_GLUE : 0;
        }
    }
}

void move_loads_ahead(const Registers *registers, uint32_t most_vgprs)
{
    Mover mover = {registers->flow->function, registers, most_vgprs};
    EACH_BLOCK (block, mover.function) {
        for (Value *value = block->first, *next = NULL; value; value = next) {
            next = cfg_after_definition(value);
            Move move = is_movable_load(value) ? plan_move(&mover, value) : (Move){0};
            if (move.landing)
                carry_out(&mover, &move);
        }
    }
}

// The most that allow as many waves as `needed` do, or `enough_waves` if that is fewer.
static uint32_t share_of_file(const FrontendOptions *options, uint32_t needed,
                              uint32_t enough_waves)
{
    const Gpu *gpu = options->gpu;
    uint32_t granule =
        (uint32_t)divide_up(gpu->vgpr_granule, gpu_wave_scale(gpu, options->wave_size));
    uint32_t file = gpu_vgpr_file(gpu, options->wave_size);
    uint32_t waves = MIN(enough_waves, file / (uint32_t)round_up(needed, granule));
    return file / MAX(waves, 1) / granule * granule;
}

uint32_t spare_vgprs(const FrontendOptions *options, uint32_t needed)
{
    return share_of_file(options, needed, options->gpu->waves_per_simd);
}

uint32_t vgprs_for_loads(const Function *function, const FrontendOptions *options, uint32_t needed)
{
    enum { MOST_SPENT = 32, KEPT_FREE = 8 };
    uint32_t waves = options->gpu->waves_per_simd;
    // ACO is content with five to seven waves for each 256 registers of the file.
    if (is_shader(function) && is_amd(options->gpu))
        waves = MIN(waves, (needed >= 29   ? 5
                            : needed >= 25 ? 6
                                           : 7) *
                               MAX(gpu_vgpr_file(options->gpu, options->wave_size) / 256, 1));
    uint32_t most = MIN(share_of_file(options, needed, waves), needed + MOST_SPENT);
    return MIN(most, options->max_vgprs - MIN(options->max_vgprs, KEPT_FREE));
}
