#include "sim/exec/scalar.h"

#include "isa/alu.h"

ALWAYS_INLINE uint64_t read_scalar(const Wave *wave, uint32_t place, bool wide)
{
    uint64_t bits = *words_at(wave, place);
    if (wide)
        memcpy(&bits, words_at(wave, place), sizeof bits);
    return bits;
}

ALWAYS_INLINE void write_scalar(Wave *wave, uint32_t place, bool wide, uint64_t bits)
{
    if (wide)
        memcpy(words_at(wave, place), &bits, sizeof bits);
    else
        *words_at(wave, place) = (uint32_t)bits;
}

#define SOURCE(T, index) \
    T##_of_bits(read_scalar(wave, at.sources[index], alu_type_is_wide(ALU_##T)))
#define ALU(name, vector, scalar, cost, R, A, B, C, ...)                                 \
    static inline void scalar_##name(const Op *op, Gang gang)                            \
    {                                                                                    \
        const Places at = op->at;                                                        \
        EACH_WAVE(wave, gang)                                                            \
        write_scalar(wave, at.result, alu_type_is_wide(ALU_##R),                         \
                     bits_of_##R(alu_##name(SOURCE(A, 0), SOURCE(B, 1), SOURCE(C, 2)))); \
    }
#include "isa/opcodes/alu.def"
#undef ALU

Kernel scalar_kernel(Opcode opcode)
{
    static const Kernel kernels[] = {
#define ALU(name, vector, scalar, ...) _Generic(scalar, void * : NULL, default : scalar_##name),
#include "isa/opcodes/alu.def"
#undef ALU
    };
    return opcode < COUNT_OF(kernels) ? kernels[opcode] : NULL;
}

#define MASK_KERNEL(name, wide, expression)                               \
    static void name(const Op *op, Gang gang)                             \
    {                                                                     \
        const Places at = op->at;                                         \
        EACH_WAVE(wave, gang)                                             \
        {                                                                 \
            LaneMask a = read_scalar(wave, at.sources[0], wide);          \
            LaneMask b = read_scalar(wave, at.sources[1], wide);          \
            write_scalar(wave, at.result, wide, ((void)b, (expression))); \
        }                                                                 \
    }
#define MASK_KERNELS(name, expression)        \
    MASK_KERNEL(name##_32, false, expression) \
    MASK_KERNEL(name##_64, true, expression)
MASK_KERNELS(copy, a)
MASK_KERNELS(both, (a & b))
MASK_KERNELS(either, a | b)
MASK_KERNELS(differing, a ^ b)
MASK_KERNELS(only_first, a & ~b)
MASK_KERNELS(all_if, (uint32_t)a ? b : 0)

ALWAYS_INLINE void and_save_exec(const Op *op, Gang gang, bool wide)
{
    const Places at = op->at;
    EACH_WAVE(wave, gang)
    {
        LaneMask kept = read_scalar(wave, at.sources[0], wide);
        LaneMask exec = read_scalar(wave, at.exec, wide);
        write_scalar(wave, at.result, wide, exec);
        write_scalar(wave, at.exec, wide, exec & kept);
    }
}

static void and_save_exec_32(const Op *op, Gang gang)
{
    and_save_exec(op, gang, false);
}

static void and_save_exec_64(const Op *op, Gang gang)
{
    and_save_exec(op, gang, true);
}

Kernel mask_kernel(Opcode opcode, uint32_t words)
{
    static const Kernel kernels[OPCODE_COUNT][2] = {
        [OP_MASK_MOV] = {copy_32, copy_64},
        [OP_MASK_NOT] = {differing_32, differing_64},
        [OP_MASK_AND] = {both_32, both_64},
        [OP_MASK_OR] = {either_32, either_64},
        [OP_MASK_XOR] = {differing_32, differing_64},
        [OP_MASK_ANDN2] = {only_first_32, only_first_64},
        [OP_MASK_FROM_SCC] = {all_if_32, all_if_64},
        [OP_AND_SAVEEXEC] = {and_save_exec_32, and_save_exec_64},
    };
    return kernels[opcode][words - 1];
}
