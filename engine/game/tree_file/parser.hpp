// The syntax of a tree file. reader.cpp checks that its parts fit together.
#pragma once

#include "game/tree_file/reader.hpp"

#include <functional>
#include <set>

namespace bullpen::inline game {

/// Whose fields are read.
enum class TreeFileSide : std::uint8_t { codebreaker, codemaker };

struct ParsedTreeFile {
    std::set<std::string> keys{}; ///< those that were read, outside the trees and the mixes
    FileRules rules{};
    CodebreakerFile codebreaker{}; ///< a probability that is missing is negative
    std::map<std::string, double> codemaker{};
};

/// `check_rules` may throw, to avoid reading a tree that won't be played. It is called only if the
/// format comes before the rules.
ParsedTreeFile parse_tree_file(std::istream& file, const std::string& name, TreeFileSide side,
                               const std::function<void(const FileRules&)>& check_rules);

} // namespace bullpen::inline game
