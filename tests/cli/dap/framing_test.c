#include <criterion/criterion.h>
#include <string.h>

#include "cli/dap/framing.h"
#include "tests/support/files.h"

// One letter for each outcome: Message, Skipped or Broken.
static const char *outcomes(const char *stream, size_t piece)
{
    DapReader reader = {0};
    char *letters = arena_alloc(test_arena(), 16, 1);
    for (size_t at = 0; at < strlen(stream) && !strchr(letters, 'B'); at += piece) {
        dap_reader_feed(&reader, stream + at, MIN(piece, strlen(stream) - at));
        for (DapRead read = DAP_MESSAGE; read == DAP_MESSAGE || read == DAP_SKIPPED;) {
            json_t *message = NULL;
            read = dap_reader_next(&reader, &message, test_diagnostics());
            letters[strlen(letters)] = "M\0SB"[read];
            json_decref(message);
        }
    }
    dap_reader_close(&reader);
    return letters;
}

Test(dap_framing, pieces_of_any_size_give_the_same_messages)
{
    const char *stream = "Content-Length: 10\r\n\r\n{\"a\":\"\xc3\xa9\"}"
                         "Content-Length: 3\r\n\r\n{x}"
                         "Content-Length: 2\r\n\r\n[]"
                         "Content-Type: any\r\ncontent-length:2\r\n\r\n{}";
    for (size_t piece = 1; piece <= strlen(stream); piece++)
        cr_assert_str_eq(outcomes(stream, piece), "MSSM");
}

Test(dap_framing, a_wrong_header_breaks_the_stream)
{
    char *endless = memset(arena_alloc(test_arena(), MAX_DAP_HEADER + 1, 1), 'x', MAX_DAP_HEADER);
    const char *streams[] = {"\r\n\r\n", "Content-Length: -1\r\n\r\n",
                             "Content-Length: 2x\r\n\r\n{}",
                             "Content-Length: 99999999999999999999999\r\n\r\n", endless};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        cr_assert_str_eq(outcomes(streams[i], 100), "B");
}
