/* The C interface between Bullpen and a strategy.
 *
 * A plugin is a shared library that exports one symbol, `bullpen_entry`. All calls happen on one
 * thread, in a worker process. No exception or allocation crosses this interface.
 *
 * A struct that begins with `size` may gain fields at its end; the others never change. So a
 * plugin that was built once keeps loading. */
#ifndef BULLPEN_PLUGIN_H
#define BULLPEN_PLUGIN_H

/* NOLINTBEGIN(modernize-*, performance-enum-size): this header is C as well as C++. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How many symbols a bullpen_code has room for. Bullpen compiles a source with 32 if the game's
 * codes are longer than 8. For a library that you build yourself, pass -DBULLPEN_MAX_LENGTH=32. */
#ifndef BULLPEN_MAX_LENGTH
#define BULLPEN_MAX_LENGTH 8
#endif

enum {
    BULLPEN_ABI_VERSION = 1,
    BULLPEN_MAX_MARKS = 8,   /* symbols in a code whose answer is marks */
    BULLPEN_MAX_PARTS = 6561 /* different answers to one guess */
};

/* A plugin's `max_length` if each code of its lists has room for just the length of the rules. */
enum { BULLPEN_LENGTH_OF_RULES = -1 };

/* The games that a plugin understands. In any other, it is `unsupported`. */
enum {
    BULLPEN_DIGIT_GAMES = 0, /* bulls and cows, with digits from 0 to 15 and no hard mode */
    BULLPEN_WORD_GAMES = 1   /* also words, every kind of answer, and the hard modes */
};

typedef int32_t bullpen_status;
enum { BULLPEN_OK = 0, BULLPEN_ERROR = 1, BULLPEN_OUT_OF_MEMORY = 2, BULLPEN_DECLINED = 3 };

/* A symbol is a number: 0 to 9 for a digit, 10 to 35 for a to z, and 36 plus its code point for any
 * other character. Those past `length` are ignored. */
typedef struct bullpen_code {
    int32_t length;
    int32_t digits[BULLPEN_MAX_LENGTH];
} bullpen_code;

typedef struct bullpen_answer {
    int32_t bulls;
    int32_t cows;
} bullpen_answer;

typedef struct bullpen_turn {
    bullpen_code guess;
    bullpen_answer answer;
} bullpen_turn;

/* A character for each place, and then a zero byte: 'B' for a bull, 'C' for a cow, '-' for a miss.
 */
typedef struct bullpen_marks {
    char text[BULLPEN_MAX_MARKS + 1];
} bullpen_marks;

/* What a guess is told. The winning answer is always `length` bulls. */
enum {
    BULLPEN_ANSWER_BULLS_COWS = 0,
    BULLPEN_ANSWER_MARKS = 1,  /* a mark for each place; `bulls` and `cows` count the marks */
    BULLPEN_ANSWER_SHARED = 2, /* bulls plus cows, as one number in `cows` */
    BULLPEN_ANSWER_BULLS = 3   /* `cows` is always 0 */
};

enum {
    BULLPEN_HARD_MODE_OFF = 0,
    BULLPEN_HARD_MODE_HINTS = 1, /* a guess keeps each bull in its place, and uses each cow */
    BULLPEN_HARD_MODE_STRICT = 2 /* a guess fits every earlier answer */
};

/* The lists of a word game. */
typedef struct bullpen_words bullpen_words;
struct bullpen_words {
    uint32_t size;
    const void* worker; /* not for the plugin */
    /* Each is the same text only for the same list. */
    const char* secrets_fingerprint;
    const char* guesses_fingerprint;
    /* Each returns 0 or 1. A hard mode may forbid a guess that `allows_guess` accepts. */
    int32_t (*allows_secret)(const bullpen_words* self, const bullpen_code* code);
    int32_t (*allows_guess)(const bullpen_words* self, const bullpen_code* code);
};

typedef struct bullpen_rules {
    uint32_t size;
    int32_t length;
    int32_t lowest;
    int32_t highest;
    int32_t repeats;      /* 0 or 1 */
    int32_t leading_zero; /* 0 or 1 */
    /* 1 if a guess may repeat digits or begin with 0, even if a secret may not. An older Bullpen
     * lacks this field, so check `size`. */
    int32_t free_guesses;
    /* An older Bullpen lacks the rest too. */
    int32_t answer;             /* one of BULLPEN_ANSWER_* */
    int32_t cows_anywhere;      /* 1 if a symbol is a cow whenever the secret has it elsewhere */
    int32_t hard_mode;          /* one of BULLPEN_HARD_MODE_* */
    const bullpen_words* words; /* NULL in a game of digits */
} bullpen_rules;

enum {
    BULLPEN_COST_SUM = 0,  /* the sum of `of_part` over the parts */
    BULLPEN_COST_MAX = 1,  /* the greatest `of_part` among the parts */
    BULLPEN_COST_WHOLE = 2 /* `of_parts`: any function of all the sizes, and slower */
};

/* What a guess costs, given the sizes of the non-empty parts into which it splits the candidates.
 * The worker calls the function that `kind` names, during `best_guess` only, in any order and with
 * sizes that may belong to no guess. It must return a finite number. */
