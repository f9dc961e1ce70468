// What a code and an answer mean. The layers above the solver hold them as ids, and ask this type
// to read, spell, judge or list them.
#pragma once

#include "game/answers.hpp"
#include "game/code_list.hpp"
#include "game/history.hpp"
#include "support/hash.hpp"
#include "support/random.hpp"

#include <memory>
#include <utility>

namespace bullpen::inline game {

class UnlistedCodes;

/// Reads a code as a person types it, in any letter case and any Unicode form. It may be illegal.
Code typed_code(std::string_view text);

/// Whether a game of digits has a rule that only a search over a list knows.
constexpr bool needs_list(const Rules& digits) {
    return digits.answer != Rules::Answers::bulls_cows || digits.cows_anywhere ||
           digits.hard_mode != Rules::HardMode::off;
}

/// A Code is what an entry or a person gave us, so it may be illegal. A CodeId is always a legal
/// first guess, and means the same to every copy of its rules. Copies are cheap.
class GameRules {
public:
    /// The classic game.
    GameRules() = default;
    /// The digits must lie within 0-z, and make a code. If they need a list, they may make no more
    /// than `max_listed_codes` guesses.
    GameRules(const Rules& digits);
    /// A word game. The fields of `rules` that describe digits are ignored.
    GameRules(const Rules& rules, CodeList words);

    // For the searches, which depend on the kind of game.

    /// Its `words` is always null.
    const Rules& fields() const { return fields_; }
    /// Whether the ids are packed digits (digits.hpp).
    bool is_packed() const { return !list_ && !unlisted_; }
    /// The rules of those ids. Digits beyond f are moved down to begin at 0.
    Rules packed_rules() const;
    /// It is null if the ids are packed, or if the game is too large to list.
    const CodeList* list() const { return list_.get(); }

    // The game as a whole.

    bool has_words() const { return has_words_; }
    bool has_marks() const { return fields_.answer == Rules::Answers::marks; }
    bool has_hard_mode() const { return fields_.hard_mode != Rules::HardMode::off; }
    /// Whether a guess must fit every earlier answer.
    bool is_strict() const { return fields_.hard_mode == Rules::HardMode::strict; }
    /// If it can't, `secrets` and `guesses` throw UsageError, and the counts may be too low.
    bool can_be_listed() const { return list_ || !unlisted_; }
    /// Whether its codes need more room than a plugin has by default.
    bool has_long_codes() const { return length() > 8; }
    /// Whether some legal guesses are missing from `guesses()`.
    bool has_unlisted_guesses() const { return unlisted_ != nullptr; }
    /// What an entry must declare to play: BULLPEN_DIGIT_GAMES or BULLPEN_WORD_GAMES.
    int level_to_understand() const {
        return has_words_ || needs_list(fields_) || fields_.highest > 15 ? BULLPEN_WORD_GAMES
                                                                         : BULLPEN_DIGIT_GAMES;
    }
    /// Such as "4 distinct digits from 0-9", or "a word of 5 letters from a list of 2315".
    std::string description() const;
    /// The description, and the fingerprints of any word lists.
    std::string full_description() const;
    /// It differs between any two games, so it can be part of the name of a stored result.
    Digest fingerprint() const;
    /// Whether they have the same secrets. Their ids may still differ.
    bool has_same_secrets(const GameRules& other) const;

    /// The same rules, but they forget the ids of unlisted codes, and the memory that those take.
    /// Ids that they give out one after another are ascending.
    GameRules with_new_ids() const;

    // Listing codes. Each list has the lowest code first.

    /// Compares ids as their codes compare. The rules must outlive it.
    auto code_order() const {
        return [this](CodeId a, CodeId b) { return unlisted_ ? has_lower_code(a, b) : a < b; };
    }
    std::uint64_t count_secrets() const;
    std::uint64_t count_guesses() const;
    int count_symbols() const;
    std::vector<CodeId> secrets() const;
    std::vector<CodeId> guesses() const;
    /// Each set of so many secrets is equally likely.
    std::vector<CodeId> sample(std::size_t size, RandomStream stream) const;

    // Reading and spelling codes.

