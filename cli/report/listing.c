#include "cli/report/listing.h"

#include <string.h>

#include "base/file.h"
#include "cli/command.h"
#include "isa/listing.h"

enum { COMMENT_COLUMN = 46 };

static bool is_listed(const Inst *inst)
{
    return !(inst->flags & INST_DEBUG_ONLY) && !inst_is_free_mask_code(inst);
}

static bool *find_labels(Arena *arena, const Program *program)
{
    bool *labelled = ARENA_ARRAY(arena, bool, program->code.count);
    VEC_EACH (inst, &program->code) {
        if (opcode_info(inst->opcode)->family == FAMILY_BRANCH)
            labelled[inst->detail.target] = true;
        if (inst->park.reason && is_listed(inst))
            labelled[inst->park.resume] = true;
    }
    return labelled;
}

void report_source_line(Page page, const SourceMap *source, Location location)
{
    const char *line = source_line(page.out->arena, source, location.file, location.line);
    page_printf(page, INK_FAINT, "%4u | ", location.line);
    page_write(page, INK_BOLD, line ? line : "");
    if (location.file)
        page_printf(page, INK_FAINT, "  (%s)", path_name(source_place(source, location).file));
    page_end_line(page);
}

static void write_instruction(Page page, const Program *program, uint32_t pc)
{
    const char *text = inst_text(page.out->arena, program, pc);
    const char *comment = inst_comment(page.out->arena, program, pc);
    Ink ink = program->code.items[pc].flags & INST_SCALAR ? INK_GREEN : INK_CYAN;
    page_printf(page, ink, "            %s", text);
    if (comment)
        page_printf(page, INK_FAINT, "%*s ; %s", MAX(COMMENT_COLUMN - (int)strlen(text), 0), "",
                    comment);
    page_end_line(page);
}

static void write_code(Page page, const Program *program)
{
    const bool *labelled = find_labels(page.out->arena, program);
    Location shown = {0};
    for (uint32_t pc = 0; pc < program->code.count; pc++) {
        const Inst *inst = &program->code.items[pc];
        if (labelled[pc])
            page_line(page, INK_YELLOW, "       L%u:", pc);
        if (!is_listed(inst))
            continue;
        if (inst->location.line && !(inst->flags & INST_GLUE) && !same_line(inst->location, shown))
            report_source_line(page, &program->source, shown = inst->location);
        write_instruction(page, program, pc);
    }
}

// Each call of a function has its own variables; those that say the same are shown once.
static bool repeats_earlier(const SourceMap *source, const Variable *variable)
{
    for (const Variable *earlier = variable; earlier-- != source->variables.items;)
        if (!strcmp(earlier->why, variable->why))
            return true;
    return false;
}

static bool is_in_scratch(const Program *program, const Variable *variable)
{
    return variable->resource != NO_INDEX &&
           program->interface.resources.items[variable->resource].kind == RESOURCE_SCRATCH;
}

static void write_variables(Page page, const Program *program, Residence residence, Ink ink,
                            const char *title)
{
    VEC_EACH (variable, &program->source.variables) {
        if (variable->residence != residence ||
            (residence == RESIDES_IN_MEMORY && !is_in_scratch(program, variable)) ||
            repeats_earlier(&program->source, variable))
            continue;
        if (title) {
            page_end_line(page);
            page_write(page, ink, title);
            page_end_line(page);
            title = NULL;
        }
        page_line(page, INK_PLAIN, "  %s", variable->why);
    }
}

static void write_summary(Page page, const Stats *stats)
{
    const Program *program = stats->program;
    page_printf(page, INK_BOLD, "%s: %u VGPR%s, %u SGPR%s", program->interface.entry,
                program->vgprs.count, program->vgprs.count == 1 ? "" : "s", program->sgprs.count,
                program->sgprs.count == 1 ? "" : "s");
    if (program->early_load_vgprs)
        page_printf(page, INK_YELLOW, " (and %u VGPRs for loads that start early)",
                    program->early_load_vgprs);
    if (program->vgprs.spilled || program->sgprs.spilled)
        page_printf(page, INK_YELLOW, " (and %u VGPRs, %u SGPRs spilled)", program->vgprs.spilled,
                    program->sgprs.spilled);
    page_line(page, INK_PLAIN, "; %u waves of %u per SIMD on %s, limited by %s",
              stats->occupancy.waves_per_simd, program->wave_size, stats->gpu->name,
              limiter_name(stats->occupancy.limiter));
}

void report_listing(Page page, const Stats *stats)
{
    write_code(page, stats->program);
    write_variables(page, stats->program, RESIDES_IN_VGPR, INK_CYAN,
                    "Vector: a value for each lane, in VGPRs");
    write_variables(page, stats->program, RESIDES_IN_SGPR, INK_GREEN,
                    "Scalar: one value for the wave, in SGPRs");
    write_variables(page, stats->program, RESIDES_IN_MEMORY, INK_YELLOW, "Not in registers");
    page_end_line(page);
    write_summary(page, stats);
}

void report_listing_json(json_t *report, Arena *arena, const Program *program)
{
    static const char *const residences[] = {"none", "sgpr", "vgpr", "memory"};
    json_t *instructions = json_array(), *variables = json_array();
    for (uint32_t pc = 0; pc < program->code.count; pc++) {
        const Inst *inst = &program->code.items[pc];
        Place place = source_place(&program->source, inst->location);
        if (is_listed(inst))
            json_array_append_new(
                instructions, json_pack("{sI so so sI sb}", "pc", (json_int_t)pc, "text",
                                        report_string(inst_text(arena, program, pc)), "file",
                                        report_string(place.file), "line", (json_int_t)place.line,
                                        "scalar", inst->flags & INST_SCALAR));
    }
    VEC_EACH (variable, &program->source.variables)
        json_array_append_new(variables,
                              json_pack("{so sI ss so}", "name", report_string(variable->name),
                                        "line", (json_int_t)variable->declared.line, "in",
                                        residences[variable->residence], "why",
                                        report_string(variable->why)));
    json_object_set_new(report, "instructions", instructions);
    json_object_set_new(report, "variables", variables);
}

void report_opcodes(Text *out)
{
    static const char *const costs[COST_COUNT] = {
        "free",   "plain",  "pair",    "multiply", "transcendental",
        "double", "divide", "library", "shuffle",  "reduce",
        "branch", "memory", "spill",   "reload",   "descriptor"};
    text_add(out, "| Vector | Scalar | Cost | Meaning |\n|---|---|---|---|\n");
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        const OpcodeInfo *info = opcode_info(opcode);
        const char *names[] = {info->mnemonic, info->scalar_mnemonic};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            text_add(out, names[i] ? arena_printf(out->arena, "| `%s%s` ", names[i],
                                                  info->family == FAMILY_MASK ? "32/64" : "")
                                   : "| ");
        text_printf(out, "| %s | %s |\n", costs[info->cost], info->help);
    }
}
