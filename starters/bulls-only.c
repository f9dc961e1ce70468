/* A strategy for Bulls and Cows, Wordle and similar games. A code is a row of digits, or a word.
 * Bullpen calls `guess` once for each position: the rules, and the guesses and answers so far.
 * Calls come from many games, mixed, so keep nothing between them.
 *
 * This one wins slowly, because it uses only a part of each answer. Make it use all of it.
 * In the strict hard mode, most of its guesses are illegal until you do. */
#include <bullpen/plugin.h>

static int may_be_secret(const bullpen_code* code, const bullpen_turn* turn,
                         const bullpen_rules* rules) {
    int bulls = 0;
    int found = 0; /* the symbols of the guess that the code has in any place */
    for (int place = 0; place < code->length; ++place) {
        int has_symbol = 0;
        for (int other = 0; other < code->length; ++other) {
            has_symbol = has_symbol || turn->guess.digits[place] == code->digits[other];
        }
        bulls += turn->guess.digits[place] == code->digits[place];
        found += has_symbol;
    }
    if (rules->answer == BULLPEN_ANSWER_SHARED) { /* Its one number is in `cows`. */
        return bulls < code->length && found >= turn->answer.cows &&
               (found == 0 || turn->answer.cows > 0);
    }
    return bulls == turn->answer.bulls;
}

static bullpen_status guess(const bullpen_position* position, bullpen_code* code) {
    /* All the possible secrets, or the guesses that use the hints. Bullpen owns the list. */
    size_t count = 0;
    const bullpen_code* codes = position->rules->hard_mode == BULLPEN_HARD_MODE_HINTS
                                    ? position->guesses(position, &count)
                                    : position->codes(position, &count);
    for (size_t i = 0; i < count; ++i) {
        int fits = 1;
        for (size_t k = 0; k < position->turns; ++k) {
            fits = fits && may_be_secret(&codes[i], &position->history[k], position->rules);
        }
        if (fits) {
            *code = codes[i];
            return BULLPEN_OK;
        }
    }
    return BULLPEN_ERROR;
}

/* Bullpen looks for this name. */
const bullpen_plugin bullpen_entry = {
    .abi_version = BULLPEN_ABI_VERSION,
    .size = sizeof(bullpen_plugin),
    .guess = guess,
    .understands = BULLPEN_WORD_GAMES, /* as well as the games of digits */
    .max_length = BULLPEN_MAX_LENGTH,
};
