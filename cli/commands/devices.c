#include "cli/command.h"
#include "cli/report/check.h"
#include "cli/report/table.h"

static void print_table(Arena *arena, const RealDevices *devices)
{
    Table table = table_with(arena, WORDS("<id", "<device", "<platform", "<kind", "<sub-groups"));
    VEC_EACH (device, devices)
        table_row(&table,
                  WORDS(real_device_id(arena, device), device->name, device->platform,
                        device->is_gpu ? "GPU" : "CPU", describe_sub_groups(arena, device)));
    Text text = {.arena = arena};
    table_write(&table, &text);
    fputs(text_string(&text), stdout);
}

static void print_json(Invocation *invocation, const RealDevices *devices)
{
    json_t *list = json_array();
    VEC_EACH (device, devices)
        json_array_append_new(list, device_to_json(invocation->arena, device));
    report_print_one(invocation, "devices", list);
}

static ExitStatus list_devices(Invocation *invocation)
{
    RealDevices devices = {0};
    for (DeviceApi api = 0; api < API_COUNT; api++) {
        const char *why_none = real_devices_find(invocation->arena, api, &devices);
        if (why_none)
            diagnose(invocation->diagnostics, SEVERITY_NOTE, NOWHERE, "%s", why_none);
    }
    if (invocation->json)
        print_json(invocation, &devices);
    else if (devices.count)
        print_table(invocation->arena, &devices);
    return devices.count ? EXIT_CLEAN : EXIT_UNUSABLE;
}

const Command devices_command = {
    .name = "devices",
    .operands = "",
    .summary = "List the OpenCL and Vulkan devices that `check` can use",
    .examples = "wavestep devices\n",
    .run = list_devices,
};
