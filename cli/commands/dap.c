#include <signal.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/dap/adapter.h"

static ExitStatus serve(Invocation *invocation)
{
    // An editor that goes away is then a failed write.
    signal(SIGPIPE, SIG_IGN);
    return adapter_serve(STDIN_FILENO, stdout, invocation->diagnostics) ? EXIT_CLEAN
                                                                        : EXIT_UNUSABLE;
}

const Command dap_command = {
    .name = "dap",
    .operands = "",
    .summary = "Serve an editor's debugger over the Debug Adapter Protocol",
    .examples = "wavestep dap\n",
    .run = serve,
};
