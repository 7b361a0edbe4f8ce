// The listing, at made-up addresses: the protocol has no other way to name an instruction.
#include <inttypes.h>
#include <stdlib.h>

#include "cli/command.h"
#include "cli/dap/adapter.h"
#include "isa/listing.h"

// Clients ask for instructions before the first, and these need addresses too.
enum { FIRST_ADDRESS = 0x100000, INSTRUCTION_SIZE = 4, MOST_INSTRUCTIONS = 1 << 16 };

const char *instruction_address(Arena *arena, int64_t pc)
{
    return arena_printf(arena, "0x%" PRIx64,
                        (uint64_t)MAX(FIRST_ADDRESS + pc * INSTRUCTION_SIZE, 0));
}

bool parse_instruction_address(const char *address, int64_t offset, int64_t *pc)
{
    char *end = NULL;
    unsigned long long number = address ? strtoull(address, &end, 0) : 0;
    if (!address || end == address || *end || number > UINT32_MAX)
        return false;
    *pc = ((int64_t)number + offset - FIRST_ADDRESS) / INSTRUCTION_SIZE;
    return true;
}

static bool exists(const Program *program, int64_t pc)
{
    return pc >= 0 && pc < program->code.count;
}

// The nearest that the listing shows, in a direction of 1 or -1.
static int64_t shown_from(const Program *program, int64_t pc, int direction)
{
    while (exists(program, pc) && program->code.items[pc].flags & INST_DEBUG_ONLY)
        pc += direction;
    return pc;
}

static json_t *instruction_object(Adapter *adapter, const Program *program, int64_t pc)
{
    Arena *arena = request_arena(adapter);
    const char *address = instruction_address(arena, pc);
    if (!exists(program, pc))
        return json_pack("{s:s, s:s, s:s}", "address", address, "instruction", "",
                         "presentationHint", "invalid");
    const char *comment = inst_comment(arena, program, (uint32_t)pc);
    const char *text =
        arena_printf(arena, "L%-4d %s%s%s", (int)pc, inst_text(arena, program, (uint32_t)pc),
                     comment ? "  ; " : "", comment ? comment : "");
    json_t *object =
        json_pack("{s:s, s:o}", "address", address, "instruction", report_string(text));
    if (program->code.items[pc].location.line)
        adapter_locate(adapter, object, "location",
                       source_place(&program->source, program->code.items[pc].location));
    return object;
}

static bool disassemble(Adapter *adapter, json_t *arguments, json_t *body)
{
    const Program *program = session_program(adapter->session);
    json_int_t shift = integer_at(arguments, "instructionOffset"),
               count = integer_at(arguments, "instructionCount");
    int64_t pc = 0;
    if (!parse_instruction_address(string_at(arguments, "memoryReference"),
                                   integer_at(arguments, "offset"), &pc))
        return fail(adapter->diagnostics, NOWHERE,
                    "`memoryReference` is not an instruction's address");
    if (llabs(shift) > MOST_INSTRUCTIONS || count > MOST_INSTRUCTIONS)
        return fail(adapter->diagnostics, NOWHERE, "ask for at most %d instructions",
                    MOST_INSTRUCTIONS);
    pc = shown_from(program, pc, 1);
    for (int direction = shift < 0 ? -1 : 1; shift != 0; shift -= direction)
        pc = shown_from(program, pc + direction, direction);
    json_t *list = json_array();
    for (; count > 0; count--, pc = shown_from(program, pc + 1, 1))
        json_array_append_new(list, instruction_object(adapter, program, pc));
    return json_object_set_new(body, "instructions", list) == 0;
}

const Request disassembly_requests[] = {{"disassemble", disassemble, NEEDS_STOP}, {0}};
