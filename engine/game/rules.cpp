#include "game/rules.hpp"

#include "game/digits.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::inline game {

bullpen_rules GameRules::for_plugins() const {
    // Naming every field makes the compiler point here when Rules gains one.
    const auto& [length, lowest, highest, repeats, leading_zero, free_guesses] = digits_;
    return {sizeof(bullpen_rules), length, lowest, highest, repeats, leading_zero, free_guesses};
}

std::string GameRules::description() const {
    return describe(digits_);
}

Digest GameRules::fingerprint() const {
    std::string bytes;
    put_rules(bytes, *this);
    return hash_fields({bytes});
}

bool GameRules::has_same_secrets(const GameRules& other) const {
    Rules with_its_guesses = digits_;
    with_its_guesses.free_guesses = other.digits_.free_guesses;
    return with_its_guesses == other.digits_;
}

std::uint64_t GameRules::count_secrets() const {
    return count_codes(digits_);
}

std::uint64_t GameRules::count_guesses() const {
    return count_codes(guess_rules(digits_));
}

std::vector<CodeId> GameRules::secrets() const {
    return all_codes(digits_);
}

std::vector<CodeId> GameRules::guesses() const {
    return all_codes(guess_rules(digits_));
}

// This is Floyd's algorithm.
std::vector<CodeId> GameRules::sample(std::size_t size, RandomStream stream) const {
    const std::size_t count = count_secrets();
    std::vector<bool> taken(count);
    std::vector<CodeId> chosen;
    for (std::size_t last = count - size; last < count; ++last) {
        const std::size_t drawn = stream.below(last + 1);
        const std::size_t index = taken[drawn] ? last : drawn;
        taken[index] = true;
        chosen.push_back(code_at(digits_, index));
    }
    std::ranges::sort(chosen);
    return chosen;
}

std::string GameRules::length_text() const {
    return counted(digits_.length, "digit");
}

bool GameRules::looks_like_code(std::string_view text) const {
    return std::ssize(text) == digits_.length && !Code(text).contains(-1);
}

std::optional<CodeId> GameRules::secret_id(const Code& code) const {
    return digits_.allows(code) ? std::optional(pack(code)) : std::nullopt;
}

std::optional<CodeId> GameRules::guess_id(const Code& code) const {
    return digits_.allows_guess(code) ? std::optional(pack(code)) : std::nullopt;
}

std::string GameRules::why_no_secret(const Code& code) const {
    return why_illegal(code, digits_).value_or("");
}

std::string GameRules::why_no_guess(const Code& code) const {
    return why_illegal(code, guess_rules(digits_)).value_or("");
}

Code GameRules::code(CodeId id) const {
    return unpack(id, digits_.length);
}

void GameRules::fill_for_plugins(std::span<const CodeId> ids,
                                 std::vector<bullpen_code>& codes) const {
    const int places = digits_.length;
    codes.clear();
    codes.reserve(ids.size());
    for (const CodeId id : ids) {
        codes.push_back(unpack(id, places).raw());
    }
}

void GameRules::append_text(std::string& text, CodeId id) const {
    for (int shift = 4 * (digits_.length - 1); shift >= 0; shift -= 4) {
        text += "0123456789abcdef"[id >> shift & 15];
    }
}

std::optional<Code> GameRules::with_lost_zeros(const Code& number) const {
    if (digits_.lowest > 0 || number.raw().length >= digits_.length) {
        return std::nullopt;
    }
    return Code(std::string(digits_.length - number.size(), '0') + number.text());
}

int GameRules::most_answers() const {
    // Bulls and cows add up to the length at most, and one wrong place can't hold a cow.
    return ((digits_.length + 1) * (digits_.length + 2) / 2) - 1;
}

AnswerId GameRules::answer(CodeId guess, CodeId secret) const {
    return answer_id(score(code(guess), code(secret)));
}

AnswerId GameRules::winning_answer() const {
    return answer_id({.bulls = digits_.length});
}

bool GameRules::fits(CodeId secret, std::span<const PackedTurn> history) const {
    return std::ranges::all_of(
        history, [&](const PackedTurn& turn) { return answer(turn.guess, secret) == turn.answer; });
}

std::string GameRules::answer_text(AnswerId answer, AnswerForm form) const {
    const auto [bulls, cows] = answer_of(answer);
    switch (form) {
    case AnswerForm::words:
        return in_words({bulls, cows});
    case AnswerForm::brief:
        return fmt::format("{}B {}C", bulls, cows);
    case AnswerForm::key:
        break;
    }
    return fmt::format("{},{}", bulls, cows);
}

std::string GameRules::turn_text(PackedTurn turn, AnswerForm form) const {
    return fmt::format("{} ({})", text(turn.guess), answer_text(turn.answer, form));
}

Turn GameRules::turn_for_plugins(PackedTurn turn) const {
    return turn_of(turn, digits_.length);
}

void put_rules(std::string& bytes, const GameRules& rules) {
    put(bytes, rules.for_plugins());
}

GameRules take_rules(ByteReader& reader) {
    const auto raw = reader.take<bullpen_rules>();
    return Rules{
        raw.length,           raw.lowest, raw.highest, raw.repeats != 0, raw.leading_zero != 0,
        raw.free_guesses != 0};
}

} // namespace bullpen::inline game
