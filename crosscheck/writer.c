#include "crosscheck/writer.h"

#include "isa/image.h"
#include "sim/schedule/fast.h"

typedef struct Watch {
    const Data *data;
    size_t first, end; // bytes of a buffer, or addresses in an image
    Machine *machine;
    uint32_t pass;
    Writer writer;
} Watch;

static uint32_t watch_accesses(void *self, const Inst *inst)
{
    (void)self, (void)inst;
    return WATCH_ACCESS;
}

static void note_writer(Watch *watch, const Wave *wave, uint32_t lane, const Inst *inst)
{
    const Launch *launch = watch->machine->launch;
    bool is_pixel = launch->program->interface.stage == STAGE_PIXEL;
    watch->writer = (Writer){.found = true,
                             .pass = watch->pass,
                             .is_pixel = is_pixel,
                             .dimensions = is_pixel ? 2 : launch->grid.dimensions,
                             .wave = wave->id,
                             .lane = lane,
                             .place = source_place(&launch->program->source, inst->location)};
    for (uint32_t i = 0; i < watch->writer.dimensions; i++)
        watch->writer.position[i] = machine_input(watch->machine, wave, lane, INPUT_GLOBAL_ID + i);
}

static void note_store(void *self, Wave *wave, const Access *access)
{
    Watch *watch = self;
    Allocation allocation = machine_allocation(watch->machine, access->allocation);
    if (allocation.buffer != watch->data->buffer || allocation.image != watch->data->image)
        return;
    EACH_LANE (lane, access->lanes)
        if (access->offsets[lane] < watch->end &&
            access->offsets[lane] + access->size > watch->first)
            note_writer(watch, wave, lane, access->inst);
}

static bool draws_to(const Draw *draw, const Image *image)
{
    for (uint32_t i = 0; i < MAX_TARGETS; i++)
        if (draw->targets[i] == image)
            return true;
    return draw->depth == image;
}

static void watch_pass(Watch *watch, const Run *run, size_t element, Diagnostics *diagnostics)
{
    const Launch *launch = &run->launches[watch->pass];
    const Image *image = watch->data->image;
    MachineOptions options = {.gpu = run->workload->gpu, .max_steps = run->workload->max_steps};
    watch->machine = machine_create(launch, &options, diagnostics);
    if (!watch->machine)
        return;
    machine_observe(watch->machine,
                    &(Observer){.self = watch, .interest = watch_accesses, .accessed = note_store});
    run_fast(watch->machine, 1);
    machine_destroy(watch->machine);
    if (image && draws_to(&launch->draw, image))
        watch->writer = (Writer){
            .found = true,
            .pass = watch->pass,
            .is_pixel = true,
            .dimensions = 2,
            .position = {(uint32_t)(element % image->width), (uint32_t)(element / image->width)}};
}

Writer find_writer(const Workload *workload, const char *name, size_t element)
{
    Diagnostics ignored = {.arena = arena_create()};
    Run *run = run_create(workload, &ignored);
    Watch watch = {.data = run ? run_data(run, name, NULL) : NULL};
    if (watch.data) {
        size_t size = watch.data->image ? image_texel_size(watch.data->image)
                                        : watch.data->buffer->element->size;
        watch.first = element * size;
        watch.end = watch.first + size;
        for (; watch.pass < workload->passes.count; watch.pass++)
            watch_pass(&watch, run, element, &ignored);
    }
    run_destroy(run);
    arena_destroy(ignored.arena);
    return watch.writer;
}
