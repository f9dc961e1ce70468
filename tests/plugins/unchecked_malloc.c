/* Asks for 128 MiB and, as much C does, uses the result unchecked. */
#include <bullpen/plugin.h>

#include <stdlib.h>

static bullpen_status guess(const bullpen_position* position, bullpen_code* code) {
    char* volatile table = malloc((size_t)128 << 20);
    *(volatile char*)table = 1;
    free(table);
    size_t count = 0;
    *code = position->candidates(position, &count)[0];
    return BULLPEN_OK;
}

const bullpen_plugin bullpen_entry = {
    BULLPEN_ABI_VERSION, sizeof(bullpen_plugin), NULL, NULL, guess, BULLPEN_DIGIT_GAMES};
