#include "author/check/advice.hpp"

#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::author {
namespace {

using Cause = players::DialogueAdvice::Cause;

/// A program may show the signs of a cause, and yet lose its games by a mistake of its own.
bool explains(Cause cause, const Score& score) {
    switch (cause) {
    case Cause::asks_again:
    case Cause::ends_at_reply:
    case Cause::no_second_guess:
        return score.histogram.size() <= 1; // No game was won after an answer.
    case Cause::guesses_before_reply_ends:
    case Cause::asks_for_cows_first:
    case Cause::several_codes:
        return 2 * score.unsolved() >= score.games();
    default:
        return true;
    }
}

std::string key_advice(std::string_view key, const std::string& value) {
    return fmt::format("set the console key \"{}\", as in:\n  --console {}", key,
                       shell_word(fmt::format("{}={}", key, value)));
}

std::string reply_advice(std::string_view what_it_did, const players::DialogueAdvice& advice) {
    return fmt::format("{}\nIf it reads the answer in another form than \"{}\", {}", what_it_did,
                       printable(advice.reply), key_advice("reply", advice.value));
}

} // namespace

std::optional<players::DialogueAdvice> choose_advice(std::span<const players::DialogueAdvice> noted,
                                                     const Score& score) {
    std::optional<players::DialogueAdvice> chosen;
    for (const players::DialogueAdvice& advice : noted) {
        if (score.unsolved() > 0 && explains(advice.cause, score) &&
            (!chosen || advice.cause < chosen->cause)) {
            chosen = advice;
        }
    }
    return chosen;
}

std::string advice_text(const players::DialogueAdvice& advice, const Rules& rules) {
    switch (advice.cause) {
    case Cause::prints_nothing:
        return "It waited for input before anything had reached the screen.\n"
               "If it prints its guess first, flush the output before it reads, as std::endl,\n"
               "fflush(stdout) and sys.stdout.flush() do.\n"
               "If it reads something before the game, the console key \"input\" can type that.";
    case Cause::short_guess:
        return fmt::format("It printed a number with fewer than {}. If that is the guess {}, print "
                           "its leading zeros,\nor {}",
                           counted(rules.length, "digit"), advice.meant.text(),
                           key_advice("guess", advice.value));
    case Cause::pattern_finds_nothing:
        return fmt::format("It printed the code {0}, but the pattern for the guess doesn't match "
                           "there.\nIf {0} is the guess, {1}",
                           advice.meant.text(), key_advice("guess", advice.value));
    case Cause::no_first_guess:
        return fmt::format("It waited for input before it had shown a guess of {}.\n"
                           "If it shows a menu, set the console key \"input\", as in:\n"
                           "  --console 'input=1'\n"
                           "If it has names for the digits, set \"symbols\".\n"
                           "If it did print a guess, flush the output before it reads.",
                           counted(rules.length, "digit"));
    case Cause::asks_again:
        return reply_advice("It showed the same guess again after each line of the first answer.",
                            advice);
    case Cause::guesses_before_reply_ends:
        return reply_advice("It printed its next guess before the whole answer had been typed.",
                            advice);
    case Cause::asks_for_cows_first:
        return reply_advice("It asked for the cows when Bullpen typed the bulls.", advice);
    case Cause::ends_at_reply:
        return reply_advice("It ended when it read the first answer.", advice);
    case Cause::no_second_guess:
        return reply_advice("It printed no new guess after the first answer.", advice);
    case Cause::several_codes:
        return fmt::format("In one turn it printed several codes, and Bullpen took the last, {}, "
                           "for its guess:\n{}\nIf the guess is {}, {}",
                           advice.taken.text(), advice.output, advice.meant.text(),
                           key_advice("guess", advice.value));
    }
    return "";
}

} // namespace bullpen::author
