#include "game/explain_rules.hpp"

#include "support/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace bullpen::inline game {
namespace {

bool is_letter(int symbol) {
    const int point = symbol - detail::first_other_symbol;
    return point < 0 ? symbol >= 10 : *utf8proc_category_string(point) == 'L';
}

} // namespace

std::string_view symbol_noun_of(const GameRules& rules) {
    if (!rules.has_words() || rules.fields().highest < 10) {
        return "digit";
    }
    return std::ranges::all_of(rules.list()->alphabet(), is_letter) ? "letter" : "symbol";
}

std::string explain_answers(const GameRules& rules) {
    constexpr std::array answers{
        "B counts the bulls: right {0}s in the right place. C counts the cows: right {0}s in "
        "another place.",
        "Each {0} of a guess gets a mark. A bull (B, a filled tile) is in the right place. A cow "
        "(C, an outlined tile) is in another place of the secret. Any other {0} is a miss (-).",
        "The answer says how many {0}s the guess and the secret have in common, in any place.",
        "B counts the bulls: right {0}s in the right place. The answer tells nothing else."};
    constexpr std::array hard_modes{
        "", " A guess must keep each earlier bull in its place, and use each earlier cow.",
        " A guess must fit every earlier answer."};
    const Rules& fields = rules.fields();
    std::string text = answers.at(std::size_t(fields.answer));
    if (fields.answer != Rules::Answers::bulls && (fields.repeats || fields.free_guesses)) {
        text += fields.cows_anywhere
                    ? " A repeated {0} counts each time, even if the secret has it only once."
                    : " A repeated {0} counts only as often as the secret has it.";
    }
    return fmt::format(fmt::runtime(text + hard_modes.at(std::size_t(fields.hard_mode))),
                       symbol_noun_of(rules));
}

std::string describe_word_lists(const GameRules& rules) {
    if (!rules.has_words()) {
        return "";
    }
    return fmt::format("The secrets are a list of {}, with the fingerprint {}. The guesses are a "
                       "list of {}, with the fingerprint {}.",
                       counted(rules.count_secrets(), "word"), rules.list()->secrets_fingerprint(),
                       counted(rules.count_guesses(), "word"), rules.list()->guesses_fingerprint());
}

} // namespace bullpen::inline game
