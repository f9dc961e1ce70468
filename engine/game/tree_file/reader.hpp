// Reads the files that writer.hpp writes, or that people write by hand. Plugins link the reader
// too, so it uses nothing of the engine but the SDK.
#pragma once

#include "game/tree_file/book.hpp"

#include <bullpen/rules.hpp>

#include <iosfwd>
#include <map>
#include <utility>

namespace bullpen::inline game {

/// The rules that a file was made for.
struct FileRules {
    Rules fields{}; ///< Its `words` is null.
    /// Those of the word lists. They are empty in a game of digits.
    std::string secrets_fingerprint{};
    std::string guesses_fingerprint{};
};

/// For a message.
std::string rules_text(const FileRules& own);

struct CodebreakerFile {
    FileRules rules{};
    Book tree{};
    /// The codebreaker's mix of an equilibrium, if the file has one: trees and their probabilities.
    std::deque<std::pair<double, Book>> mix{};
};

struct CodemakerFile {
    FileRules rules{};
    std::map<std::string, double> mix{}; ///< the probability of each secret, by its text
};

// Each of these skips the other player's fields. If the file is at fault, they throw
// std::runtime_error with a message that begins with `name`.

/// Throws Unsupported if the trees are for other rules. A tree that was made with fewer legal
/// guesses, as in a hard mode, can be played.
CodebreakerFile read_codebreaker_file(std::istream& file, const std::string& name,
                                      const Rules& rules);
CodemakerFile read_codemaker_file(std::istream& file, const std::string& name);

} // namespace bullpen::inline game
