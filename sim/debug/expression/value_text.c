// A WaveValue as text. Unlike add_value, it shows what is unset or out of bounds part by part, and
// names what pointers and handles refer to.
#include <inttypes.h>
#include <string.h>

#include "sim/debug/expression/wave_value.h"
#include "sim/lane_text.h"

enum { MAX_SHOWN_SCALARS = 256 };

typedef struct Printer {
    Text *out;
    const WaveValue *value;
    uint32_t lane;
    Radix radix;
    uint32_t scalars_left;
} Printer;

static void add_part(Printer *printer, const Type *type, uint32_t offset);

// "&input[3]", "&light.color" or "textures[2]"
static void add_reference(Printer *printer, const Type *type, Address target)
{
    const Context *context = &printer->value->context;
    Text *out = printer->out;
    Member whole = allocation_contents(context, target.allocation, out->arena);
    if (!whole.name) {
        text_add(out, target.allocation ? "<invalid>" : "null");
        return;
    }
    text_printf(out, "%s%s", type->kind == TYPE_POINTER ? "&" : "", whole.name);
    uint32_t pointee_size = type->element ? type->element->size : 0;
    while (type->kind == TYPE_POINTER && whole.type && whole.type->kind == TYPE_ARRAY &&
           whole.type->stride && pointee_size <= whole.type->stride) {
        text_printf(out, "[%" PRId64 "]", target.offset / whole.type->stride);
        target.offset %= whole.type->stride;
        whole.type = whole.type->element;
    }
    if (target.offset)
        text_printf(out, " + %" PRId64 " bytes", target.offset);
}

static void add_leaf(Printer *printer, const Type *type, uint32_t offset)
{
    uint32_t words[2] = {0};
    Fault fault =
        value_read(printer->value, printer->lane, offset, MIN(type->size, 8), (uint8_t *)words);
    printer->scalars_left -= printer->scalars_left > 0;
    if (fault)
        text_add(printer->out, fault_name(fault));
    else if (type->kind == TYPE_POINTER)
        add_reference(printer, type, (Address){words[1], (int32_t)words[0]});
    else if (type->kind == TYPE_HANDLE)
        add_reference(printer, type, (Address){words[0], 0});
    else
        add_value(printer->out, type, words, printer->radix);
}

static void add_parts(Printer *printer, const Type *type, uint32_t offset)
{
    const char *brackets = type->kind == TYPE_STRUCT   ? "{}"
                           : type->kind == TYPE_VECTOR ? "()"
                                                       : "[]";
    text_append(printer->out, brackets, 1);
    for (uint32_t i = 0; i < type->count; i++) {
        text_add(printer->out, i ? ", " : "");
        if (printer->scalars_left == 0) {
            text_printf(printer->out, "... %u more", type->count - i);
            break;
        }
        Member part = type_part(type, i);
        if (type->kind == TYPE_STRUCT && *part.name)
            text_printf(printer->out, "%s = ", part.name);
        add_part(printer, part.type, offset + part.offset);
    }
    text_append(printer->out, brackets + 1, 1);
}

static void add_part(Printer *printer, const Type *type, uint32_t offset)
{
    const WaveValue *value = printer->value;
    Address at = {value->at[printer->lane].allocation, value->at[printer->lane].offset + offset};
    if (type_is_scalar(type) || type->kind >= TYPE_POINTER)
        add_leaf(printer, type, offset);
    else
        add_parts(printer, sized_type(&value->context, type, at, printer->out->arena), offset);
}

static bool is_unset_scalar(void *context, const Type *scalar, size_t offset)
{
    const Printer *printer = context;
    uint8_t bytes[8];
    return value_read(printer->value, printer->lane, (uint32_t)offset, scalar->size, bytes) ==
           FAULT_UNSET;
}

void wave_value_add_lane(Text *out, const WaveValue *value, uint32_t lane, Radix radix)
{
    radix = value->is_lane_mask && radix == RADIX_DECIMAL ? RADIX_HEX : radix;
    Printer printer = {out, value, lane, radix, MAX_SHOWN_SCALARS};
    if (!has_lane(value->lanes, lane))
        text_add(out, "<no such lane>");
    else if (value->resource_array != NO_INDEX)
        text_printf(out, "<%u resources>", value->type->count);
    else if (value->faults[lane])
        text_add(out, fault_name(value->faults[lane]));
    else if (value->type->size && each_scalar(value->type, 0, is_unset_scalar, &printer))
        text_add(out, fault_name(FAULT_UNSET));
    else
        add_part(&printer, value->type, 0);
}

LaneRuns wave_value_runs(const WaveValue *value, Radix radix, Arena *arena)
{
    LaneRuns runs = {0};
    EACH_LANE (lane, value->lanes) {
        Text text = {.arena = arena};
        wave_value_add_lane(&text, value, lane, radix);
        if (runs.count == 0 || strcmp(VEC_LAST(&runs).text, text_string(&text)) != 0)
            VEC_PUSH(arena, &runs, (LaneRun){0, text_string(&text)});
        VEC_LAST(&runs).lanes |= lane_bit(lane);
    }
    return runs;
}

bool wave_value_is_uniform(const WaveValue *value)
{
    return wave_value_runs(value, RADIX_DECIMAL, value->context.arena).count == 1;
}

void wave_value_add_folded(Text *out, const WaveValue *value, Radix radix)
{
    LaneRuns runs = wave_value_runs(value, radix, value->context.arena);
    VEC_EACH (run, &runs) {
        if (runs.count > 1) {
            text_add(out, run == runs.items ? "" : " | ");
            text_add_lane_numbers(out, run->lanes);
            text_add(out, ": ");
        }
        text_add(out, run->text);
    }
}
