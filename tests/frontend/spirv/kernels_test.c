// What no device at hand can confirm. The expected values follow from the OpenCL C specification.
#include <criterion/criterion.h>

#include "tests/support/shaders.h"

static Run *run_kernel(const char *body, const char *options)
{
    const char *source = arena_printf(test_arena(),
                                      "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                                      "kernel void k(global uint *out)\n"
                                      "{ uint id = get_global_id(0); %s }\n",
                                      body);
    Run *run = test_run(test_file("k.cl", source), options);
    cr_assert_str_empty(test_alarms(run));
    return run;
}

Test(spirv_kernels, work_group_functions_span_all_waves)
{
    const uint32_t *out = test_uints(
        run_kernel("out += 7 * id;"
                   "out[0] = work_group_reduce_add(id); out[1] = work_group_scan_exclusive_add(2);"
                   "out[2] = work_group_scan_inclusive_min(50 - (int)id);"
                   "out[3] = work_group_broadcast(3 * id, 77); out[4] = work_group_any(id == 99);"
                   "out[5] = work_group_all(id != 99); out[6] = work_group_reduce_max(id * 0.5);",
                   "--global 100 --local 100 --wave 32"),
        "out");
    for (uint32_t id = 0; id < 100; id++)
        cr_assert_arr_eq(out + 7 * id, ((uint32_t[]){4950, 2 * id, 50 - id, 231, 1, 0, 49}),
                         7 * sizeof *out);
}

Test(spirv_kernels, a_linear_id_runs_along_x_first)
{
    const uint32_t *out = test_uints(
        run_kernel(
            "out[get_global_linear_id()] = id + 10 * get_global_id(1) + 100 * get_global_id(2);",
            "--flag -cl-std=CL2.0 --global 4,6,2 --local 2,3,1 --arg 'out={count: 48}'"),
        "out");
    for (uint32_t i = 0; i < 48; i++)
        cr_assert_eq(out[i], i % 4 + 10 * (i / 4 % 6) + 100 * (i / 24));
}

Test(spirv_kernels, an_atomic_flag_returns_what_it_was)
{
    Run *run = run_kernel("global atomic_flag *flag = (global atomic_flag *)(out + 3);"
                          "out[0] = atomic_flag_test_and_set(flag);"
                          "out[1] = atomic_flag_test_and_set(flag); atomic_flag_clear(flag);"
                          "out[2] = atomic_flag_test_and_set(flag);",
                          "--flag -cl-std=CL2.0 --global 1 --arg 'out={count: 4, fill: 0}'");
    cr_assert_arr_eq(test_uints(run, "out"), ((uint32_t[]){0, 1, 0}), 3 * sizeof(uint32_t));
}

Test(spirv_kernels, sub_groups_take_every_width)
{
    const uint32_t *out =
        test_uints(run_kernel("out += 6 * id; out[0] = get_sub_group_size();"
                              "out[1] = sub_group_non_uniform_scan_exclusive_min((char)(5 - id));"
                              "out[2] = sub_group_reduce_add((ulong)id << 32) >> 32;"
                              "out[3] = sub_group_clustered_reduce_add(id, 4);"
                              "out[4] = sub_group_non_uniform_reduce_add((uchar)200);"
                              "out[5] = sub_group_ballot_find_msb(sub_group_ballot(id % 2 == 0));",
                              "--global 40 --local 40 --wave 64"),
                   "out");
    for (uint32_t id = 0; id < 40; id++)
        cr_assert_arr_eq(
            out + 6 * id,
            ((uint32_t[]){40, id ? 6 - id : 127, 780, id / 4 * 16 + 6, 8000 % 256, 38}),
            6 * sizeof *out);
}

Test(spirv_kernels, dimensions_beyond_the_third_have_size_one)
{
    const uint32_t *out = test_uints(
        run_kernel(
            "out[id] = 100 * get_global_size(3 + id) + 10 * get_num_groups(5) + get_global_id(3);",
            "--global 2 --local 2"),
        "out");
    cr_assert_arr_eq(out, ((uint32_t[]){110, 110}), 2 * sizeof *out);
}

Test(spirv_kernels, halves_round_after_each_operation)
{
    const uint32_t *out = test_uints(
        run_kernel(
            "half one = id + 1, big = one * 2048;"
            "out[0] = big + one; out[1] = big + 3 * one; out[2] = as_ushort((half)(one / 3));"
            "out[3] = isinf(big * big); out[4] = as_ushort(sqrt((half)(one + one)));"
            "out[5] = as_ushort(nextafter(one, big)); out[6] = convert_half_rtp(2049 + id);"
            "out[7] = as_ushort(copysign(big, (half)-one)); out[8] = isnormal((half)(one / big / "
            "16));"
            "out[9] = ctz(id + 40) + ctz((uchar)id) + ctz((ulong)(id + 1) << 40);",
            "--global 1"),
        "out");
    cr_assert_arr_eq(out,
                     ((uint32_t[]){2048, 2052, 0x3555, 1, 0x3DA8, 0x3C01, 2050, 0xE800, 0, 51}),
                     10 * sizeof *out);
}

