// Reads the files that writer.hpp writes, or that people write by hand. Plugins link the reader
// too, so it uses nothing of the engine but the SDK.
#pragma once

#include "game/tree_file/book.hpp"

#include <bullpen/rules.hpp>

#include <iosfwd>
#include <map>
#include <utility>

namespace bullpen::inline game {

struct CodebreakerFile {
    Book tree{};
    /// The codebreaker's mix of an equilibrium, if the file has one: trees and their probabilities.
    std::deque<std::pair<double, Book>> mix{};
};

struct CodemakerFile {
    Rules rules{};
    std::map<std::string, double> mix{}; ///< the probability of each secret, by its text
};

// Each of these skips the other player's fields. If the file is at fault, they throw
// std::runtime_error with a message that begins with `name`.

/// Throws Unsupported if the trees are for other rules.
CodebreakerFile read_codebreaker_file(std::istream& file, const std::string& name,
                                      const Rules& rules);
CodemakerFile read_codemaker_file(std::istream& file, const std::string& name);

} // namespace bullpen::inline game