typedef struct bullpen_cost {
    uint32_t size;
    int32_t kind;
    void* context;
    double (*of_part)(void* context, int32_t size);
    double (*of_parts)(void* context, const int32_t* sizes, size_t count); /* largest first */
    /* 0, or a promise that at one position this label and function always mean one cost. The
     * worker may then answer from memory, which spares a replay the searches of earlier turns. */
    uint64_t label;
} bullpen_cost;

/* The worker fills this in. It, and every pointer that it gives, lives until the call that
 * received it returns. Pass the position itself as `self`. */
typedef struct bullpen_position bullpen_position;
struct bullpen_position {
    uint32_t size;
    void* worker; /* not for the plugin */
    const bullpen_rules* rules;
    const bullpen_turn* history; /* oldest first */
    size_t turns;

    /* Every code that may be the secret, ascending. */
    const bullpen_code* (*codes)(const bullpen_position* self, size_t* count);
    /* The codes that fit the history, ascending: at least one. NULL on failure. */
    const bullpen_code* (*candidates)(const bullpen_position* self, size_t* count);
    /* Uniform in [0, n), or 0 if n is 0. The stream depends on seed, round and history alone. */
    uint64_t (*random)(const bullpen_position* self, uint64_t n);
    /* An option as UTF-8 text, or NULL if it isn't set. */
    const char* (*option)(const bullpen_position* self, const char* name);
    /* Writes the sizes of the non-empty parts into which a legal guess splits the candidates,
     * largest first, to an array of BULLPEN_MAX_PARTS. Returns how many, or 0 on failure. */
    size_t (*parts)(const bullpen_position* self, const bullpen_code* guess, int32_t* sizes);
    /* The legal guess of least cost. Ties go to a candidate, then to the lowest code; costs that
     * differ by rounding alone are tied. */
    bullpen_status (*best_guess)(const bullpen_position* self, const bullpen_cost* cost,
                                 bullpen_code* guess);
    /* Sets the reason for the failure that the plugin is about to return. The text is copied. */
    void (*explain)(const bullpen_position* self, const char* reason);
    /* The reason last set, by `explain` or by a function above that failed. Never NULL. */
    const char* (*reason)(const bullpen_position* self);
    /* The position after the first `turns` turns of the history, or NULL if it has fewer. It gives
     * the lists and random numbers that it gave in its own turn, so a game can be replayed. */
    const bullpen_position* (*earlier)(const bullpen_position* self, size_t turns);

    /* The next two let a loop play a game at a time. An older Bullpen lacks them, so check `size`.
     *
     * A `guess` that replays a loop calls this first. If it returns 1, the loop may use `ask`. */
    int32_t (*begin_loop)(const bullpen_position* self);
    /* Makes a guess in the latest position, and returns the position after its answer. The worker
     * is copied here for each answer. It doesn't return from a guess that wins or is illegal. */
    const bullpen_position* (*ask)(const bullpen_position* self, const bullpen_code* guess);

    /* An older Bullpen lacks the rest, so check `size`.
     *
     * Every guess that is legal in this position, ascending. In a word game, it keeps to the lists
     * even if guesses are free. */
    const bullpen_code* (*guesses)(const bullpen_position* self, size_t* count);
    /* The marks of each turn of the history. NULL if the game's answer isn't marks. */
    const bullpen_marks* marks;
    /* The answer under these rules, for any two codes of their length. `marks` may be NULL, and
     * gets empty text if the game's answer isn't marks. */
    bullpen_status (*score)(const bullpen_position* self, const bullpen_code* guess,
                            const bullpen_code* secret, bullpen_answer* answer,
                            bullpen_marks* marks);
    /* 1 if the code would have given every answer of the history, 0 if not, and -1 on failure. */
    int32_t (*fits)(const bullpen_position* self, const bullpen_code* code);
    /* From 1 to `n` different candidates, chosen with the position's random numbers. NULL on
     * failure. It works in a game that is too large to list, where `codes`, `guesses`,
     * `candidates`, `parts` and `best_guess` fail. A plugin that then returns an error is
     * `unsupported`. */
    const bullpen_code* (*sample)(const bullpen_position* self, size_t n, size_t* count);
};

typedef struct bullpen_plugin {
    uint32_t abi_version; /* BULLPEN_ABI_VERSION */
    uint32_t size;        /* sizeof(bullpen_plugin) */
    /* One line, or NULL. The worker reads it after `prepare`. */
    const char* description;
    /* May be NULL. Called once in each worker, before any guess, with an empty history.
     * BULLPEN_DECLINED says that the strategy isn't made for these rules. */
    bullpen_status (*prepare)(const bullpen_position* start);
    /* Called for each position, in an order that is unlike a game's. `guess` arrives as zeros,
     * with the rules' length. A failure forfeits the games that pass through the position. */
    bullpen_status (*guess)(const bullpen_position* position, bullpen_code* guess);
    /* BULLPEN_DIGIT_GAMES or BULLPEN_WORD_GAMES. */
    int32_t understands;
    /* BULLPEN_MAX_LENGTH, which decides the size of a bullpen_code and a bullpen_turn. 0 means 8.
     */
    int32_t max_length;
} bullpen_plugin;

/* The plugin defines this. */
__attribute__((visibility("default"))) extern const bullpen_plugin bullpen_entry;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
