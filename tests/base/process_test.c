#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/temporary.h"
#include "tests/support/files.h"

#define SHELL(script) ((const char *const[]){"/bin/sh", "-c", script, NULL})
#define RUN(seconds, ...)                                                \
    process_run(test_arena(), (const char *const *const[]){__VA_ARGS__}, \
                COUNT_OF(((const char *const *const[]){__VA_ARGS__})), seconds)

Test(process, arguments_pass_through_no_shell)
{
    const char *const command[] = {find_program(test_arena(), "printf"), "%s", "$HOME; 'a b' *",
                                   NULL};
    cr_assert_str_eq((char *)RUN(60, command).output.data, "$HOME; 'a b' *");
}

Test(process, a_pipeline_reports_its_first_failure)
{
    ProcessResult result = RUN(60, SHELL("echo abc; echo oops >&2"), SHELL("tr a-c A-C; exit 7"));
    cr_expect_str_eq((char *)result.output.data, "ABC\n");
    cr_expect_str_eq(result.errors, "oops\n");
    cr_expect(result.end == PROCESS_EXITED && result.code == 7 && result.command == 1);
}

Test(process, a_missing_program_does_not_start)
{
    const char *const command[] = {test_path("absent"), NULL};
    cr_expect_not(process_succeeded((ProcessResult[]){RUN(60, command)}));
    cr_expect_null(find_program(test_arena(), test_file("plain", "")));
}

Test(process, silent_and_talkative_children_are_both_stopped)
{
    cr_expect_eq(RUN(1, SHELL("exec >&- 2>&-; sleep 600")).end, PROCESS_TIMED_OUT);
    cr_expect_eq(RUN(120, SHELL("yes >&2")).end, PROCESS_TOO_MUCH_OUTPUT);
}

static bool reply_and_die(void *context, FILE *output)
{
    fputs(context, output);
    fflush(output);
    return raise(SIGKILL);
}

Test(process, a_call_may_crash)
{
    ProcessResult result = process_call(test_arena(), reply_and_die, "so far", 60);
    cr_expect(result.end == PROCESS_CRASHED && result.code == SIGKILL);
    cr_expect_str_eq((char *)result.output.data, "so far");
}

static bool be_interrupted_while_waiting(void *context, FILE *output)
{
    (void)context;
    TemporaryFolder folder;
    signal(SIGINT, SIG_DFL);
    if (!temporary_create(&folder, test_arena(), test_diagnostics()))
        return false;
    fputs(folder.path, output);
    fflush(output);
    file_write(path_join(test_arena(), folder.path, "file"), "x", 1, test_diagnostics());
    RUN(600, SHELL("kill -INT $PPID; sleep 600"));
    temporary_remove(&folder);
    return true;
}

Test(process, an_interrupt_takes_effect_once_the_temporary_folder_is_gone)
{
    ProcessResult result = process_call(test_arena(), be_interrupted_while_waiting, NULL, 120);
    cr_expect(result.end == PROCESS_CRASHED && result.code == SIGINT);
    cr_expect(result.output.size && !folder_exists((char *)result.output.data));
}
