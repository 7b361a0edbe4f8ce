// The Debug Adapter Protocol's framing, fed in pieces whose size the input decides.
#include "cli/dap/framing.h"
#include "tests/fuzz/harness.h"

static bool drain(DapReader *reader, Diagnostics *diagnostics)
{
    for (;;) {
        json_t *message = NULL;
        DapRead outcome = dap_reader_next(reader, &message, diagnostics);
        json_decref(message);
        if (outcome == DAP_INCOMPLETE || outcome == DAP_BROKEN)
            return outcome == DAP_INCOMPLETE;
    }
}

void fuzz(Bytes input, Arena *arena, Diagnostics *diagnostics)
{
    (void)arena;
    DapReader reader = {0};
    size_t piece = 1 + input.size % 23;
    for (size_t at = 0; at < input.size; at += piece)
        if (!dap_reader_feed(&reader, (const char *)input.data + at, MIN(piece, input.size - at)) ||
            !drain(&reader, diagnostics))
            break;
    dap_reader_close(&reader);
}
