#include "game/plugin_rules.hpp"

#include "game/digits.hpp"

namespace bullpen::inline game {
namespace {

const GameRules& rules_behind(const bullpen_words* words) {
    return *static_cast<const GameRules*>(words->worker);
}

std::int32_t is_listed_secret(const bullpen_words* words, const bullpen_code* code) {
    return int(rules_behind(words).secret_id(Code(*code)).has_value());
}

std::int32_t is_legal_word(const bullpen_words* words, const bullpen_code* code) {
    return int(rules_behind(words).why_no_guess(Code(*code)).empty());
}

} // namespace

PluginRules::PluginRules(GameRules rules) : rules_(std::move(rules)) {
    const Rules& own = rules_.fields();
    raw_ = {sizeof(bullpen_rules), own.length,         own.lowest,       own.highest,
            own.repeats,           own.leading_zero,   own.free_guesses, int(own.answer),
            own.cows_anywhere,     int(own.hard_mode), nullptr};
    if (rules_.has_words()) {
        words_ = {sizeof(bullpen_words),
                  &rules_,
                  rules_.list()->secrets_fingerprint().c_str(),
                  rules_.list()->guesses_fingerprint().c_str(),
                  is_listed_secret,
                  is_legal_word};
        raw_.words = &words_;
    }
}

void PluginRules::fill(std::span<const CodeId> ids, std::vector<bullpen_code>& codes) const {
    const CodeList* list = rules_.list();
    const int places = rules_.length();
    codes.clear();
    codes.reserve(ids.size());
    for (const CodeId id : ids) {
        codes.push_back((list != nullptr ? list->code(id) : unpack(id, places)).raw());
    }
}

bullpen_turn PluginRules::turn(PackedTurn turn) const {
    return {rules_.code(turn.guess).raw(), counts(turn.answer)};
}

bullpen_marks PluginRules::marks(AnswerId answer) const {
    return rules_.has_marks() ? marks_of(answer, rules_.fields()).raw() : bullpen_marks();
}

bullpen_answer PluginRules::counts(AnswerId answer) const {
    const auto [bulls, cows] = counts_of(answer, rules_.fields());
    return {bulls, cows};
}

AnswerId PluginRules::answer(const bullpen_code& guess, const bullpen_code& secret) const {
    if (guess.length != rules_.length() || secret.length != rules_.length()) {
        throw std::invalid_argument("only a code of " + rules_.length_text() + " can be scored");
    }
    return answer_between(Code(guess), Code(secret), rules_.fields());
}

} // namespace bullpen::inline game
