// What a code and an answer mean. The layers above the solver hold them as ids, and ask this type
// to read, spell, judge or list them.
#pragma once

#include "game/history.hpp"
#include "support/bytes.hpp"
#include "support/hash.hpp"
#include "support/random.hpp"

#include <bullpen/rules.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bullpen::inline game {

enum class AnswerForm : std::uint8_t {
    words, ///< "1 bull, 2 cows"
    brief, ///< "1B 2C"
    key,   ///< "1,2", which names an answer in JSON
};

/// A Code is what an entry or a person gave us, so it may be illegal. A CodeId is always legal.
class GameRules {
public:
    /// The classic game.
    GameRules() = default;
    /// The digits must lie within 0-f, and make from 1 to `max_codes` guesses.
    GameRules(const Rules& digits) : digits_(digits) {}

    /// For the searches, which depend on the kind of game.
    const Rules& digits() const { return digits_; }

    /// Such as "4 distinct digits from 0-9".
    std::string description() const;
    /// It differs between any two games, so it can be part of the name of a stored result.
    Digest fingerprint() const;
    /// Whether they have the same secrets, even if their guesses differ.
    bool has_same_secrets(const GameRules& other) const;

    // Listing codes. Each list is in ascending order.

    std::uint64_t count_secrets() const;
    std::uint64_t count_guesses() const;
    std::vector<CodeId> secrets() const;
    std::vector<CodeId> guesses() const;
    /// Each set of so many secrets is equally likely.
    std::vector<CodeId> sample(std::size_t size, RandomStream stream) const;

    // Reading and spelling codes.

    /// How many symbols a code has.
    int length() const { return digits_.length; }
    /// Such as "4 digits".
    std::string length_text() const;
    /// Whether the text is a row of that many symbols, even if it breaks another rule.
    bool looks_like_code(std::string_view text) const;
    std::optional<CodeId> secret_id(const Code& code) const;
    std::optional<CodeId> guess_id(const Code& code) const;
    /// For an illegal code, a phrase such as "repeats the digit 1".
    std::string why_no_secret(const Code& code) const;
    std::string why_no_guess(const Code& code) const;
    Code code(CodeId id) const;
    std::string text(CodeId id) const { return code(id).text(); }
    /// The same as `text += this->text(id)`, but quick enough for millions of codes.
    void append_text(std::string& text, CodeId id) const;
    /// An integer prints 0123 as 123. This puts such zeros back, if the game has a 0.
    std::optional<Code> with_lost_zeros(const Code& number) const;

    // Answers.

    /// No guess can get more different answers than this.
    int most_answers() const;
    AnswerId answer(CodeId guess, CodeId secret) const;
    bool wins(AnswerId answer) const { return answer == winning_answer(); }
    AnswerId winning_answer() const;
    /// Whether this secret would have given every answer of the history.
    bool fits(CodeId secret, std::span<const PackedTurn> history) const;
    std::string answer_text(AnswerId answer, AnswerForm form) const;
    /// Such as "0123 (1B 2C)".
    std::string turn_text(PackedTurn turn, AnswerForm form) const;

    // The forms in which the SDK takes these.

    bullpen_rules for_plugins() const;
    void fill_for_plugins(std::span<const CodeId> ids, std::vector<bullpen_code>& codes) const;
    Turn turn_for_plugins(PackedTurn turn) const;

    friend bool operator==(const GameRules&, const GameRules&) = default;

private:
    Rules digits_{};
};

/// For sending the rules to a worker.
void put_rules(std::string& bytes, const GameRules& rules);
GameRules take_rules(ByteReader& reader);

} // namespace bullpen::inline game
