#include "cli/report/native.h"

#include <stddef.h>

#include "cli/command.h"
#include "cli/report/listing.h"

static const struct {
    const char *key, *label;
    size_t offset;
} COUNTS[] = {
    {"vgprs", "VGPRs", offsetof(NativeCode, vgprs)},
    {"sgprs", "SGPRs", offsetof(NativeCode, sgprs)},
    {"instructions", "instructions", offsetof(NativeCode, instructions)},
    {"scalar_loads", "scalar loads", offsetof(NativeCode, scalar_loads)},
    {"vector_loads", "vector loads", offsetof(NativeCode, vector_loads)},
    {"scratch_bytes", "scratch bytes", offsetof(NativeCode, scratch_bytes)},
    {"allocated_vgprs", "VGPRs allocated", offsetof(NativeCode, allocated_vgprs)},
    {"waves_per_simd", "waves per SIMD", offsetof(NativeCode, waves_per_simd)},
};

static uint32_t count_of(const NativeCode *code, size_t index)
{
    return *(const uint32_t *)((const char *)code + COUNTS[index].offset);
}

static NativeCode our_counts(const Stats *stats)
{
    const Program *program = stats->program;
    NativeCode ours = {.vgprs = program->vgprs.count,
                       .sgprs = program->sgprs.count,
                       .allocated_vgprs = stats->occupancy.vgprs,
                       .scratch_bytes = 4 * program->vgprs.spilled,
                       .waves_per_simd = stats->occupancy.waves_per_simd};
    VEC_EACH (inst, &program->code) {
        InstKind kind = inst->flags & INST_DEBUG_ONLY ? KIND_FREE : inst_kind(inst);
        ours.instructions += kind != KIND_FREE;
        ours.scalar_loads += kind == KIND_SCALAR_LOAD;
        ours.vector_loads += kind == KIND_VECTOR_LOAD;
    }
    VEC_EACH (resource, &program->interface.resources)
        ours.scratch_bytes +=
            resource->kind == RESOURCE_SCRATCH && !resource->in_registers ? resource->size : 0;
    return ours;
}

static void add_rows(Table *table, const char *prefix, const NativeCode *const *codes,
                     uint32_t count)
{
    for (size_t row = 0; row < COUNT_OF(COUNTS); row++) {
        table_row(table, WORDS(arena_printf(table->arena, "%s%s", prefix, COUNTS[row].label)));
        for (uint32_t i = 0; i < count; i++)
            table_add(table, arena_printf(table->arena, "%u", count_of(codes[i], row)));
    }
}

void add_native_rows(Table *table, const NativeCode *const *codes, uint32_t count)
{
    table_row(table, WORDS("native code (static counts)"));
    for (uint32_t i = 0; i < count; i++)
        table_add(table, codes[i]->compiler);
    add_rows(table, "  ", codes, count);
}

static void write_lines(Page page, const SourceMap *source, const NativeCode *code)
{
    Location shown = {0};
    VEC_EACH (line, &code->lines) {
        if (!line->is_label && line->location.line && !same_line(line->location, shown))
            report_source_line(page, source, shown = line->location);
        if (line->is_label)
            page_printf(page, INK_YELLOW, "       %s", line->text);
        else
            page_printf(page, *line->text == 's' ? INK_GREEN : INK_CYAN, "            %s",
                        line->text);
        page_end_line(page);
    }
}

void report_native(Page page, const Stats *stats, const NativeCode *code)
{
    page_end_line(page);
    page_line(page, INK_MAGENTA, "Native code: %s, for %s in waves of %u", code->compiler,
              code->chip, code->wave_size);
    write_lines(page, &stats->program->source, code);
    page_end_line(page);
    Table table = table_with(page.out->arena, WORDS("<static counts", "wavestep", code->compiler));
    NativeCode ours = our_counts(stats);
    add_rows(&table, "", (const NativeCode *[]){&ours, code}, 2);
    table_write(&table, page.out);
}

static json_t *with_counts(json_t *object, const NativeCode *code)
{
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++)
        json_object_set_new(object, COUNTS[i].key, json_integer(count_of(code, i)));
    return object;
}

void report_native_json(json_t *report, const NativeCode *code)
{
    json_t *listing = json_array();
    VEC_EACH (line, &code->lines)
        json_array_append_new(listing, json_pack("{so sI}", "text", report_string(line->text),
                                                 "line", (json_int_t)line->location.line));
    json_t *native = with_counts(json_pack("{so ss sI}", "compiler", report_string(code->compiler),
                                           "chip", code->chip, "wave", (json_int_t)code->wave_size),
                                 code);
    json_object_set_new(native, "listing", listing);
    json_object_set_new(report, "native", native);
}

void report_static_json(json_t *report, const Stats *stats)
{
    NativeCode ours = our_counts(stats);
    json_object_set_new(report, "static", with_counts(json_object(), &ours));
}
