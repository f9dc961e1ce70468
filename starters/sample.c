/* A strategy for a game that has too many codes to list. A code is a row of digits.
 * Bullpen calls `guess` once for each position: the rules, and the guesses and answers so far.
 * Calls come from many games, mixed, so keep nothing between them. */
#include <bullpen/plugin.h>

static bullpen_status guess(const bullpen_position* position, bullpen_code* code) {
    /* position->history[i]            turn i of position->turns: a guess and its answer
     * position->random(position, n)   a random number from 0 to n - 1 */

    /* Up to one code that could still be the secret. Bullpen owns the list. */
    size_t count = 0;
    const bullpen_code* sample = position->sample(position, 1, &count);
    if (sample == NULL) {
        return BULLPEN_ERROR;
    }
    *code = sample[0];
    return BULLPEN_OK;
}

/* Bullpen looks for this name. */
const bullpen_plugin bullpen_entry = {
    .abi_version = BULLPEN_ABI_VERSION,
    .size = sizeof(bullpen_plugin),
    .guess = guess,
    .understands = BULLPEN_WORD_GAMES, /* as well as the games of digits */
    .max_length = BULLPEN_MAX_LENGTH,
};
