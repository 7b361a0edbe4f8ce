#include "sim/checks/races/idioms.h"

#include "sim/checks/accesses.h"

enum { PEEK_DISTANCE = 48 };

bool is_volatile(const Inst *inst)
{
    return family_of(inst) == FAMILY_MEMORY && inst->detail.access.is_volatile;
}

// Data is often as volatile as the flag that guards it, but only a flag decides anything.
static bool may_read_flag(const Inst *inst)
{
    return is_volatile(inst) && inst->flags & INST_DECIDES;
}

bool may_acquire(const Inst *inst)
{
    return inst->result_count && (is_atomic(inst) || may_read_flag(inst));
}

bool may_release(const Checks *checks, const Inst *inst)
{
    return may_write(checks, inst) && (is_atomic(inst) || is_volatile(inst));
}

static bool is_idempotent(Opcode operation)
{
    static const Opcode operations[] = {OP_MIN_U32, OP_MAX_U32, OP_MIN_I32, OP_MAX_I32, OP_MIN_U64,
                                        OP_MAX_U64, OP_MIN_I64, OP_MAX_I64, OP_MIN_F32, OP_MAX_F32,
                                        OP_AND_B32, OP_OR_B32,  OP_AND_B64, OP_OR_B64};
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (operation == operations[i])
            return true;
    return false;
}

static bool ends_its_branch(const Checks *checks, const Inst *atomic)
{
    for (const Inst *inst = atomic + 1; inst->opcode != OP_END && !(inst->flags & INST_RESUMES);
         inst++)
        if (is_access(inst) && may_write(checks, inst))
            return false;
    return true;
}

// A stale value costs a compare-and-swap loop one more round, and a test before a minimum one
// needless atomic. But further work must depend on the atomic's own answer, not on the test.
static bool forgives_stale_read(const Checks *checks, const Inst *atomic, const Inst *load)
{
    AtomicKind kind = atomic_kind(checks, atomic);
    if (kind != ATOMIC_COMBINE)
        return kind == ATOMIC_COMPARE_EXCHANGE;
    return load->flags & INST_DECIDES && is_idempotent(atomic_operation(checks, atomic)) &&
           (atomic->flags & INST_DECIDES || ends_its_branch(checks, atomic));
}

bool peeks(const Checks *checks, const Inst *load)
{
    if (is_atomic(load) || may_write(checks, load))
        return false;
    if (is_volatile(load) && load->flags & INST_STEERS_LOOP)
        return true;
    for (const Inst *inst = load + 1; inst < load + PEEK_DISTANCE; inst++) {
        if (inst->opcode == OP_END || inst->opcode == OP_BARRIER || inst->opcode == OP_FENCE)
            return inst->opcode == OP_FENCE && may_read_flag(load);
        if (is_access(inst) && may_write(checks, inst) && may_share_memory(checks, load, inst))
            return is_atomic(inst) && forgives_stale_read(checks, inst, load);
    }
    return false;
}

bool follows_acquire(const Checks *checks, const Inst *store)
{
    bool fenced = false;
    for (uint32_t pc = pc_of(checks, store); pc--;) {
        const Inst *inst = inst_at(checks, pc);
        fenced |= inst->opcode == OP_FENCE;
        if (!is_access(inst) || space_of(inst) != space_of(store))
            continue;
        if (is_atomic(inst) && inst->result_count)
            return true;
        if (fenced && may_write(checks, inst))
            return false;
    }
    return false;
}
