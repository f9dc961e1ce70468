#include "config/tables/word_list.hpp"

#include "config/syntax.hpp"
#include "config/tables/sheet.hpp"
#include "config/tables/sum_row.hpp"
#include "game/rules.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <utility>

namespace bullpen::config {
namespace {

constexpr std::size_t most_list_lines = 2'000'000;
/// So many lines from the top decide how the file is laid out.
constexpr std::size_t lines_examined = 100;

struct ListLine {
    std::size_t number;
    std::string_view text;
};
using ListLines = std::span<const ListLine>;

/// Also removes the spaces that can't be seen, and the marks that begin and end a file.
std::string_view without_blanks(std::string_view text) {
    constexpr auto blanks = std::to_array<std::string_view>(
        {" ", "\t", "\x1a", "\u00a0", "\u200b", "\u200e", "\u200f", "\u3000", "\ufeff"});
    const auto is_plain = [](char byte) { return byte > ' ' && byte < 0x7f; };
    for (std::size_t before = 0; !text.empty() && text.size() != before &&
                                 !(is_plain(text.front()) && is_plain(text.back()));) {
        before = text.size();
        for (const std::string_view blank : blanks) {
            text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
            text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
        }
    }
    return text;
}

/// Leaves out comments, and the lines that hold nothing but separators.
std::vector<ListLine> lines_with_text(const fs::path& file, std::string_view bytes) {
    std::vector<ListLine> lines;
    for (std::size_t number = 1; !bytes.empty(); ++number) {
        const std::size_t end =
            std::ranges::find_if(bytes, [](char byte) { return byte == '\r' || byte == '\n'; }) -
            bytes.begin();
        const std::string_view text = bytes.substr(0, end);
        bytes.remove_prefix(
            std::min(bytes.size(), end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1)));
        if (const std::string_view inner = without_blanks(text);
            inner.find_first_not_of(",;\t\" ") != inner.npos && !inner.starts_with('#')) {
            lines.push_back({number, text});
        }
        if (lines.size() > most_list_lines) {
            fail_at(file, number,
                    fmt::format("there are more lines than the limit of {}", most_list_lines));
        }
    }
    return lines;
}

/// A word can hold no separator, so quotation marks have nothing to protect, and are dropped.
std::vector<std::string_view> cells_of(std::string_view line, bool splits_at_spaces) {
    std::vector<std::string_view> cells;
    for (line = splits_at_spaces ? without_blanks(line) : line; !line.empty();) {
        const std::size_t end =
            std::min(line.find_first_of(splits_at_spaces ? ",;\t " : ",;\t"), line.size());
        std::string_view cell = without_blanks(line.substr(0, end));
        if (cell.size() > 1 && cell.front() == cell.back() &&
            (cell.front() == '"' || cell.front() == '\'')) {
            cell = without_blanks(cell.substr(1, cell.size() - 2));
        }
        if (!cell.empty()) {
            cells.push_back(cell);
        }
        line.remove_prefix(std::min(end + 1, line.size()));
    }
    return cells;
}

int length_of(std::string_view word) {
    return typed_code(word).raw().length;
}

bool begins_with_digit(std::string_view cell) {
    return is_number(cell.substr(0, 1));
}

/// Changes "1." and "1)" to "1".
std::string_view row_number_in(std::string_view cell) {
    return cell.substr(0, cell.find_last_not_of(".):") + 1);
}

/// How the lines below any heading are written.
struct ListLayout {
    bool splits_at_spaces = false;
    std::size_t cells = 1;       ///< how many most lines have
    std::size_t column = 0;      ///< of the word; it is 1 if the first column numbers the rows
    bool has_figures = false;    ///< the column after the word holds numbers
    std::optional<int> length{}; ///< if it tells a heading from a word

