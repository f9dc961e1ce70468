// A sign that Bullpen and a console program misunderstand each other.
#pragma once

#include <cstdint>
#include <string>

namespace bullpen::players {

/// The texts may hold untrusted bytes from the program.
struct DialogueAdvice {
    /// If several were seen, the earlier one here is the likelier. Stored matches hold these
    /// numbers.
    enum class Cause : std::uint8_t {
        prints_nothing, ///< it waits before any output has arrived, so it may not flush
        short_guess,    ///< it leaves out leading zeros
        pattern_finds_nothing,
        no_first_guess, ///< it printed something else, such as a menu
        asks_again,     ///< it repeats its guess after each line of the first answer
        guesses_before_reply_ends,
        asks_for_cows_first,
        ends_at_reply,
        several_codes, ///< the last code of a turn may not be its guess
        no_second_guess,
        doubtful_word, ///< the guess of a word game was unclear; this is told even if all were won
    };

    Cause cause = Cause::prints_nothing;
    std::string value{};  ///< one to try for the console key "guess" or "reply"
    std::string reply{};  ///< the key "reply" as it was
    std::string output{}; ///< the end of what it printed in that turn
    std::string taken{};  ///< what Bullpen took for the guess
    std::string meant{};  ///< what the guess may have been

    friend bool operator==(const DialogueAdvice&, const DialogueAdvice&) = default;
};

} // namespace bullpen::players
