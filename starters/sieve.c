/* A strategy for Bulls and Cows, Wordle and similar games. A code is a row of digits, or a word.
 * Bullpen calls `guess` once for each position: the rules, and the guesses and answers so far.
 * Calls come from many games, mixed, so keep nothing between them. */
#include <bullpen/plugin.h>

static bullpen_status guess(const bullpen_position* position, bullpen_code* code) {
    /* position->history[i]            turn i of position->turns: a guess and its answer
     * position->marks[i].text         in a game of marks, those of turn i, such as "BC--C"
     * position->random(position, n)   a random number from 0 to n - 1 */

    /* The codes that could still be the secret, lowest first. Bullpen owns the list. */
    size_t count = 0;
    const bullpen_code* candidates = position->candidates(position, &count);
    if (candidates == NULL) {
        return BULLPEN_ERROR;
    }
    *code = candidates[0];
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
