#include "base/file.h"
#include "cli/report/trace.h"
#include "cli/view_options.h"

static const struct {
    const char *extension;
    Exporter *exporter;
    StartAt start;
    uint32_t width, height;
} formats[] = {
    {".png", export_png, START_STILL, 1920, 1080},
    {".svg", export_svg, START_STILL, 1920, 1080},
    {".gif", export_gif, START_FILM, 1000, 600},
    {".html", export_html, START_FILM, 0, 0},
};

static ExitStatus export_for_perfetto(Invocation *invocation, const char *path)
{
    if (invocation->files.count > 1) {
        fail(invocation->diagnostics, NOWHERE, "a trace is of one program, not two");
        return EXIT_UNUSABLE;
    }
    Run *run = run_adopt(invocation_load(invocation, 0), invocation->diagnostics);
    ExitStatus status = run && export_trace(run, path, invocation->diagnostics)
                            ? status_of_export(invocation, path, &run->device->findings.list)
                            : EXIT_UNUSABLE;
    run_destroy(run);
    return status;
}

static ExitStatus run_export(Invocation *invocation)
{
    const char *path = settings_find(&invocation->own, "o");
    if (path && path_has_extension(path, ".json"))
        return export_for_perfetto(invocation, path);
    for (size_t i = 0; path && i < COUNT_OF(formats); i++) {
        if (!path_has_extension(path, formats[i].extension))
            continue;
        ViewOptions options = view_defaults();
        options.is_slide = true;
        options.start = formats[i].start;
        options.width = formats[i].width;
        options.height = formats[i].height;
        return read_view_options(invocation, &options)
                   ? export_view(invocation, &options, formats[i].exporter, path)
                   : EXIT_UNUSABLE;
    }
    if (path)
        fail(invocation->diagnostics, NOWHERE, "cannot tell a format from the name %s", path);
    else
        fail(invocation->diagnostics, NOWHERE, "export needs a file to write: -o FILE");
    add_hint(invocation->diagnostics, "end its name with .html, .svg, .png, .gif or .json");
    return EXIT_UNUSABLE;
}

const Command export_command = {
    .name = "export",
    .operands = "FILE [FILE]",
    .summary = "Write a run as a page, a picture, an animation or a trace",
    .examples = "wavestep export waterfall-hang -o replay.html\n"
                "wavestep export waterfall-hang -o slide.svg --theme light --pane lanes\n"
                "wavestep export blur.hlsl -o blur.gif --wave 16\n"
                "wavestep export ocean -o trace.json\n",
    .min_files = 1,
    .max_files = MAX_SIDES,
    .takes_launch_options = true,
    .options = (const Option[]){{"o", "FILE",
                                 "What to write: .html, .svg, .png, .gif, or .json for Perfetto"},
                                VIEW_OPTIONS,
                                {0}},
    .run = run_export,
};
