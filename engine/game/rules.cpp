#include "game/rules.hpp"

#include "game/digits.hpp"
#include "game/unlisted_codes.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

namespace bullpen::inline game {
namespace {

/// In bytes, this stands where an id would, and the symbols of an unlisted code follow it.
constexpr CodeId unlisted_code_follows = ~CodeId{0};

Rules fields_for_words(Rules rules, const CodeList& words) {
    rules.length = words.length();
    rules.lowest = words.alphabet().front();
    rules.highest = words.alphabet().back();
    rules.repeats = rules.leading_zero = true;
    return rules;
}

} // namespace

Code typed_code(std::string_view text) {
    return Code(composed_lower_case(text));
}

GameRules::GameRules(const Rules& digits) : fields_(digits) {
    const std::uint64_t guesses = count_codes(guess_rules(digits));
    if (!needs_list(digits) && can_be_packed(digits) && guesses <= max_codes) {
        return;
    }
    if (guesses <= max_listed_codes) {
        list_ = std::make_shared<CodeList>(
            spell_all_codes(digits),
            has_more_guesses(digits) ? spell_all_codes(guess_rules(digits)) : std::vector<Code>());
    } else {
        unlisted_ = std::make_shared<UnlistedCodes>(0);
    }
}

GameRules::GameRules(const Rules& rules, CodeList words)
    : fields_(fields_for_words(rules, words)), has_words_(true),
      list_(std::make_shared<CodeList>(std::move(words))),
      unlisted_(rules.free_guesses ? std::make_shared<UnlistedCodes>(list_->size()) : nullptr) {}

Rules GameRules::packed_rules() const {
    Rules rules = fields_;
    rules.lowest -= digit_offset();
    rules.highest -= digit_offset();
    rules.leading_zero |= digit_offset() > 0;
    return rules;
}

GameRules GameRules::with_new_ids() const {
    GameRules copy = *this;
    if (unlisted_) {
        copy.unlisted_ = std::make_shared<UnlistedCodes>(unlisted_->first_id());
    }
    return copy;
}

void GameRules::require_list() const {
    if (!can_be_listed()) {
        throw UsageError("this needs a list of every code, but there are too many codes of " +
                         description());
    }
}

Digest GameRules::fingerprint() const {
    // A plugin sees this field even where it changes nothing.
    return hash_fields({full_description(), fields_.leading_zero ? "1" : "0"});
}

bool operator==(const GameRules& a, const GameRules& b) {
    return a.fields_ == b.fields_ && a.has_same_secrets(b) &&
           (!a.has_words_ || a.list_->guesses_fingerprint() == b.list_->guesses_fingerprint());
}

bool GameRules::has_same_secrets(const GameRules& other) const {
    if (has_words_ || other.has_words_) {
        return has_words_ == other.has_words_ &&
               list_->secrets_fingerprint() == other.list_->secrets_fingerprint();
    }
    const auto of_secrets = [](const Rules& rules) {
        return Rules{rules.length, rules.lowest, rules.highest, rules.repeats, rules.leading_zero};
    };
    return of_secrets(fields_) == of_secrets(other.fields_);
}

std::uint64_t GameRules::count_secrets() const {
    return list_ ? list_->secrets().size() : count_codes(fields_);
}

std::uint64_t GameRules::count_guesses() const {
    return list_ ? list_->size() : count_codes(guess_rules(fields_));
}

int GameRules::count_symbols() const {
    return has_words_ ? int(list_->alphabet().size()) : fields_.highest - fields_.lowest + 1;
}

std::vector<CodeId> GameRules::secrets() const {
    require_list();
    return list_ ? list_->secrets() : all_codes(packed_rules());
}

std::vector<CodeId> GameRules::guesses() const {
    require_list();
    if (!list_) {
        return all_codes(guess_rules(packed_rules()));
    }
    std::vector<CodeId> ids(list_->size());
    std::iota(ids.begin(), ids.end(), 0);
    return ids;
}

std::vector<CodeId> GameRules::sample_without_list(std::size_t size, RandomStream& stream) const {
    std::set<Code> codes;
    while (codes.size() < size) {
        codes.insert(draw_code(fields_, stream));
    }
    std::vector<CodeId> ids(size);
    std::ranges::transform(codes, ids.begin(), std::bind_front(&UnlistedCodes::id_of, unlisted_));
    return ids;
}

// This is Floyd's algorithm.
std::vector<CodeId> GameRules::sample(std::size_t size, RandomStream stream) const {
    if (!can_be_listed()) {
        return sample_without_list(size, stream);
    }
    const std::size_t count = count_secrets();
    std::vector<bool> taken(count);
    std::vector<CodeId> chosen;
    for (std::size_t last = count - size; last < count; ++last) {
        const std::size_t drawn = stream.below(last + 1);
        const std::size_t index = taken[drawn] ? last : drawn;
        taken[index] = true;
        chosen.push_back(list_ ? list_->secrets()[index] : code_at(packed_rules(), index));
    }
    std::ranges::sort(chosen);
    return chosen;
}

bool GameRules::is_row_of_symbols(const Code& code) const {
    return code.raw().length == length() && std::ranges::all_of(code, [&](int symbol) {
               return has_words_ ? list_->index_of(symbol).has_value()
                                 : symbol >= 0 && symbol <= std::max(15, fields_.highest);
           });
}

bool GameRules::looks_like_code(std::string_view text) const {
    return is_row_of_symbols(typed_code(text));
}

CodeId GameRules::id_of_digits(const Code& code) const {
    return unlisted_ ? unlisted_->id_of(code) : pack(code, digit_offset());
}

std::optional<CodeId> GameRules::secret_id(const Code& code) const {
    if (!list_) {
        return fields_.allows(code) ? std::optional(id_of_digits(code)) : std::nullopt;
    }
    const std::optional<CodeId> id = list_->find(code);
    return id && std::ranges::binary_search(list_->secrets(), *id) ? id : std::nullopt;
}

std::optional<CodeId> GameRules::guess_id(const Code& code,
                                          std::span<const PackedTurn> history) const {
    if (!list_) {
        return fields_.allows_guess(code) ? std::optional(id_of_digits(code)) : std::nullopt;
    }
    const std::optional<CodeId> id = list_->find(code);
    if ((!id && !(unlisted_ && is_row_of_symbols(code))) ||
        ignored_turn(code, history) != nullptr) {
        return std::nullopt;
    }
    return id ? *id : unlisted_->id_of(code);
}

const PackedTurn* GameRules::ignored_turn(const Code& code,
                                          std::span<const PackedTurn> history) const {
    for (const PackedTurn& turn : history.first(has_hard_mode() ? history.size() : 0)) {
        const Code guess = this->code(turn.guess);
        if (!keeps_to_answer(guess, turn.answer, answer_between(guess, code, fields_), fields_)) {
            return &turn;
        }
    }
    return nullptr;
}

Code GameRules::code(CodeId id) const {
    return is_packed()                        ? unpack(id, length(), digit_offset())
           : unlisted_ && unlisted_->owns(id) ? unlisted_->code(id)
                                              : list_->code(id);
}

bool GameRules::has_lower_code(CodeId a, CodeId b) const {
    return code(a) < code(b);
}

void GameRules::append_text(std::string& text, CodeId id) const {
    if (!is_packed() || digit_offset() > 0) {
        text += this->text(id);
        return;
    }
    for (int shift = 4 * (length() - 1); shift >= 0; shift -= 4) {
        text += "0123456789abcdef"[id >> shift & 15];
    }
}

std::optional<Code> GameRules::with_lost_zeros(const Code& number) const {
    if (fields_.lowest > 0 || number.raw().length >= length()) {
        return std::nullopt;
    }
    return Code(std::string(length() - number.size(), '0') + number.text());
}

int GameRules::most_answers() const {
    switch (fields_.answer) {
    case Rules::Answers::marks:
        return answer_ids_;
    case Rules::Answers::shared:
        return length() + 2;
    case Rules::Answers::bulls:
        return length() + 1;
    case Rules::Answers::bulls_cows:
        break;
    }
    // Bulls and cows add up to the length at most, and one wrong place can't hold a counted cow.
    return ((length() + 1) * (length() + 2) / 2) - (fields_.cows_anywhere ? 0 : 1);
}

AnswerId GameRules::answer(CodeId guess, CodeId secret) const {
    return answer_between(code(guess), code(secret), fields_);
}

bool GameRules::fits(CodeId secret, std::span<const PackedTurn> history) const {
    return std::ranges::all_of(
        history, [&](const PackedTurn& turn) { return answer(turn.guess, secret) == turn.answer; });
}

void GameRules::put_any_code(std::string& bytes, CodeId id) const {
    if (!unlisted_->owns(id)) {
        put(bytes, id);
        return;
    }
    put(bytes, unlisted_code_follows);
    for (const int symbol : unlisted_->code(id)) {
        put(bytes, symbol);
    }
}

CodeId GameRules::take_any_code(ByteReader& reader) const {
    const auto id = reader.take<CodeId>();
    if (list_ && id < list_->size()) {
        return id;
    }
    Code code;
    for (int place = 0; id == unlisted_code_follows && place < length(); ++place) {
        code.push_back(reader.take<int>());
    }
    const std::optional<CodeId> unlisted = guess_id(code);
    return unlisted ? *unlisted : throw Malformed("it holds an impossible code");
}

void put_rules(std::string& bytes, const GameRules& rules) {
    // Naming every field makes the compiler point here when Rules gains one.
    const auto& [length, lowest, highest, repeats, leading_zero, free_guesses, answer,
                 cows_anywhere, hard_mode, words] = rules.fields();
    put(bytes, std::array<int, 10>{length, lowest, highest, repeats, leading_zero, free_guesses,
                                   int(answer), cows_anywhere, int(hard_mode), rules.has_words()});
    if (rules.has_words()) {
        rules.list()->put(bytes);
    }
}

GameRules take_rules(ByteReader& reader) {
    const auto [length, lowest, highest, repeats, leading_zero, free_guesses, answer, cows_anywhere,
                hard_mode, has_words] = reader.take<std::array<int, 10>>();
    const Rules fields{length,
                       lowest,
                       highest,
                       repeats != 0,
                       leading_zero != 0,
                       free_guesses != 0,
                       Rules::Answers(answer),
                       cows_anywhere != 0,
                       Rules::HardMode(hard_mode)};
    return has_words != 0 ? GameRules(fields, CodeList(reader)) : GameRules(fields);
}

} // namespace bullpen::inline game
