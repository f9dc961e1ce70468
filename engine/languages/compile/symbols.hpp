// What the compiler made of one file: the names that its object defines and uses.
#pragma once

#include "support/files.hpp"

#include <set>

namespace bullpen::languages {

/// As the linker spells them. Names that are private to the file are left out.
struct Symbols {
    std::set<std::string> defined{};
    std::set<std::string> weak{}; ///< defined, but other objects may define them too
    std::set<std::string> used{}; ///< and not defined
};

/// Reads a 64-bit ELF object. It trusts nothing in it, and gives none for what it can't read.
Symbols symbols_of(const fs::path& object);

/// Whether a file that starts with these bytes is a program, and not a library or an object.
bool is_elf_program(std::string_view start);

/// The memory that such a program's largest part takes once it is loaded. 0 for any other file.
std::uint64_t largest_segment(std::string_view start);

} // namespace bullpen::languages
