#include "launch/sweep/search.h"

#include <string.h>

#include "base/random.h"
#include "launch/file/plan.h"
#include "launch/sweep/exploration.h"
#include "launch/template.h"
#include "model/value.h"

// A changed count may make a loop huge, and a hang is proven in far fewer steps than this.
#define TRIAL_MAX_STEPS "200000"

#define PICK(random, list) ((list)[random_below(random, COUNT_OF(list))])

typedef struct Searcher {
    Sweep *sweep;
    Arena *arena;
    Workload *workload; // with the base settings
    Exploration exploration;
    Random random;
    VEC(Settings) inputs; // each showed something new
} Searcher;

// A plain loop that a senseless constant keeps going says nothing about the shader.
static bool hangs_in_wave_loop(const Searcher *searcher, const Run *run)
{
    const Finding *hang = findings_find(&run->device->findings, FINDING_HANG);
    if (!hang)
        return false;
    VEC_EACH (loop, &searcher->exploration.loops) {
        const Program *program = run->workload->dispatches.items[loop->dispatch].program;
        if (loop->dispatch == hang->dispatch &&
            same_line(program->loops.items[loop->index].location, hang->location))
            return true;
    }
    return hang->cause == HANG_HELPER_LANES;
}

static bool hangs_with(Searcher *searcher, const Settings *input)
{
    Arena *scratch = arena_create();
    Diagnostics unheard = {.arena = scratch};
    Settings settings = settings_with(scratch, input, "max-steps", TRIAL_MAX_STEPS);
    Run *run = run_adopt(workload_vary(searcher->workload, &settings, &unheard), &unheard);
    if (run)
        exploration_watch(&searcher->exploration, run);
    bool ran = run && searcher->sweep->simulate(searcher->sweep->context, run, &unheard);
    bool hangs = ran && hangs_in_wave_loop(searcher, run);
    searcher->sweep->search.runs += ran;
    run_destroy(run);
    arena_destroy(scratch);
    return hangs;
}

static double other_float(Searcher *searcher, const Constant *constant)
{
    static const double usual[] = {0.001, 0.01, 0.1, 0.25, 0.5,  0.75, 1,  2,
                                   4,     8,    16,  64,   1000, -1,   -16};
    static const double factors[] = {1.0 / 64, 0.125, 0.5, 0.9, 1.1, 2, 8, 64, -1};
    Random *random = &searcher->random;
    const Exploration *exploration = &searcher->exploration;
    uint32_t way = random_below(random, 4);
    if (way == 0) // near another one, as a far plane is near its near plane
        constant =
            &exploration->constants.items[random_below(random, exploration->constants.count)];
    return way < 2 && constant->value != 0 ? constant->value * PICK(random, factors)
                                           : PICK(random, usual);
}

static const char *other_value(Searcher *searcher, const Constant *constant)
{
    static const uint64_t usual[] = {0, 1, 2, 3, 4, 7, 8, 16, 31, 32, 64, 255, UINT64_MAX};
    Random *random = &searcher->random;
    uint64_t bits = 0;
    char text[SCALAR_TEXT_SIZE];
    if (constant->type->kind == TYPE_FLOAT)
        return arena_printf(searcher->arena, "%.4g", other_float(searcher, constant));
    if (constant->type->kind == TYPE_BOOL)
        return random_below(random, 2) ? "true" : "false";
    scalar_set_bits(constant->type, &bits,
                    random_below(random, 5) ? PICK(random, usual) : 1U << random_below(random, 32));
    scalar_format(text, constant->type, &bits);
    return arena_string(searcher->arena, text);
}

// In place of an earlier value of the same thing.
static void change(Searcher *searcher, Settings *input, const char *name, const char *value)
{
    size_t length = strcmp(name, "set") == 0 ? strcspn(value, "=") + 1 : 0;
    Settings others = {0};
    VEC_EACH (setting, input)
        if (strcmp(setting->name, name) != 0 || strncmp(setting->value, value, length) != 0)
            VEC_PUSH(searcher->arena, &others, *setting);
    *input = settings_with(searcher->arena, &others, name, value);
}