    ListLayout(ListLines body, bool may_mix_lengths) {
        const auto most = [&](auto holds) {
            return 2 * std::ranges::count_if(body, holds) > std::ssize(body);
        };
        splits_at_spaces = most([](const ListLine& line) {
            const auto own = cells_of(line.text, false);
            return !own.empty() && own.front().find(' ') != std::string_view::npos;
        });
        std::vector<std::size_t> counts;
        counts.reserve(body.size());
        for (const ListLine& line : body) {
            counts.push_back(cells_in(line).size());
        }
        std::ranges::sort(counts, std::greater());
        cells = std::max(cells, counts[counts.size() / 2]);
        column = cells > 1 && counts_upwards(body) ? 1 : 0;
        has_figures = most([&](const ListLine& line) { return begins_with_digit(cell(line, 1)); });
        length = length_of(cell(body.back(), 0));
        if (may_mix_lengths || body.size() < 2 ||
            !std::ranges::all_of(
                body, [&](const ListLine& line) { return length_of(cell(line, 0)) == length; })) {
            length.reset();
        }
    }

    std::vector<std::string_view> cells_in(const ListLine& line) const {
        return cells_of(line.text, splits_at_spaces);
    }
    /// The word, or a cell after it. It is empty if there is none.
    std::string_view cell(const ListLine& line, std::size_t after_word) const {
        const std::vector<std::string_view> own = cells_in(line);
        return column + after_word < own.size() ? own[column + after_word] : "";
    }

private:
    bool counts_upwards(ListLines body) const {
        constexpr std::size_t longest_start = 2;
        const std::string first(row_number_in(cell(body.front(), 0)));
        if (!is_number(first) || first.size() > longest_start) {
            return false;
        }
        return std::ranges::all_of(body, [&, next = std::stoi(first)](const ListLine& line) {
            return row_number_in(cell(line, 0)) == std::to_string(next + (&line - body.data()));
        });
    }
};

/// A title or a header, which is a line that can't be one of the words below it.
bool is_list_heading(const ListLine& line, const ListLayout& below) {
    const std::vector<std::string_view> cells = below.cells_in(line);
    const std::string_view word = below.cell(line, 0);
    const std::string_view figure = below.cell(line, 1);
    return word.find(' ') != std::string_view::npos ||
           (below.column == 1 && (cells.size() < 2 || !is_number(row_number_in(cells.front())))) ||
           (below.has_figures && !figure.empty() && !begins_with_digit(figure)) ||
           (below.length && length_of(word) != below.length && !begins_with_digit(figure));
}

/// The column that a header names "word", unless the line has a number and so is no header.
std::optional<std::size_t> column_named_word(const std::vector<std::string_view>& cells) {
    const auto found = std::ranges::find_if(cells, [](std::string_view cell) {
        const std::string name = lower_case(std::string(cell));
        return name == "word" || name == "words";
    });
    return found == cells.end() || std::ranges::any_of(cells, begins_with_digit)
               ? std::nullopt
               : std::optional(std::size_t(found - cells.begin()));
}

/// Returns the lines below any title and header. A header may change the layout's column.
ListLines below_headings(ListLines lines, std::size_t most, ListLayout& layout) {
    const bool begins_with_numbers = begins_with_digit(layout.cell(lines.back(), 0));
    for (std::size_t skipped = 0; skipped < most; ++skipped) {
        const std::vector<std::string_view> cells = layout.cells_in(lines.front());
        const std::optional<std::size_t> column =
            cells.size() == layout.cells ? column_named_word(cells) : std::nullopt;
        if (column && begins_with_numbers) {
            layout.column = *column;
        } else if (!is_list_heading(lines.front(), layout)) {
            break;
        }
        const bool is_one_word = cells.size() == 1 && layout.cells == 1 &&
                                 cells.front().find(' ') == std::string_view::npos;
        lines = lines.subspan(1);
        if (column || is_one_word) { // An odd line after this one is a word that is wrong.
            break;
        }
    }
    return lines;
}

/// Taking only the first word of each line would lose the others without a sign.
void refuse_rows_of_words(const fs::path& file, ListLines body, const ListLayout& layout) {
    const auto has_second_word = [&](const ListLine& line) {
        const std::string_view word = layout.cell(line, 0);
        const std::string_view next = layout.cell(line, 1);
        return length_of(next) == length_of(word) &&
               begins_with_digit(next) == begins_with_digit(word);
    };
    const auto differs_from_first = [&,
                                     first = layout.cell(body.front(), 1)](const ListLine& line) {
        return layout.cell(line, 1) != first;
    };
    const ListLines whole_rows = body.first(std::max<std::size_t>(1, body.size() - 1));
    if ((std::ranges::all_of(whole_rows, has_second_word) &&
         (body.size() == 1 || std::ranges::any_of(body, differs_from_first))) ||
        (body.size() == 1 && (layout.cells > 3 || body.front().text.starts_with("[\"")))) {
        fail_at(file, body.front().number,
                "this line has several words; put each word on a line of its own");
    }
}

void check_word(const fs::path& file, const ListLine& line, std::string_view word) {
    const bool is_plain =
        std::ranges::all_of(word, [](char byte) { return byte > ' ' && byte < 0x7f; });
    if (is_plain && !word.empty()) {
        return;
    }
    if (word.empty() || word.find(' ') != std::string_view::npos) {
        fail_at(
            file, line.number,
            fmt::format("{} is not one word; correct the line, or remove it", excerpt(line.text)));
    }
    if (printable(word) != word) {
        fail_at(file, line.number,
                fmt::format("the word {} has a control character; remove it", excerpt(word)));
    }
}

} // namespace

