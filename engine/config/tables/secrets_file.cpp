#include "config/tables/secrets_file.hpp"

#include "config/syntax.hpp"
#include "config/tables/secrets_header.hpp"
#include "config/tables/sheet_values.hpp"
#include "config/tables/sum_row.hpp"
#include "game/program_text.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace bullpen::config {
namespace {

/// Uses the separator that splits the most rows.
Sheet split_into_cells(const fs::path& file, std::string_view bytes) {
    Sheet best = sheet_that_fits_best(file, bytes, [](const Sheet& sheet) {
        const auto is_split = [](const Row& row) { return row.cells.size() > 1; };
        return SheetFit(std::ranges::count_if(sheet.rows(), is_split), sheet.rows().size());
    });
    best.refuse_misplaced_quote();
    return best;
}

Code read_code(const Sheet& sheet, const Row& row, std::string_view text, const GameRules& rules) {
    if (text.empty()) {
        sheet.refuse(row.line, "this row has no secret; add one, or remove the row");
    }
    if (text.starts_with('\'') && !rules.secret_id(typed_code(text))) {
        text.remove_prefix(1); // It is a spreadsheet's mark for text.
    }
    const Code code = typed_code(text);
    if (rules.why_no_secret(code).empty()) {
        return code;
    }
    if (whole_number_in(text) && text.find('+') != text.npos) {
        sheet.refuse(row.line, fmt::format("the secret {} is a number that a spreadsheet has "
                                           "rounded; format its column as text, and type it again",
                                           excerpt(text)));
    }
    const std::optional<Code> meant = is_number(text) ? rules.with_lost_zeros(code) : std::nullopt;
    sheet.refuse(row.line,
                 fmt::format("the secret {} {}; {}", excerpt(text), rules.why_no_secret(code),
                             meant && rules.secret_id(*meant)
                                 ? fmt::format("a spreadsheet drops leading zeros, so if this "
                                               "is {}, format its column as text",
                                               meant->text())
                                 : (rules.has_words() ? "a code is " : "a code has ") +
                                       rules.description()));
}

std::uint64_t read_count(const Sheet& sheet, const Row& row, std::string_view text) {
    refuse_formula_error(sheet, row, text);
    const std::optional<double> count = text.empty() ? 1 : whole_number_in(text);
    // "1,000" could be one or a thousand.
    const bool may_be_thousands =
        count > 0 && count < 1000 && (text.ends_with(",000") || text.ends_with(".000"));
    if (!count || may_be_thousands) {
        sheet.refuse(row.line,
                     fmt::format("the count {} {}", excerpt(text),
                                 text.starts_with('-') ? "is negative; a count is 0 or more"
                                                       : "must be a whole number, in digits only"));
    }
    return std::uint64_t(std::min(*count, double(max_counted_games + 1)));
}

/// Reads the secrets that are written in the console's symbols.
class NamedSecrets {
public:
    NamedSecrets(const GameRules& rules, const std::vector<std::string>& symbols)
        : rules_(rules), symbols_(symbols) {}

    /// Joins the words of a secret such as "red red blue", and leaves any other row as it is.
    std::vector<std::string> joined(std::vector<std::string> words) const {
        const auto end =
            words.begin() + std::min<std::ptrdiff_t>(rules_.length(), std::ssize(words));
        const std::string text = fmt::to_string(fmt::join(words.begin(), end, " "));
        if (has_length_of_code(text)) {
            words.front() = text;
            words.erase(words.begin() + 1, end);
        }
        return words;
    }

    bool is_in(const Row& row) const {
        return std::ranges::any_of(joined(words_of(row)),
                                   [&](const auto& word) { return has_length_of_code(word); }) ||
               std::ranges::any_of(row.cells,
                                   [&](const Cell& cell) { return has_length_of_code(cell.text); });
    }

    Code read(const Sheet& sheet, const Row& row, std::string_view text) const {
        const std::optional<Code> code = code_in_symbols(text, rules_, symbols_);
        if (!code || !rules_.why_no_secret(*code).empty()) {
            sheet.refuse(row.line,
                         fmt::format("the secret {} {}", excerpt(text),
                                     code ? fmt::format("stands for {}, which {}", code->text(),
                                                        rules_.why_no_secret(*code))
                                          : "isn't written in the console's \"symbols\", as other "
                                            "secrets of this file are"));
        }
        return *code;
    }

