#include "frontend/codegen/emitter.h"
#include "frontend/passes/loop_state.h"

// Only lines of the function that holds the loop count, not those of functions that it calls.
static void note_line(const SourceMap *source, Loop *loop, Location location)
{
    if (!location.line || location.file != loop->location.file ||
        source_function_scope(source, location.scope) !=
            source_function_scope(source, loop->location.scope))
        return;
    if (!loop->location.line || location.line < loop->location.line)
        loop->location = location;
    loop->last_line = MAX(loop->last_line, location.line);
}

static Loop describe_loop(const Emitter *emitter, const IrLoop *from, LoopState state)
{
    const SourceMap *source = &emitter->function->program->source;
    Loop loop = {.parent = from->parent,
                 .location = from->latch->edges[0].location,
                 .divergent = from->divergent,
                 .kept_rolled = from->header->unroll == UNROLL_NEVER,
                 .is_waterfall = from->header->in_waterfall};
    note_line(source, &loop, from->header->dominator->edges[0].location);
    for (const Block *block = from->header; block != from->latch->next; block = block->next) {
        EACH_VALUE (value, block)
            if (value->op != IR_PHI && !(value->flags & INST_GLUE))
                note_line(source, &loop, value->location);
        for (uint32_t i = 0; i < block->edge_count; i++)
            note_line(source, &loop, block->edges[i].location);
    }
    VEC_EACH (each, &state.floats)
        VEC_PUSH(emitter->arena, &loop.floats, value_operand(emitter, *each));
    VEC_EACH (each, &state.comparisons)
        VEC_PUSH(emitter->arena, &loop.comparisons, *each);
    VEC_EACH (each, &state.phis)
        VEC_PUSH(
            emitter->arena, &loop.state,
            (LoopRegister){value_operand(emitter, each->phi), each->bits, each->idle_with_nans});
    return loop;
}

static void describe_loops(const Emitter *emitter, const LoopState *states)
{
    Program *program = emitter->function->program;
    for (uint32_t i = 0; i < emitter->function->loops.count; i++)
        VEC_PUSH(emitter->arena, &program->loops,
                 describe_loop(emitter, &emitter->function->loops.items[i], states[i]));
    for (uint32_t pc = 0; pc < program->code.count; pc++) {
        const Inst *inst = &program->code.items[pc];
        if (opcode_info(inst->opcode)->family == FAMILY_BRANCH && inst->detail.target <= pc) {
            program->loops.items[inst->loop].first = inst->detail.target;
            program->loops.items[inst->loop].last = pc;
        }
    }
}

static RegisterUse register_use(RegisterFile file, uint32_t first, bool swaps, uint32_t needed)
{
    bool spills = file.end_spilled > file.first_spilled;
    uint32_t used = MAX(file.swap - first + (swaps || spills), 1);
    return (RegisterUse){needed && !spills ? needed : used, used,
                         file.end_spilled - file.first_spilled, file.end};
}

void emit_program(Arena *arena, Registers *registers)
{
    Function *function = registers->flow->function;
    Program *program = function->program;
    const LoopState *states = find_loop_state(function);
    find_dependences(arena, function);
    Emitter emitter = {
        .arena = arena, .function = function, .flow = registers->flow, .registers = registers};
    emitter.labels.items = ARENA_ARRAY(function->arena, uint32_t, function->block_count);
    emitter.labels.count = emitter.labels.capacity = function->block_count;
    emitter.resume_labels = ARENA_ARRAY(function->arena, uint32_t, function->value_count);
    VEC_RESERVE(function->arena, &emitter.code, 2 * function->kept_count);
    EACH_BLOCK (block, function) {
        emitter.block = block;
        emitter.labels.items[block->index] = emitter.code.count;
        emit_block_entry(&emitter, block);
        EACH_VALUE (value, block)
            emit_value(&emitter, value);
        emit_block_exit(&emitter, block);
    }
    resolve_labels(&emitter);
    program->code.items = arena_copy(arena, emitter.code.items, emitter.code.count * sizeof(Inst));
    program->code.count = program->code.capacity = emitter.code.count;
    program->vgprs =
        register_use(registers->vector, 0, emitter.swaps_vgprs, registers->needed_vgprs);
    program->sgprs = register_use(registers->scalar, SGPR_FIRST, emitter.swaps_sgprs, 0);
    VEC_EACH (inst, &program->code)
        inst->live_vgprs = MIN(inst->live_vgprs, program->vgprs.count + program->vgprs.spilled);
    describe_loops(&emitter, states);
    map_fragments(&emitter);
}
