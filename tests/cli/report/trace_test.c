#include <criterion/criterion.h>
#include <jansson.h>

#include "cli/report/trace.h"
#include "tests/support/shaders.h"

typedef struct Event {
    const char *kind, *name; // the category of a slice, or what a name is for
    int process, track, start, length;
} Event;

static Event unpack(json_t *json)
{
    Event event = {0};
    cr_assert(!json_unpack(json, "{s:i,s:i}", "pid", &event.process, "tid", &event.track));
    if (json_unpack(json, "{s:s,s:{s:s}}", "name", &event.kind, "args", "name", &event.name))
        cr_assert(!json_unpack(json, "{s:s,s:s,s:i,s:i}", "cat", &event.kind, "name", &event.name,
                               "ts", &event.start, "dur", &event.length));
    return event;
}

// Perfetto drops a slice that overlaps another of its track without lying inside it.
static bool straddles(Event a, Event b)
{
    return a.process == b.process && a.track == b.track && a.start < b.start &&
           b.start < a.start + a.length && a.start + a.length < b.start + b.length;
}

Test(trace, has_a_track_for_each_simd_and_slices_that_nest)
{
    const char *path = test_file("a \"b\".cl", "kernel void k(global float *a) {\n"
                                               "    float x = a[get_global_id(0)];\n"
                                               "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                                               "    a[get_global_id(0)] = x * x;\n"
                                               "}\n");
    Run *run = test_prepare(path, "--global 9600 --local 64 --arg 'a={count: 9600}'");
    cr_assert(export_trace(run, test_path("t.json"), test_diagnostics()));
    json_t *trace = json_load_file(test_path("t.json"), 0, NULL);
    json_t *list = json_object_get(trace, "traceEvents");
    size_t count = json_array_size(list), simds = 0, waves = 0, waits = 0, faults = 0;
    Event *events = ARENA_ARRAY(test_arena(), Event, count);
    for (size_t i = 0; i < count; i++) {
        events[i] = unpack(json_array_get(list, i));
        simds += !strncmp(events[i].name, "SIMD ", 5);
        waves += !strcmp(events[i].kind, "wave");
        waits += !strcmp(events[i].name, "vector memory");
        for (size_t j = 0; j < i; j++)
            faults += straddles(events[i], events[j]) || straddles(events[j], events[i]);
    }
    cr_expect(simds == 16 && waves == 300 && waits >= 300 && faults == 0);
    assert_contains(test_read(test_path("t.json")), "a \\\"b\\\".cl:4");
    json_decref(trace);
}
