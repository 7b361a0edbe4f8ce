#include "cli/command.h"
#include "cli/debugger/prompt.h"
#include "debugger/session.h"
#include "launch/run.h"

static ExitStatus debug_session(Session *session, Diagnostics *diagnostics)
{
    print_diagnostics(diagnostics);
    if (!converse(session))
        return EXIT_UNUSABLE;
    return findings_count(session_findings(session), SEVERITY_ERROR) ? EXIT_FOUND_ERROR
                                                                     : EXIT_CLEAN;
}

static ExitStatus run_debugger(Invocation *invocation)
{
    Run *run = run_adopt(invocation_load(invocation, 0), invocation->diagnostics);
    Session *session = run ? session_create(run->device, 0, invocation->diagnostics) : NULL;
    ExitStatus status = session ? debug_session(session, invocation->diagnostics) : EXIT_UNUSABLE;
    session_destroy(session);
    run_destroy(run);
    return status;
}

const Command debug_command = {
    .name = "debug",
    .operands = "FILE",
    .summary = "Step through a shader, forwards and backwards, with gdb's commands",
    .examples = "wavestep debug waterfall.hlsl\n"
                "printf 'break 12\\nrun\\nprint index\\n' | wavestep debug waterfall.hlsl\n",
    .min_files = 1,
    .max_files = 1,
    .takes_launch_options = true,
    .run = run_debugger,
};
