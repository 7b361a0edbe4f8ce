// Works out once what each instruction costs and which registers it waits for.
#include "sim/exec/code.h"
#include "sim/timing/state.h"

static uint32_t score_of(const Program *program, const Operand *operand)
{
    uint32_t file = operand->kind == OPERAND_VGPR ? program->sgprs.storage : 0;
    return SCORE_REGISTERS + file + (uint32_t)operand->value;
}

static void decode_sources(Timing *timing, const Inst *inst, TimedInst *timed, InstExtras *extras)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < inst->source_count; i++) {
        const Operand *source = &inst->sources[i];
        if (source->kind == OPERAND_CONSTANT || inst_is_free_mask_code(inst))
            continue;
        uint32_t score = score_of(timing->machine->program, source);
        if (count < INLINE_SOURCES)
            timed->sources[count++] = score;
        else
            VEC_PUSH(timing->machine->arena, &extras->sources, score);
    }
    timed->extras |= extras->sources.count ? EXTRA_SOURCES : 0;
}

static void decode_results(Timing *timing, const Inst *inst, TimedInst *timed, InstExtras *extras)
{
    timed->result = SCORE_UNUSED;
    for (uint32_t i = 0; i < inst->result_count; i++) {
        const Operand *result = &inst->results[i];
        if (result->kind == OPERAND_CONSTANT)
            continue;
        if (result->kind == OPERAND_SGPR &&
            (result->value == SGPR_EXEC || result->value == SGPR_LIVE))
            timed->extras |= EXTRA_MASKS;
        // A mask is only ever read whole, so its first word stands for it.
        for (uint32_t word = 0; word < (result->is_mask ? 1U : MAX(result->words, 1U)); word++) {
            uint32_t score = score_of(timing->machine->program, result) + word;
            if (timed->result == SCORE_UNUSED)
                timed->result = score;
            else
                VEC_PUSH(timing->machine->arena, &extras->results, score);
        }
    }
    timed->extras |= extras->results.count ? EXTRA_RESULTS : 0;
}

static Stall stall_for_result(InstKind kind, Cost cost)
{
    if (cost == COST_BRANCH)
        return STALL_BRANCH;
    if (cost == COST_DESCRIPTOR)
        return STALL_SCALAR_MEMORY;
    if (cost == COST_SHUFFLE)
        return STALL_LDS;
    return kind == KIND_VECTOR_LOAD ? STALL_VECTOR_MEMORY : STALL_ALU;
}

static void decode_cost(const Timing *timing, const Inst *inst, InstPlan plan, TimedInst *timed)
{
    Cost cost = inst_cost(inst);
    InstKind kind = inst_kind(inst);
    InstCycles cycles = plan.is_unrolled_away || plan.is_predicated
                            ? (InstCycles){0}
                            : inst_cycles(timing->gpu, timing->machine->program, inst);
    timed->unit = kind_is_scalar(kind) && timing->gpu->scalar_unit ? UNIT_SCALAR : UNIT_VECTOR;
    timed->hold = cycles.issue;
    timed->pipe = cycles.pipe;
    timed->pipe_cycles = cycles.pipe_cycles;
    timed->delay = stamp_of(cycles.latency, stall_for_result(kind, cost));
    if (cost == COST_MEMORY)
        timed->extras |= EXTRA_ACCESS;
    if (inst->opcode == OP_FENCE)
        timed->extras |= EXTRA_FENCE;
    if (inst->opcode == OP_BARRIER)
        timed->extras |= EXTRA_FENCE | EXTRA_BARRIER;
}

// The instructions after it must be decoded already.
static void decode_predicated(Timing *timing, uint32_t branch)
{
    const Inst *code = timing->machine->program->code.items;
    InstExtras *extras = &timing->extras[branch];
    timing->insts[branch].extras |= EXTRA_PREDICATED;
    for (uint32_t pc = branch + 1; pc < code[branch].detail.target; pc++) {
        extras->arm_cycles += timing->insts[pc].hold;
        extras->arm_lds_accesses += timing->insts[pc].hold && inst_kind(&code[pc]) == KIND_LDS;
    }
}

void decode_for_timing(Timing *timing)
{
    const Program *program = timing->machine->program;
    Arena *arena = timing->machine->arena;
    const InstPlan *plans = plan_like_a_driver(timing->machine->fixed, timing->gpu, program);
    timing->insts = ARENA_ARRAY(arena, TimedInst, program->code.count + 1);
    timing->extras = ARENA_ARRAY(arena, InstExtras, program->code.count);
    timing->scoreboard_size = SCORE_REGISTERS + program->sgprs.storage + program->vgprs.storage;
    for (uint32_t pc = program->code.count, follower = pc; pc--;) {
        const Inst *inst = &program->code.items[pc];
        if (inst->flags & INST_DEBUG_ONLY)
            continue;
        TimedInst *timed = &timing->insts[pc];
        timed->pc = pc;
        timed->follower = &timing->insts[follower];
        timed->extras = timing->options.listener ? EXTRA_LISTENER : 0;
        follower = pc;
        decode_sources(timing, inst, timed, &timing->extras[pc]);
        decode_results(timing, inst, timed, &timing->extras[pc]);
        decode_cost(timing, inst, plans[pc], timed);
        timing->extras[pc].plan = plans[pc].access;
        if (plans[pc].is_predicated)
            decode_predicated(timing, pc);
        Family family = opcode_info(inst->opcode)->family;
        bool is_plain = (family == FAMILY_ALU || family == FAMILY_MASK) && !timed->extras &&
                        !timing->machine->options.debugging;
        timed->watchers = is_plain ? 0 : NOT_PLAIN;
    }
}

void note_watchers(Timing *timing)
{
    const Segment *steps = timing->machine->code->steps;
    for (uint32_t pc = 0; pc < timing->machine->program->code.count; pc++)
        timing->insts[pc].watchers |= steps[pc].watch_before | steps[pc].watch_after;
}

void timing_scalarize(Timing *timing, const InstList *loads)
{
    VEC_EACH (load, loads) {
        uint32_t pc = (uint32_t)(*load - timing->machine->program->code.items);
        timing->extras[pc].plan.is_scalar_if_uniform = true;
        timing->insts[pc].unit = UNIT_SCALAR;
        timing->insts[pc].hold = timing->gpu->scalar.issue;
    }
}
