// The phis of a block take their values all at once, so the copies are put in an order in which
// none overwrites another's source.
#include "frontend/codegen/emitter.h"

typedef struct Copy {
    Operand to, from; // one word each
} Copy;

typedef VEC(Copy) CopyList;

static Operand word_of(Operand operand, uint32_t word)
{
    operand.words = 1;
    operand.value = operand.kind == OPERAND_CONSTANT ? (uint32_t)(operand.value >> (32 * word))
                                                     : operand.value + word;
    return operand;
}

static bool same_register(Operand a, Operand b)
{
    return a.kind == b.kind && a.value == b.value;
}

static CopyList find_copies(const Emitter *emitter, const Block *from, const Block *to)
{
    CopyList copies = {0};
    uint32_t index = to->first && to->first->op == IR_PHI ? cfg_predecessor_index(to, from) : 0;
    EACH_PHI (phi, to) {
        Operand result = value_operand(emitter, phi),
                source = value_operand(emitter, phi->operands[index]);
        for (uint32_t word = 0; word < result.words && !same_register(result, source); word++)
            VEC_PUSH(emitter->function->arena, &copies,
                     (Copy){word_of(result, word), word_of(source, word)});
    }
    return copies;
}

bool edge_has_copies(const Emitter *emitter, const Block *from, const Block *to)
{
    return find_copies(emitter, from, to).count > 0;
}

static void emit_copy(Emitter *emitter, Copy copy, const Operand *lanes)
{
    Inst inst = {.opcode = OP_MOV_B32,
                 .flags = INST_GLUE | (copy.to.kind == OPERAND_SGPR ? INST_SCALAR : 0),
                 .result_count = 1,
                 .source_count = 1,
                 .results = &copy.to,
                 .sources = &copy.from};
    Operand choice[] = {copy.to, copy.from, lanes ? *lanes : copy.to};
    if (lanes && copy.to.kind == OPERAND_VGPR) {
        inst.opcode = OP_SELECT_B32;
        inst.sources = choice;
        inst.source_count = 3;
    }
    emit(emitter, inst);
}

static bool is_read(const CopyList *copies, Operand reg)
{
    VEC_EACH (copy, copies)
        if (same_register(copy->from, reg))
            return true;
    return false;
}

// When every result is still to be read, only cycles are left.
static void break_cycle(Emitter *emitter, CopyList *copies)
{
    Operand source = copies->items[0].from, swap = source;
    bool is_vector = source.kind == OPERAND_VGPR;
    swap.value = is_vector ? emitter->registers->vector.swap : emitter->registers->scalar.swap;
    *(is_vector ? &emitter->swaps_vgprs : &emitter->swaps_sgprs) = true;
    emit_copy(emitter, (Copy){swap, source}, NULL);
    VEC_EACH (copy, copies)
        if (same_register(copy->from, source))
            copy->from = swap;
}

void emit_edge_copies(Emitter *emitter, const Block *from, const Block *to, const Operand *lanes)
{
    CopyList copies = find_copies(emitter, from, to);
    while (copies.count) {
        uint32_t before = copies.count;
        for (uint32_t i = copies.count; i-- > 0;) {
            if (is_read(&copies, copies.items[i].to))
                continue;
            emit_copy(emitter, copies.items[i], lanes);
            copies.items[i] = copies.items[--copies.count];
        }
        if (copies.count == before)
            break_cycle(emitter, &copies);
    }
}
