// Tells the title and the header of a file of secrets from its secrets, and finds its columns.
#pragma once

#include "config/tables/sheet.hpp"
#include "game/rules.hpp"

#include <map>

namespace bullpen::config {

/// A title or a header begins with a word that can't be a mistyped code, and has no count.
bool is_heading(const Row& row, const GameRules& rules);

/// The cell of this row that names the column of the secrets, if there is one.
std::optional<std::size_t> code_column(const Row& row);

struct SecretColumns {
    std::size_t code;
    std::optional<std::size_t> count;
    /// If there is no count, these are the other columns, but not one that numbers the rows.
    std::map<std::size_t, std::string> unexplained{};
};

/// Returns nothing for a title, and for a header that has the usual two columns.
std::optional<SecretColumns> named_columns(const Row& row);

/// Returns the code, and then the count if the row has one.
std::vector<std::string> named_cells(const Sheet& sheet, const Row& row,
                                     const SecretColumns& columns);

} // namespace bullpen::config