static void change_constants(Searcher *searcher, Settings *input)
{
    uint32_t count = searcher->exploration.constants.count;
    uint32_t changes =
        1 + (random_below(&searcher->random, MIN(count, 64)) >> random_below(&searcher->random, 4));
    while (changes--) {
        const Constant *constant =
            &searcher->exploration.constants.items[random_below(&searcher->random, count)];
        change(searcher, input, "set",
               arena_printf(searcher->arena, "%s=%s", constant->path,
                            other_value(searcher, constant)));
    }
}

// Each input keeps its default, or spreads over a range of its own.
static void add_vertex_inputs(Text *text, Random *random, const Interface *interface, Random ranges)
{
    static const float spreads[] = {0, 0, 0, 1, 1, 8, 100, 1000};
    VEC_EACH (input, &interface->inputs) {
        const Type *scalar = input->type->kind == TYPE_VECTOR ? input->type->element : input->type;
        float spread = PICK(&ranges, spreads), least = random_below(&ranges, 3) ? 0 : -spread / 2;
        if (spread == 0 || scalar->kind != TYPE_FLOAT || strcmp(input->name, "position") == 0)
            continue;
        text_add(text, ", ");
        add_yaml_word(text, input->name);
        for (uint64_t i = 0; i < count_scalars(input->type); i++)
            text_printf(text, "%s%.3g",
                        i                       ? ", "
                        : scalar == input->type ? ": "
                                                : ": [",
                        least + spread * random_unit(random));
        text_add(text, scalar == input->type ? "" : "]");
    }
}

// One corner lies in each of three quarters of the target, so that the triangle covers something.
static const char *other_triangle(Searcher *searcher, const Dispatch *dispatch, bool with_inputs)
{
    static const float distances[] = {1, 1, 4, 50}, crowding[] = {1, 1, 0.1F, 0.01F, 0.001F};
    Random *random = &searcher->random, ranges = {random_next(random)};
    float farthest = PICK(random, distances), depths = PICK(random, crowding);
    float nearest = random_below(random, 2) ? 0 : 1 - depths;
    Text text = {.arena = searcher->arena};
    for (uint32_t corner = 0; corner < 3; corner++) {
        float at[4];
        for (size_t i = 0; i < COUNT_OF(at); i++)
            at[i] = random_unit(random);
        text_printf(&text, "%s{position: [%.1f, %.1f, %.4f, %.2f]", corner ? ", " : "[[",
                    (at[0] + (float)(corner == 1)) / 2 * (float)MIN(dispatch->draw.width, 64),
                    (at[1] + (float)(corner == 2)) / 2 * (float)MIN(dispatch->draw.height, 64),
                    nearest + depths * at[2], 1 + (farthest - 1) * at[3]);
        if (with_inputs)
            add_vertex_inputs(&text, random, &dispatch->program->interface, ranges);
        text_add(&text, "}");
    }
    text_add(&text, "]]");
    return text_string(&text);
}

// The first draw with a wave loop whose triangles the user has left to us; or NULL.
static const Dispatch *free_draw(const Searcher *searcher, const Run *first, bool *inputs_are_free)
{
    VEC_EACH (loop, &searcher->exploration.loops) {
        const Node *keys = searcher->workload->plan->dispatches.items[loop->dispatch].keys;
        const Dispatch *dispatch = &first->device->queue.items[loop->dispatch];
        *inputs_are_free = !node_get(keys, "inputs");
        if (dispatch->program->interface.stage == STAGE_PIXEL && !node_get(keys, "triangles"))
            return dispatch;
    }
    return NULL;
}

