// Each format is read back by an independent reader: libpng, giflib or Chromium.
#include <criterion/criterion.h>
#include <gif_lib.h>
#include <png.h>
#include <stdlib.h>

#include "base/process.h"
#include "tests/support/program.h"
#include "tests/support/viewing.h"

#define STAIRS "stairs.cl --global 32 --arg 'out={count: 1024}'"
#define HOSTILE "</script></text><img src=x onerror=alert(1)><!-- & \"é\""

typedef struct Rgb {
    uint32_t width, height;
    uint8_t *bytes;
} Rgb;

static void write_stairs(void)
{
    test_file("stairs.cl", arena_printf(test_arena(), "%s// %s\n", staircase_kernel, HOSTILE));
}

static Rgb read_png(const char *name)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&png, test_path(name)), "%s", png.message);
    png.format = PNG_FORMAT_RGB;
    Rgb image = {png.width, png.height, arena_alloc(test_arena(), PNG_IMAGE_SIZE(png), 1)};
    cr_assert(png_image_finish_read(&png, NULL, image.bytes, 0, NULL));
    return image;
}

// The share of channels that are plainly different, over the first image.
static double difference(Rgb a, Rgb b, int tolerance)
{
    cr_assert(a.width <= b.width && a.height <= b.height);
    double count = 0;
    for (size_t y = 0; y < a.height; y++)
        for (size_t x = 0; x < (size_t)a.width * 3; x++)
            count += abs(a.bytes[y * a.width * 3 + x] - b.bytes[y * b.width * 3 + x]) > tolerance;
    return count / (3.0 * a.width * a.height);
}

static void succeed(Outcome outcome)
{
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
}

// Chromium looks up no name, so the page has only itself to go on.
static const char *run_chromium(const char *task, const char *file)
{
    Arena *arena = test_arena();
    const char *chromium = find_program(arena, "chromium");
    if (!chromium)
        cr_skip_test("chromium is not installed");
    const char *command[] = {chromium,
                             "--headless",
                             "--no-sandbox",
                             "--disable-gpu",
                             "--no-first-run",
                             "--disable-background-networking",
                             "--disable-component-update",
                             "--disable-dev-shm-usage",
                             "--host-resolver-rules=MAP * ~NOTFOUND",
                             "--hide-scrollbars",
                             "--window-size=1200,900",
                             arena_printf(arena, "--user-data-dir=%s", test_path("profile")),
                             task,
                             test_path(file),
                             NULL};
    ProcessResult result = process_run(arena, (const char *const *[]){command}, 1, 280);
    cr_assert(process_succeeded(&result), "chromium %s: %s", process_describe_end(arena, &result),
              result.errors);
    return (const char *)result.output.data;
}

Test(export, screenshots_have_their_size_step_and_theme)
{
    write_stairs();
    succeed(test_wavestep("view " STAIRS " --screenshot a.png --size 800x500 --step 5"));
    succeed(test_wavestep("view " STAIRS " --screenshot again.png --size 800x500 --step 5"));
    succeed(test_wavestep("view " STAIRS " --screenshot b.png --size 800x500 --step 25"));
    succeed(test_wavestep("view " STAIRS " --screenshot light.png --theme light"));
    Rgb early = read_png("a.png"), light = read_png("light.png");
    cr_assert(early.width == 800 && early.height == 500 && light.width == 1600);
    cr_assert_eq(difference(early, read_png("again.png"), 0), 0);
    cr_assert_gt(difference(early, read_png("b.png"), 40), 0.01);
    cr_assert(early.bytes[0] < 40 && light.bytes[0] > 200);
}

static Rgb last_frame(const GifFileType *gif)
{
    Rgb image = {gif->SWidth, gif->SHeight,
                 arena_alloc(test_arena(), (size_t)gif->SWidth * gif->SHeight, 3)};
    for (int frame = 0; frame < gif->ImageCount; frame++) {
        const GifImageDesc *place = &gif->SavedImages[frame].ImageDesc;
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB((GifFileType *)gif, frame, &control);
        for (int i = 0; i < place->Width * place->Height; i++) {
            int entry = gif->SavedImages[frame].RasterBits[i];
            size_t at = (size_t)(place->Top + i / place->Width) * image.width + place->Left +
                        i % place->Width;
            if (entry != control.TransparentColor)
                memcpy(image.bytes + 3 * at, &place->ColorMap->Colors[entry], 3);
        }
    }
    return image;
}

Test(export, a_film_ends_on_the_picture_of_the_last_row)
{
    write_stairs();
    succeed(test_wavestep("export " STAIRS " -o film.gif --size 750x450"));
    succeed(test_wavestep("export " STAIRS " -o last.png --size 750x450"));
    GifFileType *gif = DGifOpenFileName(test_path("film.gif"), &(int){0});
    cr_assert(gif && DGifSlurp(gif) == GIF_OK);
    cr_assert_gt(gif->ImageCount, 16); // four rounds of four lines
    cr_assert_lt(difference(read_png("last.png"), last_frame(gif), 24), 0.002);
    DGifCloseFile(gif, &(int){0});
}