    /// Whether the row begins with a secret, or with what may be a mistyped one.
    bool begins(const Row& row, bool uses_names) const {
        if (symbols_.empty() || code_column(row)) {
            return false;
        }
        const std::vector<std::string> words = joined(words_of(row));
        const std::string& first = words.front();
        const bool is_one_wrong_letter = [&] {
            const auto is_symbol = [&](char letter) {
                return code_in_symbols({&letter, 1}, rules_, symbols_).has_value();
            };
            return std::ssize(first) == rules_.length() &&
                   std::ranges::count_if(first, is_symbol) == rules_.length() - 1;
        }();
        return has_length_of_code(first) ||
               (uses_names && words.size() == 1 &&
                (is_one_wrong_letter || code_in_symbols(first, rules_, symbols_)));
    }

private:
    bool has_length_of_code(std::string_view text) const {
        const auto code = symbols_.empty() ? std::nullopt : code_in_symbols(text, rules_, symbols_);
        return code && code->raw().length == rules_.length();
    }

    const GameRules& rules_;
    const std::vector<std::string>& symbols_;
};

CountedSecrets read_secret_rows(const Sheet& sheet, const GameRules& rules,
                                const NamedSecrets& named, bool uses_names) {
    std::optional<SecretColumns> columns;
    std::map<Code, std::uint64_t> counts;
    std::uint64_t games = 0;
    SumRowFinder sums;
    for (const Row& row : sheet.rows()) {
        std::vector<std::string> words = uses_names ? named.joined(words_of(row)) : words_of(row);
        // In a table, a person's name may begin with #.
        const std::string_view later = columns && columns->code > 0 ? row[columns->code] : "";
        const bool has_code_later = is_number(later) || rules.looks_like_code(later) ||
                                    (uses_names && !later.empty() && named.is_in(row));
        refuse_formula_error(sheet, row, later);
        if (!has_code_later) {
            // Spaces may stand in for the separator, but they also follow a comment's first word.
            refuse_formula_error(sheet, row,
                                 words.size() == 2 && whole_number_in(words[1])
                                     ? std::string_view(words[0])
                                     : row[0]);
        }
        const bool is_comment =
            words.empty() || (words.front().starts_with('#') && !has_code_later);
        if (counts.empty() && !columns &&
            (is_comment || (is_heading(row, rules) && !named.begins(row, uses_names)))) {
            columns = named_columns(row);
            continue;
        }
        if (is_comment) {
            continue;
        }
        if (columns) {
            words = named_cells(sheet, row, *columns);
        } else if (words.size() > 2) {
            sheet.refuse(row.line,
                         "a line holds one secret, and then at most its count; with more "
                         "columns, add a header that names them \"secret\" and \"count\"");
        }
        const std::string_view figure = words.size() > 1 ? std::string_view(words[1]) : "";
        if (const auto problem = sums.add(words.front(), figure)) {
            sheet.refuse(row.line, *problem);
        }
        const Code code = uses_names ? named.read(sheet, row, words.front())
                                     : read_code(sheet, row, words.front(), rules);
        const std::uint64_t count = read_count(sheet, row, figure);
        counts[code] += count;
        games += count;
        if (games > max_counted_games) {
            sheet.refuse(row.line, fmt::format("the counts add up to more than the limit of {}",
                                               max_counted_games));
        }
    }
    CountedSecrets secrets;
    for (const auto& [code, count] : counts) {
        if (count > 0) {
            secrets.codes.push_back(*rules.secret_id(code));
            secrets.counts.push_back(count);
        }
    }
    if (secrets.codes.empty()) {
        sheet.refuse(
            1, fmt::format("no secret is ever chosen; write a line such as {},5 for each secret",
                           rules.has_words() ? rules.text(rules.secrets().front()) : "0123"));
    }
    return secrets;
}

} // namespace

CountedSecrets read_secrets_file(const fs::path& file, const GameRules& rules,
                                 const std::vector<std::string>& symbols) {
    const std::string bytes = read_sheet_text(file);
    const Sheet sheet = split_into_cells(file, bytes);
    const NamedSecrets named(rules, symbols);
    // A whole file is in digits or in symbols. If it can be read in both ways, it is in digits.
    try {
        return read_secret_rows(sheet, rules, named, false);
    } catch (const UsageError&) {
        if (std::ranges::none_of(sheet.rows(), [&](const Row& row) { return named.is_in(row); })) {
            throw;
        }
    }
    return read_secret_rows(sheet, rules, named, true);
}

std::string secrets_file_text(const CountedSecrets& secrets, const GameRules& rules) {
    std::string text;
    for (std::size_t index = 0; index < secrets.codes.size(); ++index) {
        rules.append_text(text, secrets.codes[index]);
        text += fmt::format(",{}\n", secrets.counts[index]);
    }
    return text;
}

} // namespace bullpen::config