std::vector<Code> read_word_list(const fs::path& file, std::optional<int> length) {
    const std::string bytes = read_sheet_text(file);
    const std::vector<ListLine> all = lines_with_text(file, bytes);
    if (all.empty()) {
        fail_at(file, 1, "the list is empty; write a word on each line");
    }
    constexpr std::size_t most_headings = 3;
    ListLines lines = all;
    const auto top_of = [](ListLines some) {
        return some.first(std::min(some.size(), lines_examined));
    };
    // The lines further down are the surest to be words.
    const std::size_t unsure = std::min(most_headings, lines.size() / 2);
    ListLayout layout(top_of(lines.subspan(unsure)), length.has_value());
    lines = below_headings(lines, unsure, layout);
    refuse_rows_of_words(file, top_of(lines), layout);

    std::vector<Code> words;
    const ListLine* first = nullptr;
    SumRowFinder sums;
    for (const ListLine& line : lines) {
        const bool is_simple =
            std::ranges::all_of(line.text, [](char byte) { return byte >= 'a' && byte <= 'z'; });
        const std::string_view text = is_simple ? line.text : layout.cell(line, 0);
        const Code word = is_simple ? Code(text) : typed_code(text);
        if (word.contains(-1)) {
            fail_at(file, line.number,
                    "this line is not UTF-8; save the file with the encoding UTF-8");
        }
        const std::optional<std::string> sum_row =
            layout.has_figures ? sums.add(text, layout.cell(line, 1)) : std::nullopt;
        if (length && word.raw().length != length) {
            continue;
        }
        if (sum_row) {
            fail_at(file, line.number, *sum_row);
        }
        check_word(file, line, text);
        first = first != nullptr ? first : &line;
        if (!words.empty() && word.raw().length != words.front().raw().length) {
            fail_at(file, line.number,
                    fmt::format(
                        "the word {} has {}, but {} on line {} has {}; correct the list, or "
                        "keep one length with a line such as \"length = {}\" under [rules]",
                        excerpt(text), counted(word.raw().length, "symbol"),
                        excerpt(layout.cell(*first, 0)), first->number, words.front().raw().length,
                        std::min<int>(words.front().raw().length, Code::max_length)));
        }
        words.push_back(word);
    }
    if (!words.empty() && std::cmp_greater(words.front().raw().length, Code::max_length)) {
        fail_at(file, first->number,
                fmt::format("its words have {} symbols, over the limit of {}",
                            words.front().raw().length, Code::max_length));
    }
    if (!std::ranges::is_sorted(words)) {
        std::ranges::sort(words);
    }
    words.erase(std::ranges::unique(words).begin(), words.end());
    if (words.size() > max_listed_codes) {
        fail_at(file, lines.back().number,
                fmt::format("the list has {} words, over the limit of {}", words.size(),
                            max_listed_codes));
    }
    return words;
}

} // namespace bullpen::config