Test(export, a_browser_draws_the_svg_as_we_draw_the_png)
{
    write_stairs();
    succeed(test_wavestep("export " STAIRS " -o slide.svg --size 1000x600 --step 20"));
    succeed(test_wavestep("export " STAIRS " -o slide.png --size 1000x600 --step 20"));
    assert_contains(test_read(test_path("slide.svg")), "&#60;/script&#62;&#60;/text&#62;");
    run_chromium(arena_printf(test_arena(), "--screenshot=%s", test_path("browser.png")),
                 "slide.svg");
    cr_assert_lt(difference(read_png("slide.png"), read_png("browser.png"), 100), 0.01);
}

// It presses keys and buttons, and writes what the page then shows into a <pre>.
static const char driver[] =
    "<script>const log = [];\n"
    "const text = (selector) => document.querySelector(selector)?.textContent;\n"
    "const press = (key) => document.dispatchEvent(new KeyboardEvent('keydown', {key}));\n"
    "const sums = () => [...document.querySelectorAll('#variables .row')]\n"
    "    .find((row) => row.children[1].textContent === 'sum')?.children[2].textContent.slice(0, "
    "8);\n"
    "const note = (name) => log.push(`${name}: line ${text('.line.now .number')}, `\n"
    "    + `${text('.row.now > :last-child')} lanes, sums ${sums()}, ${text('#caption')}`);\n"
    "note('start');\n"
    "document.querySelectorAll('.line')[7].click(); note('break');\n"
    "document.getElementById('step').click(); press('ArrowLeft'); note('back');\n"
    "document.querySelectorAll('.line')[9].click(); note('store');\n"
    "press('Home'); press(' '); log.push('button: ' + text('#play')); press(' ');\n"
    "log.push('intruders: ' + document.querySelectorAll('img[onerror]').length);\n"
    "log.push('comment: ' + (text('.line:last-child').endsWith('<!-- & \"é\"')));\n"
    "document.body.replaceChildren(Object.assign(document.createElement('pre'), {textContent: "
    "log.join('\\n')}));\n"
    "</script>";

Test(export, the_page_replays_the_wave_in_a_browser)
{
    write_stairs();
    succeed(test_wavestep("export " STAIRS " -o replay.html"));
    test_file("driven.html",
              arena_printf(test_arena(), "%s%s", test_read(test_path("replay.html")), driver));
    const char *log = strstr(run_chromium("--dump-dom", "driven.html"), "<pre>");
    cr_assert(log, "the page's script failed");
    assert_contains(log, "The wave starts with 32 lanes");
    assert_contains(log, "break: line 8, 8 lanes, sums 10, 8 of 32 lanes leave by break");
    assert_contains(log, "back: line 8, 8 lanes, sums 10,");
    assert_contains(log, "store: line 10, 32 lanes, sums 10203040,");
    assert_contains(log, "button: Pause\nintruders: 0\ncomment: true");
}

Test(export, runs_with_next_to_nothing_in_them_are_shown)
{
    test_file("empty.cl", "kernel void nothing() {}");
    test_file("pixel.hlsl", "float4 main() : SV_Target { return 1; }");
    test_file("missed.yaml", "program: pixel.hlsl\ntriangles: [[[-9, -9], [-5, -9], [-5, -5]]]\n");
    static const char *const runs[] = {"empty.cl", "missed.yaml",
                                       "pixel.hlsl --target 1x1 --wave 4"};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        succeed(test_wavestep("view %s --screenshot a.png --size 1100x600", runs[i]));
        succeed(test_wavestep("export %s -o a.gif --size 300x200 --pane gpu", runs[i]));
        succeed(test_wavestep("export %s -o a.html", runs[i]));
    }
}

Test(export, a_trace_is_json)
{
    write_stairs();
    succeed(test_wavestep("export " STAIRS " -o trace.json"));
    json_t *trace = json_load_file(test_path("trace.json"), 0, NULL);
    cr_assert_gt(json_array_size(json_object_get(trace, "traceEvents")), 0);
    json_decref(trace);
}

Test(export, a_run_with_an_error_is_written_and_exits_with_1)
{
    test_file("hang.hlsl", hanging_shader);
    Outcome outcome = test_wavestep("export hang.hlsl -o hang.svg");
    cr_assert_eq(outcome.status, 1);
    assert_contains(outcome.err, "hang.hlsl:5");
    assert_contains(test_read(test_path("hang.svg")), ">never ends<");
    cr_assert_eq(test_wavestep("export hang.hlsl -o hang.json").status, 1);
}

Test(export, what_cannot_be_done_is_refused_and_writes_nothing)
{
    static const char *const cases[][2] = {
        {"export stairs.cl", "-o FILE"},
        {"export stairs.cl -o out.bmp", ".html, .svg"},
        {"export stairs.cl -o out.png --size 10x10", "--size"},
        {"export stairs.cl -o out.png --pane lane", "the panes are"},
        {"export stairs.cl -o out.png --theme pink", "dark or light"},
        {"export stairs.cl -o nowhere/out.png", "nowhere/out.png"},
        {"export stairs.cl stairs.cl -o out.html", "one program"},
        {"export broken.cl -o out.png", "broken.cl:1"},
        {"view absent.cl --screenshot out.png", "absent.cl"},
        {"view stairs.cl --screenshot out.jpg", ".png"},
    };
    write_stairs();
    test_file("broken.cl", "kernel void broken(");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Outcome outcome = test_wavestep("%s", cases[i][0]);
        cr_assert_eq(outcome.status, 2, "%s", cases[i][0]);
        assert_contains(outcome.err, cases[i][1]);
        cr_assert(!file_exists(test_path("out.png")));
    }
}
