#include "isa/opcode.h"

#include "isa/alu.h"

const OpcodeInfo *opcode_info(Opcode opcode)
{
    static const OpcodeInfo table[OPCODE_COUNT] = {
#define ALU(name, vector, scalar, cost, R, A, B, C, expression, help) \
    {vector, scalar, help, FAMILY_ALU, COST_##cost, ALU_##R, {ALU_##A, ALU_##B, ALU_##C}},
#define OP(name, vector, scalar, family, cost, help) \
    {vector, scalar, help, FAMILY_##family, COST_##cost, ALU_NONE, {ALU_NONE}},
#include "isa/opcodes/alu.def"
#include "isa/opcodes/library.def"
#include "isa/opcodes/machine.def"
#undef ALU
#undef OP
    };
    return &table[opcode];
}

#define ALU(name, vector, scalar, cost, R, A, B, C, ...)                                \
    static uint64_t evaluate_##name(uint64_t a, uint64_t b, uint64_t c)                 \
    {                                                                                   \
        return bits_of_##R(alu_##name(A##_of_bits(a), B##_of_bits(b), C##_of_bits(c))); \
    }
#include "isa/opcodes/alu.def"
#include "isa/opcodes/library.def"
#undef ALU

uint64_t alu_evaluate(Opcode opcode, uint64_t a, uint64_t b, uint64_t c)
{
    static uint64_t (*const table[])(uint64_t, uint64_t, uint64_t) = {
#define ALU(name, ...) evaluate_##name,
#include "isa/opcodes/alu.def"
#include "isa/opcodes/library.def"
#undef ALU
    };
    return table[opcode](a, b, c);
}
