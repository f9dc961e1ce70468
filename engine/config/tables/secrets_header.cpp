#include "config/tables/secrets_header.hpp"

#include "config/syntax.hpp"
#include "config/tables/sheet_values.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace bullpen::config {
namespace {

std::optional<std::size_t> first_column_named(const Row& row,
                                              std::initializer_list<std::string_view> names) {
    std::optional<std::size_t> found;
    for (const std::string_view name : names) {
        found = found ? found : row.find(name);
    }
    return found;
}

std::optional<std::size_t> count_column(const Row& row) {
    return first_column_named(row, {"count", "times", "weight", "frequency"});
}

/// Here a header such as "guess,count" has the look of a code, so what follows it decides.
bool is_heading_above_words(const Row& row, const GameRules& rules) {
    const std::vector<std::string> words = words_of(row);
    const Code first = typed_code(words.front());
    const bool has_length = first.raw().length == rules.length();
    if (words.size() == 1) {
        return !has_length || (code_column(row) && !rules.secret_id(first));
    }
    const bool has_figure = words[1].find_first_of("0123456789-#") == 0;
    return !has_figure || (!has_length && words.size() > 2);
}

/// Whether the word is one slip away from a code, or two if the code is long. A slip is a missing,
/// extra or foreign symbol.
bool is_nearly_code(const std::string& word, const GameRules& rules) {
    constexpr auto titles =
        std::to_array<std::string_view>({"secret", "secrets", "code", "codes", "mastermind"});
    const auto is_foreign = [&](char letter) {
        return !rules.looks_like_code(std::string(rules.length(), letter));
    };
    const auto is_ascii = [](char letter) { return letter > ' ' && letter <= '~'; };
    if (!std::ranges::all_of(word, is_ascii) || std::ranges::count(titles, lower_case(word)) > 0) {
        return false;
    }
    const auto slips =
        std::abs(std::ssize(word) - rules.length()) + std::ranges::count_if(word, is_foreign);
    return slips <= (rules.has_long_codes() ? 2 : 1);
}

} // namespace

std::optional<std::size_t> code_column(const Row& row) {
    return first_column_named(row, {"secret", "code", "word"});
}

bool is_heading(const Row& row, const GameRules& rules) {
    if (rules.has_words()) {
        return is_heading_above_words(row, rules);
    }
    const std::vector<std::string> words = words_of(row);
    const std::string& first = words.front();
    if (code_column(row) && count_column(row)) {
        return true; // In a game of six letters, "secret" looks like a code.
    }
    if (whole_number_in(first) || (words.size() == 1 && is_nearly_code(first, rules))) {
        return false;
    }
    const auto digits = std::ranges::count_if(first, [](char c) { return c >= '0' && c <= '9'; });
    return !rules.looks_like_code(first) && !whole_number_in(row[1]) &&
           (digits == 0 || std::ssize(first) - digits > 2);
}

std::optional<SecretColumns> named_columns(const Row& row) {
    const auto code = code_column(row);
    if (!code || (code == 0 && row.filled() <= 2)) {
        return std::nullopt;
    }
    SecretColumns columns{*code, count_column(row)};
    for (std::size_t column = 0; !columns.count && column < row.cells.size(); ++column) {
        if (column != code && column != first_column_named(row, {"id", "#"})) {
            columns.unexplained[column] = row[column];
        }
    }
    return columns;
}

std::vector<std::string> named_cells(const Sheet& sheet, const Row& row,
                                     const SecretColumns& columns) {
    for (const auto& [column, heading] : columns.unexplained) {
        if (whole_number_in(row[column])) {
            sheet.refuse(row.line, fmt::format("the column {} holds numbers; if they are counts, "
                                               "name it \"count\", and otherwise remove it",
                                               excerpt(heading)));
        }
    }
    return {std::string(row[columns.code]), std::string(columns.count ? row[*columns.count] : "")};
}

} // namespace bullpen::config
