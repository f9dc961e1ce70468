// The codes of a game that is played from a list: any word game, and a game of digits whose answers
// the kernels for digits can't give.
#pragma once

#include "game/ids.hpp"
#include "support/bytes.hpp"

#include <bullpen/code.hpp>

#include <optional>
#include <span>
#include <vector>

namespace bullpen::inline game {

/// The most secrets, and the most other guesses.
constexpr std::size_t max_listed_codes = 100'000;
constexpr std::size_t max_symbols = 65'535;

/// Holds every legal guess in ascending order. A code's id is its index.
class CodeList {
public:
    /// The place of a symbol in the alphabet.
    using SymbolIndex = std::uint16_t;

    /// There must be a secret, and all the codes must have one length. They may repeat, in any
    /// order. Throws std::length_error if they have more than `max_symbols` different symbols.
    CodeList(std::vector<Code> secrets, std::vector<Code> more_guesses);
    /// Reads what `put` wrote.
    explicit CodeList(ByteReader& reader);
    void put(std::string& bytes) const;

    int length() const { return length_; }
    std::size_t size() const { return rows_.size() / length_; }
    /// Every symbol that some code has, in ascending order.
    const std::vector<int>& alphabet() const { return alphabet_; }
    std::optional<SymbolIndex> index_of(int symbol) const;

    const std::vector<CodeId>& secrets() const { return secrets_; }
    std::span<const SymbolIndex> row(CodeId id) const {
        return {&rows_[std::size_t{id} * length_], std::size_t(length_)};
    }
    Code code(CodeId id) const;
    std::optional<CodeId> find(const Code& code) const;

    /// A code on each line.
    std::string secrets_text() const;
    std::string guesses_text() const;
    /// The beginning of each text's hash.
    const std::string& secrets_fingerprint() const { return secrets_fingerprint_; }
    const std::string& guesses_fingerprint() const { return guesses_fingerprint_; }

private:
    int length_ = 0;
    std::vector<int> alphabet_;
    std::vector<SymbolIndex> rows_;
    std::vector<CodeId> secrets_;
    std::string secrets_fingerprint_;
    std::string guesses_fingerprint_;
};

} // namespace bullpen::inline game
