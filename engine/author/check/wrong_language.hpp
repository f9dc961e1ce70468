// Notices code that is not in the language of its file's name, such as Python in mine.cpp.
#pragma once

#include "config/entry.hpp"

namespace bullpen::author {

struct WrongLanguage {
    fs::path file{};
    std::string named{};     ///< the title of the language that the file's name stands for
    std::string written{};   ///< the title of the language that it looks like
    std::string extension{}; ///< for `written`; empty if the entry may not be in that language
};

/// Looks only at an entry with one file of code. It judges by typical lines, so ask it only about
/// an entry that solved no game.
std::optional<WrongLanguage> find_wrong_language(const config::Entry& entry);

} // namespace bullpen::author
