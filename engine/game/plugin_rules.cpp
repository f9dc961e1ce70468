#include "game/plugin_rules.hpp"

#include "game/digits.hpp"

#include <algorithm>
#include <cstring>

namespace bullpen::inline game {
namespace {

/// A code that is too long is quoted to its author. Any bullpen_code has the usual room, even if
/// the plugin's lists have less, and a symbol that was lost must show as "?" and not as "0".
Code read_plugin_code(const bullpen_code* code, int room) {
    bullpen_code own{.length = code->length, .digits = {}};
    const int kept = std::max(room, max_packed_length);
    for (int place = 0; place < std::min(own.length, BULLPEN_MAX_LENGTH); ++place) {
        own.digits[place] = place < kept ? code->digits[place] : -1;
    }
    return Code(own);
}

const GameRules& rules_behind(const bullpen_words* words) {
    return *static_cast<const GameRules*>(words->worker);
}

std::int32_t is_listed_secret(const bullpen_words* words, const bullpen_code* code) {
    return int(rules_behind(words)
                   .secret_id(read_plugin_code(code, rules_behind(words).length()))
                   .has_value());
}

std::int32_t is_legal_word(const bullpen_words* words, const bullpen_code* code) {
    return int(rules_behind(words)
                   .why_no_guess(read_plugin_code(code, rules_behind(words).length()))
                   .empty());
}

} // namespace

PluginRules::PluginRules(GameRules rules)
    : rules_(std::move(rules)), room_(std::max(rules_.length(), max_packed_length)),
      digit_offset_(rules_.fields().lowest - rules_.packed_rules().lowest) {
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

Code PluginRules::read(const bullpen_code* code) const {
    return read_plugin_code(code, room_);
}

void PluginRules::write(const Code& code, void* place) const {
    std::memcpy(place, &code.raw(), (1 + code.size()) * sizeof(int));
}

inline void PluginRules::write(CodeId id, std::int32_t* place) const {
    if (rules_.is_packed() && room_ == max_packed_length) { // This is quicker than making a Code.
        *place = rules_.length();
        unpack_digits(id, rules_.length(), digit_offset_, place + 1);
    } else {
        write(rules_.code(id), place);
    }
}

void PluginRules::fill(std::span<const CodeId> ids, PluginArray& codes) const {
    const std::size_t size = ints_in_code();
    codes.resize(ids.size() * size);
    for (std::int32_t* next = codes.data(); const CodeId id : ids) {
        write(id, next);
        next += size;
    }
}

void PluginRules::append(const Code& code, PluginArray& codes) const {
    codes.resize(codes.size() + ints_in_code());
    write(code, &codes[codes.size() - ints_in_code()]);
}

void PluginRules::write(PackedTurn turn, std::int32_t* place) const {
    write(turn.guess, place);
    const auto [bulls, cows] = counts(turn.answer);
    place[ints_in_code()] = bulls;
    place[ints_in_code() + 1] = cows;
}

bullpen_marks PluginRules::marks(AnswerId answer) const {
    return rules_.has_marks() ? marks_of(answer, rules_.fields()).raw() : bullpen_marks();
}

bullpen_answer PluginRules::counts(AnswerId answer) const {
    const auto [bulls, cows] = counts_of(answer, rules_.fields());
    return {bulls, cows};
}

AnswerId PluginRules::answer(const bullpen_code* guess, const bullpen_code* secret) const {
    if (guess->length != rules_.length() || secret->length != rules_.length()) {
        throw std::invalid_argument("only a code of " + rules_.length_text() + " can be scored");
    }
    if (room_ == BULLPEN_MAX_LENGTH) { // Copying the codes would take longer than scoring them.
        return answer_between(*reinterpret_cast<const Code*>(guess),
                              *reinterpret_cast<const Code*>(secret), rules_.fields());
    }
    return answer_between(read(guess), read(secret), rules_.fields());
}

} // namespace bullpen::inline game
