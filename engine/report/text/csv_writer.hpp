// CSV that is safe to open in a spreadsheet.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <type_traits>

namespace bullpen::report {

/// Builds rows cell by cell: `csv.text(name).number(mean).end_row()`.
class CsvWriter {
public:
    /// Quotes the text and makes it printable. Text that looks like a formula gets a leading `'`.
    CsvWriter& text(std::string_view value);

    /// Like text(), but a decimal number such as -1.50 is written as a number. 0123 stays text.
    CsvWriter& text_or_number(std::string_view value);

    /// Writes the fewest digits that can be read back as the same value.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    CsvWriter& number(Number value) {
        return cell(fmt::format("{}", value));
    }

    CsvWriter& blank() { return cell(""); }
    void end_row();

    const std::string& content() const { return content_; }

private:
    CsvWriter& cell(std::string_view encoded);

    std::string content_;
    bool row_begun_ = false;
};

/// Takes off the apostrophe that keeps a cell from being a formula, for a file that comes back.
std::string_view without_text_mark(std::string_view cell);

} // namespace bullpen::report
