#include <criterion/criterion.h>

#include "debugger/session.h"
#include "model/value.h"
#include "tests/support/shaders.h"

static const char KERNELS[] =
    "kernel void keep(global ulong *slot, global uint *data) { slot[0] = (ulong)(data + 1); }\n"
    "kernel void follow(global uint *out, global ulong *slot) {\n"
    "    global uint *p = (global uint *)slot[0];\n"
    "    out[0] = p[0]++;\n"
    "}\n"
    "kernel void same(global uint *a, global uint *b) { a[0] = a == b; }\n"
    "kernel void start(global uint *a, global uint *b) { a[0] = 5; }\n"
    "kernel void copy(global uint *a, global uint *b) { b[0] = a[b[1]]; }\n"
    "kernel void count(global uint *a, global uint *b) { atomic_inc(a + b[1]); }\n";

static Device *new_device(void)
{
    Device *device = device_create(&(SimulationOptions){.gpu = gpu_find(DEFAULT_GPU)});
    test_release_later((void (*)(void *))device_destroy, device);
    return device;
}

static Buffer *words(Device *device, const char *name, uint32_t count)
{
    return device_allocate(device, name, scalar_type(TYPE_UINT, 4), count, NOWHERE,
                           test_diagnostics());
}

static uint32_t *word(const Buffer *buffer, uint32_t index)
{
    return (uint32_t *)buffer->bytes + index;
}

static void enqueue(Device *device, const char *kernel, Buffer *first, Buffer *second)
{
    ShaderRequest request = {.source = {.path = test_file("k.cl", KERNELS), .entry = kernel}};
    const Shader *shader = device_compile(device, &request, test_diagnostics());
    cr_assert(shader, "%s", test_messages());
    Dispatch dispatch = dispatch_of(test_arena(), shader->program);
    dispatch.grid = (Grid){1, {1, 1, 1}, {1, 1, 1}, {0}};
    const Interface *interface = &shader->program->interface;
    for (uint32_t i = 0; i < interface->resources.count; i++)
        dispatch_bind(test_arena(), &dispatch, i,
                      (Slot){.buffer = interface->resources.items[i].argument ? second : first});
    cr_assert(device_enqueue(device, &dispatch, test_diagnostics()));
}

// The first finding's message, or "".
static const char *finish(Device *device)
{
    cr_assert(device_wait(device, test_diagnostics()), "%s", test_messages());
    const FindingList *found = &device->findings.list;
    const char *message = arena_string(test_arena(), found->count ? found->items[0]->message : "");
    device_clear_queue(device);
    return message;
}

Test(device, a_stored_pointer_leads_to_a_buffer_that_is_no_longer_bound_until_it_is_freed)
{
    Device *device = new_device();
    Buffer *slot = words(device, "slot", 2), *data = words(device, "data", 2);
    Buffer *out = words(device, "out", 1);
    *word(data, 1) = 111;
    enqueue(device, "keep", slot, data);
    enqueue(device, "follow", out, slot);
    cr_assert_str_empty(finish(device));
    cr_assert_eq(*word(out, 0), 111);
    cr_assert_eq(*word(data, 1), 112);

    *word(slot, 0) += 4;
    enqueue(device, "follow", out, slot);
    assert_contains(finish(device), "`data[2]`");

    device_free(device, data);
    words(device, "other", 8);
    enqueue(device, "follow", out, slot);
    assert_contains(finish(device), "data, which has been freed");
}

Test(device, the_debugger_rewinds_a_buffer_that_only_a_pointer_leads_to)
{
    Device *device = new_device();
    Buffer *slot = words(device, "slot", 2), *data = words(device, "data", 2);
    enqueue(device, "keep", slot, data);
    finish(device);
    enqueue(device, "follow", words(device, "out", 1), slot);
    Session *session = session_create(device, 0, test_diagnostics());
    session_move(session, MOVE_CONTINUE, FORWARD);
    session_finish_move(session);
    cr_assert_eq(*word(data, 1), 1);
    session_restart(session);
    session_finish_move(session);
    cr_assert_eq(*word(data, 1), 0);
    session_destroy(session);
}

Test(device, every_kind_of_buffer_gives_back_what_it_took)
{
    Device *device = new_device();
    uint64_t room = device->bytes_left;
    uint8_t bytes[64];
    Buffer *own = words(device, "own", 8), *view = device_view(device, own, 4, 8);
    Buffer *borrowed = device_borrow(device, "borrowed", bytes, sizeof bytes, 0);
    cr_assert_eq(room - device->bytes_left, 32 + 64);
    device_free(device, view);
    device_free(device, own);
    device_free(device, borrowed);
    cr_assert_eq(device->bytes_left, room);
}

Test(device, pointers_to_one_buffer_are_equal)
{
    Device *device = new_device();
    Buffer *a = words(device, "a", 1);
    enqueue(device, "same", a, a);
    finish(device);
    cr_assert_eq(*word(a, 0), 1);
    enqueue(device, "same", a, words(device, "b", 1));
    finish(device);
    cr_assert_eq(*word(a, 0), 0);
}

Test(device, what_has_been_written_is_remembered_from_one_dispatch_to_the_next)
{
    Device *device = new_device();
    Buffer *a = words(device, "a", 2), *b = words(device, "b", 2);
    cr_assert(buffer_mark_unset(a, NOWHERE, test_diagnostics()));
    enqueue(device, "start", a, b);
    enqueue(device, "copy", a, b);
    enqueue(device, "count", a, b);
    cr_assert_str_empty(finish(device));
    *word(b, 1) = 1;
    enqueue(device, "copy", a, b);
    assert_contains(finish(device), "an uninitialised value from `a[1]`");
    enqueue(device, "count", a, b);
    assert_contains(finish(device), "an uninitialised value from `a[1]`");
}

Test(device, a_launch_file_can_leave_a_buffer_unset)
{
    const char *path = test_file("k.cl", KERNELS);
    const char *options = "--entry copy --global 1 --arg b=[0,0] --arg 'a={count: 1, fill: unset}'";
    cr_assert_str_eq(test_alarms(test_run(path, options)), "uninitialized:8");
}
