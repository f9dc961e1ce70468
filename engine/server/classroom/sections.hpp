// Which students an assistant may see.
#pragma once

#include "server/storage/class_store.hpp"

#include <set>

namespace bullpen::server {

/// A cell of the roster may name several sections. A semicolon always separates them. A comma or
/// the word "and" does so only if each part is some student's section, because a section may also
/// be called "Monday, 10:00".
class Sections {
public:
    explicit Sections(const std::vector<Person>& people);

    /// The cells of the students whom an assistant with this cell may see.
    std::set<std::string> cells_within(const std::string& assistants_cell) const;

private:
    std::set<std::string> named_in(const std::string& cell) const;

    std::set<std::string> cells_;
    std::set<std::string> known_; ///< in lower case
};

} // namespace bullpen::server
