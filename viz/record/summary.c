#include "viz/record/summary.h"

#include "viz/record/pictures.h"

enum { OUTPUT_BUDGET = 32 << 20 };

// Only its bytes and their type are kept.
static FinalOutput final_buffer(Arena *arena, const Buffer *buffer)
{
    FinalOutput output = {.used = buffer->size};
    output.buffer.size = buffer->size;
    output.buffer.bytes = arena_copy(arena, buffer->bytes, buffer->size);
    while (output.used && !buffer->bytes[output.used - 1])
        output.used--;
    return output;
}

static void keep_outputs(RunSummary *summary, const Run *run)
{
    FinalOutput *output = summary->outputs =
        ARENA_ARRAY(summary->arena, FinalOutput, run->data.count + 1);
    size_t room = OUTPUT_BUDGET;
    VEC_EACH (data, &run->data) {
        if (data->is_output && data->image) {
            output->picture =
                picture_of_image(summary->arena, data->image, whole_image(data->image));
        } else if (data->is_output && data->buffer->size <= room) {
            *output = final_buffer(summary->arena, data->buffer);
            room -= data->buffer->size;
        }
        output++;
    }
}

static void keep_starts(RunSummary *summary, const Device *device)
{
    DispatchStart start = {0};
    VEC_PUSH(summary->arena, &summary->starts, start);
    for (const Stats *stats = device->stats.items; stats < device->stats.items + device->done;
         stats++) {
        for (InstKind kind = 0; kind < KIND_COUNT; kind++)
            start.step += stats->total.instructions[kind];
        start.cycle += stats->cycles;
        VEC_PUSH(summary->arena, &summary->starts, start);
    }
}

RunSummary *summary_of_run(const Run *run)
{
    Arena *arena = arena_create();
    RunSummary *summary = ARENA_NEW(arena, RunSummary);
    Stats stats = device_stats(run->device);
    *summary = (RunSummary){arena, {.arena = arena}, .figures = stats_figures(arena, &stats)};
    findings_append(&summary->findings, &(Findings){.list = run->device->findings.list}, NO_INDEX);
    keep_outputs(summary, run);
    keep_starts(summary, run->device);
    return summary;
}

void summary_destroy(const RunSummary *summary)
{
    if (summary)
        arena_destroy(summary->arena);
}