    /// How many symbols a code has.
    int length() const { return fields_.length; }
    /// Such as "4 digits" or "5 letters".
    std::string length_text() const;
    /// Whether the text is a row of that many symbols, even if it breaks another rule.
    bool looks_like_code(std::string_view text) const;
    std::optional<CodeId> secret_id(const Code& code) const;
    /// The history matters only in a hard mode.
    std::optional<CodeId> guess_id(const Code& code,
                                   std::span<const PackedTurn> history = {}) const;
    /// For an illegal code, a phrase such as "repeats the digit 1". It is empty for a legal one.
    std::string why_no_secret(const Code& code) const;
    std::string why_no_guess(const Code& code, std::span<const PackedTurn> history = {}) const;
    Code code(CodeId id) const;
    /// A word may hold any visible character, such as a quotation mark or <.
    std::string text(CodeId id) const { return code(id).text(); }
    /// The same as `text += this->text(id)`, but quick enough for millions of codes.
    void append_text(std::string& text, CodeId id) const;
    /// An integer prints 0123 as 123. This puts such zeros back, if the game has a 0.
    std::optional<Code> with_lost_zeros(const Code& number) const;

    // Answers.

    /// No guess can get more different answers than this.
    int most_answers() const;
    /// Every AnswerId is less than this.
    int answer_ids() const { return answer_ids_; }
    AnswerId answer(CodeId guess, CodeId secret) const;
    bool wins(AnswerId answer) const { return answer == winning_answer_; }
    AnswerId winning_answer() const { return winning_answer_; }
    /// Whether this secret would have given every answer of the history.
    bool fits(CodeId secret, std::span<const PackedTurn> history) const;
    std::string answer_text(AnswerId answer, AnswerForm form) const;
    /// Such as "0123 (1B 2C)".
    std::string turn_text(PackedTurn turn, AnswerForm form) const;

    // Ids as bytes, for a worker or a file. Reading throws Malformed.

    void put_code(std::string& bytes, CodeId id) const {
        unlisted_ ? put_any_code(bytes, id) : put(bytes, id);
    }
    CodeId take_code(ByteReader& reader) const {
        return is_packed() ? reader.take<CodeId>() : take_any_code(reader);
    }
    void put_answer(std::string& bytes, AnswerId answer) const {
        has_short_answers() ? put(bytes, std::uint8_t(answer)) : put(bytes, answer);
    }
    AnswerId take_answer(ByteReader& reader) const {
        const AnswerId answer =
            has_short_answers() ? reader.take<std::uint8_t>() : reader.take<AnswerId>();
        return std::cmp_less(answer, answer_ids_)
                   ? answer
                   : throw Malformed("it holds an impossible answer");
    }
    void put_turn(std::string& bytes, PackedTurn turn) const {
        put_code(bytes, turn.guess);
        put_answer(bytes, turn.answer);
    }
    PackedTurn take_turn(ByteReader& reader) const {
        return {take_code(reader), take_answer(reader)};
    }

    friend bool operator==(const GameRules& a, const GameRules& b);

private:
    int digit_offset() const { return fields_.highest > 15 ? fields_.lowest : 0; }
    CodeId id_of_digits(const Code& code) const;
    bool has_lower_code(CodeId a, CodeId b) const;
    void require_list() const;
    std::vector<CodeId> sample_without_list(std::size_t size, RandomStream& stream) const;
    bool has_short_answers() const { return answer_ids_ <= 256; }
    bool is_row_of_symbols(const Code& code) const;
    std::string why_no_word(const Code& code, std::string_view list) const;
    /// The first turn whose answer a hard mode forbids this guess to ignore, or null.
    const PackedTurn* ignored_turn(const Code& code, std::span<const PackedTurn> history) const;
    void put_any_code(std::string& bytes, CodeId id) const;
    CodeId take_any_code(ByteReader& reader) const;

    Rules fields_{};
    AnswerId winning_answer_ = winning_answer_of(fields_);
    int answer_ids_ = count_answer_ids(fields_);
    bool has_words_ = false;
    std::shared_ptr<const CodeList> list_;
    std::shared_ptr<UnlistedCodes> unlisted_;
};

/// For sending the rules to a worker.
void put_rules(std::string& bytes, const GameRules& rules);
GameRules take_rules(ByteReader& reader);

} // namespace bullpen::inline game