Test(spirv_kernels, printf_expands_vectors_and_strings)
{
    Run *run =
        run_kernel("printf(\"%-5s|%.2s|%v2hhd|%#v2hlx|%5.1f|%ld|%c 100%%\\n\", \"a%b\", \"xyz\","
                   "(char2)(-1, 2), (uint2)(10, id), 2.25f + id, -5L << 32, 'q');",
                   "--global 1");
    cr_assert_str_eq(text_string(&run->device->printed),
                     "a%b  |xy|-1,2|0xa,0|  2.2|-21474836480|q 100%\n");
}

Test(spirv_kernels, printf_takes_strings_chosen_at_run_time)
{
    Run *run = run_kernel(
        "constant char *name = \"lane\"; static constant char *constant ends[] = {\".\", \"!\"};"
        "printf(\"%s %s%s\", name, id ? \"one\" : \"none\", ends[id]);",
        "--global 2");
    assert_contains(text_string(&run->device->printed), "lane none.");
    assert_contains(text_string(&run->device->printed), "lane one!");
    cr_assert_eq(run->device->printed.length, strlen("lane none.lane one!"));
}

Test(spirv_kernels, a_generic_pointer_knows_where_it_points)
{
    const uint32_t *out = test_uints(
        run_kernel("local uint shared; uint own; uint *p = id == 0 ? out : id == 1 ? (uint "
                   "*)&shared : &own;"
                   "out[id] = 100 * !!to_global(p) + 10 * !!to_local(p) + !!to_private(p);"
                   "out[3 + id] = get_fence(p) == CLK_LOCAL_MEM_FENCE;",
                   "--global 3"),
        "out");
    cr_assert_arr_eq(out, ((uint32_t[]){100, 10, 1, 0, 1, 0}), 6 * sizeof *out);
}

Test(spirv_kernels, padding_is_not_an_uninitialised_value)
{
    const uint32_t *out = test_uints(
        run_kernel(
            "typedef struct { float3 at; uint key; char tag; } Ray;"
            "Ray ray; ray.at = 1; ray.key = id + 7; ray.tag = 3; ((global Ray *)out)[id] = ray;",
            "--global 2"),
        "out");
    cr_assert_eq(out[12], 8);
    cr_assert_eq(out[13], 3);
}

// Each team's lanes leave together, and are counted as they do.
#define COUNT "sub_group_non_uniform_reduce_add(1u)"
#define MY_TURN "sub_group_broadcast_first(id % 3) == id % 3"

Test(spirv_kernels, leaving_blocks_run_inside_their_round)
{
    static const char *const loops[] = {
        "while (true) if (" MY_TURN ") { out[id] = " COUNT "; return; }",
        "for (;;) if (" MY_TURN ") { do {} while (0); out[id] = " COUNT "; break; }",
        "for (;;) { if (!(" MY_TURN ")) continue; out[id] = " COUNT "; break; }",
        "do { if (!(" MY_TURN ")) continue; out[id] = " COUNT "; break; } while (id < 99);",
        "while (id < 98 && id < 99) { if (!(" MY_TURN ")) continue; out[id] = " COUNT "; break; }",
        "for (;;) { if (!(" MY_TURN ")) continue; out[id] = " COUNT "; goto done; }"
        "done: out[id] += " COUNT " - 32;",
        "for (int i = 0; i < 2; i++) for (;;) if (" MY_TURN ") { out[id] = " COUNT "; break; }",
    };
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        const uint32_t *out = test_uints(run_kernel(loops[i], "--global 32 --wave 32"), "out");
        for (uint32_t id = 0; id < 32; id++)
            cr_assert_eq(out[id], id % 3 == 2 ? 10 : 11, "lane %u has %u in: %s", id, out[id],
                         loops[i]);
    }
}

Test(spirv_kernels, images_take_their_kind_of_texel_from_their_use)
{
    const char *path = test_file(
        "k.cl",
        "constant sampler_t nearest = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;\n"
        "int4 at(read_only image2d_t image, int x) { return read_imagei(image, nearest, (int2)(x, "
        "0)); }\n"
        "kernel void k(global int *out, read_only image2d_t image, write_only image3d_t volume) {\n"
        "    out[0] = at(image, 1).x; out[1] = at(image, 2).x; out[2] = get_image_depth(volume);\n"
        "    out[3] = get_image_channel_order(image) == CLK_R;\n"
        "    out[4] = get_image_channel_data_type(image) == CLK_SIGNED_INT16;\n"
        "    write_imageui(volume, (int4)(0), 9);\n"
        "}\n");
    Run *run =
        test_run(path, "--global 1 --arg 'image={size: [2, 1], format: r16i, values: [4, -5]}' "
                       "--arg 'volume={size: [2, 2, 3]}'");
    cr_assert_arr_eq(test_uints(run, "out"), ((int32_t[]){-5, 0, 3, 1, 1}), 5 * sizeof(int32_t));
    cr_assert_eq(test_image(run, "volume")->levels[0][0], 9);
}