static Settings next_input(Searcher *searcher, const Run *first)
{
    Random *random = &searcher->random;
    uint32_t count = searcher->inputs.count,
             recent = random_below(random, 2) ? MIN(count, 3) : count;
    Settings input = searcher->inputs.items[count - 1 - random_below(random, recent)];
    bool with_inputs = false, has_constants = searcher->exploration.constants.count;
    const Dispatch *draw = free_draw(searcher, first, &with_inputs);
    bool moves = draw && (!has_constants || random_below(random, 2));
    if (moves)
        change(searcher, &input, "triangles", other_triangle(searcher, draw, with_inputs));
    if (has_constants && (!moves || random_below(random, 2)))
        change_constants(searcher, &input);
    if ((!draw && !has_constants) || !random_below(random, 8))
        change(searcher, &input, "data-seed",
               arena_printf(searcher->arena, "%u", random_below(random, 1000)));
    return input;
}

// Leaves out runs of settings, ever shorter, for as long as it still hangs.
static Settings shorten(Searcher *searcher, Settings input)
{
    for (uint32_t length = input.count; length; length /= 2) {
        for (uint32_t start = 0; start < input.count;) {
            Settings shorter = {0};
            for (uint32_t i = 0; i < input.count; i++)
                if (i < start || i >= start + length)
                    VEC_PUSH(searcher->arena, &shorter, input.items[i]);
            if (hangs_with(searcher, &shorter))
                input = shorter;
            else
                start += length;
        }
    }
    return input;
}

// Where no helper lane is left out, a loop that has diverged and ended has passed its test.
static bool has_more_to_learn(const Searcher *searcher)
{
    VEC_EACH (loop, &searcher->exploration.loops) {
        const Program *program = searcher->workload->dispatches.items[loop->dispatch].program;
        if (!loop->diverged ||
            (program->interface.stage == STAGE_PIXEL && program->helpers == HELPERS_EXCLUDE))
            return true;
    }
    return false;
}

// Inlining makes several loops of one, and any of them may have been put to the test.
static void list_untested(const Searcher *searcher)
{
    Search *search = &searcher->sweep->search;
    StringList listed = {0};
    for (int diverged = 1; diverged >= 0; diverged--) {
        VEC_EACH (loop, &searcher->exploration.loops) {
            const Program *program = searcher->workload->dispatches.items[loop->dispatch].program;
            Place place =
                source_place(&program->source, program->loops.items[loop->index].location);
            const char *name =
                arena_printf(searcher->arena, "%u %s", place.line, place.file ? place.file : "");
            if (loop->diverged != diverged || list_contains(&listed, name))
                continue;
            VEC_PUSH(searcher->arena, &listed, name);
            place.file = strchr(name, ' ') + 1;
            if (!diverged)
                VEC_PUSH(searcher->arena, &search->untested, place);
        }
    }
}

static bool explore(Searcher *searcher, const Run *first, uint32_t budget, Settings *found)
{
    const Exploration *exploration = &searcher->exploration;
    for (uint32_t trial = 0;
         trial < budget && exploration->steps < SEARCH_STEPS && has_more_to_learn(searcher);
         trial++) {
        Settings input = trial ? next_input(searcher, first) : (Settings){0};
        uint32_t known = exploration->behaviour_count;
        if (hangs_with(searcher, &input)) {
            *found = shorten(searcher, input);
            return true;
        }
        if (!trial || exploration->behaviour_count > known)
            VEC_PUSH(searcher->arena, &searcher->inputs, input);
        if (!first->defaults.count && !free_draw(searcher, first, &(bool){false}))
            break; // the user has given everything
    }
    list_untested(searcher);
    return false;
}

bool search_for_hang(Sweep *sweep, const Settings *base, uint32_t budget, Settings *found)
{
    Diagnostics unheard = {.arena = sweep->arena};
    Searcher searcher = {sweep, sweep->arena,
                         .workload =
                             workload_vary(sweep->attempts.items[0].workload, base, &unheard)};
    if (!searcher.workload)
        return false;
    searcher.exploration = exploration_create(sweep->arena, searcher.workload);
    Run *first = searcher.exploration.loops.count ? run_create(searcher.workload, &unheard) : NULL;
    bool hangs = first && explore(&searcher, first, budget, found);
    run_destroy(first);
    workload_destroy(searcher.workload);
    return hangs;
}
