#include "course/adjustments/adjustments.hpp"

#include "course/dates/written_date.hpp"
#include "course/gradebook/sheet_file.hpp"
#include "report/text/csv_writer.hpp"
#include "support/text.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <re2/re2.h>

namespace bullpen::course {
namespace {

constexpr std::size_t max_comment_bytes = 10'000;
const std::vector<std::string> adjustment_headings{"student",  "score",     "add",
                                                   "deadline", "days_late", "comment"};

const TableKind adjustments_table{
    [](const Row& row, const Row* /*below*/) { return row.find("student") && row.filled() > 1; },
    R"(has no header with "student" and any of "score", "add", "deadline", "days_late" and "comment")"};

/// People also write "Days late" and "days-late".
std::string heading_in(std::string_view cell) {
    static const RE2 separators(R"([\p{Z}\s_-]+)");
    std::string heading = lower_case(std::string(cell));
    RE2::GlobalReplace(&heading, separators, "_");
    return heading;
}

class AdjustmentsReader {
public:
    AdjustmentsReader(const fs::path& file, const Assignment& assignment)
        : file_(file, adjustments_table), sheet_(file_.sheet()), header_(file_.rows().front()),
          assignment_(assignment) {}

    Adjustments read(const StudentMatcher& students) && {
        if (!sheet_.is_utf8()) {
            sheet_.refuse(
                header_.line,
                R"(the file isn't UTF-8, so names and comments would be misread; save it as "CSV UTF-8")");
        }
        check_headings();
        result_.has_days_late_column = columns_.contains("days_late");
        for (const Row& row : file_.rows().subspan(1)) {
            const std::string name(cell(row, "student"));
            const std::set<std::size_t> found = students.find(name);
            if (found.size() != 1) {
                sheet_.refuse(row.line, name.empty() ? "this row names no student"
                                                     : students.explain_failure(name));
            }
            read_row(row, result_.by_student[*found.begin()]);
        }
        for (auto& [student, adjustment] : result_.by_student) {
            if (adjustment.deadline < assignment_.late_policy.deadline) {
                adjustment.deadline.reset(); // It is no extension.
            }
        }
        std::ranges::transform(result_.warnings, result_.warnings.begin(), printable);
        return std::move(result_);
    }

private:
    std::string_view cell(const Row& row, std::string_view heading) const {
        const auto column = columns_.find(heading);
        return column != columns_.end() ? row[column->second] : "";
    }

    void check_headings() {
        std::vector<std::string> absent = adjustment_headings;
        std::erase_if(absent, [&](const std::string& name) { return header_.find(name); });
        for (std::size_t column = 0; column < header_.cells.size(); ++column) {
            const std::string heading = heading_in(header_[column]);
            if (std::ranges::count(adjustment_headings, heading) > 0) {
                if (!columns_.emplace(heading, column).second) {
                    sheet_.refuse(header_.line,
                                  fmt::format("two columns are named \"{}\"", heading));
                }
            } else if (const std::string hint = suggestion(heading, absent);
                       heading.size() > 2 && !hint.empty()) {
                sheet_.refuse(header_.line,
                              fmt::format("unknown column \"{}\"{}", header_[column], hint));
            } else if (std::ranges::any_of(file_.rows(),
                                           [&](const Row& row) { return !row[column].empty(); })) {
                result_.warnings.push_back(
                    fmt::format("column {} of the adjustments, \"{}\", is ignored", column + 1,
                                header_[column]));
            }
        }
        if (columns_.size() == 1) {
            sheet_.refuse(header_.line, fmt::format("the file {}", adjustments_table.if_absent));
        }
    }

    std::optional<double> points_in(const Row& row, std::string_view heading) const {
        static const RE2 number(R"('?(?:\+|([-−–]))? ?(\d{0,7}(?:[.,]\d+)?))");
        static const RE2 thousands(R"([1-9]\d{0,2}[.,]\d{3})");
        static const RE2 decimals(R"(\d{1,2})");
        const std::string text(cell(row, heading));
        if (text.empty()) {
            return std::nullopt;
        }
        std::string minus;
        std::string digits;
        const bool matches = RE2::FullMatch(text, number, &minus, &digits);
        const std::optional<double> points = matches ? number_in(digits) : std::nullopt;
        if (!points) {
            sheet_.refuse(row.line,
                          fmt::format(R"("{}" under "{}" isn't a number of points, such as 12.5)",
                                      text, heading));
        }
        if (assignment_.max_score() >= 1000 && RE2::FullMatch(digits, thousands)) {
            sheet_.refuse(row.line, fmt::format("\"{}\" may have decimals or thousands; write at "
                                                "most two decimals, and no separator for thousands",
                                                text));
        }
        const std::size_t next = header_.find(heading).value_or(0) + 1;
        const std::string next_heading = lower_case(std::string(header_[next]));
        if (sheet_.separator() == ',' && digits.find_first_of(".,") == digits.npos &&
            (next_heading == "comment" || next_heading == "deadline") &&
            RE2::FullMatch(std::string(row[next]), decimals)) {
            sheet_.refuse(
                row.line,
                fmt::format(
                    "{0},{1} looks like one number that a decimal comma has split; write {0}.{1}",
                    text, row[next]));
        }
        return in_hundredths(minus.empty() ? *points : -*points);
    }

    template <class Value>
    void set_once(std::optional<Value>& setting, Value value, const Row& row,
                  std::string_view heading) const {
        if (setting.value_or(value) != value) {
            sheet_.refuse(row.line,
                          fmt::format("an earlier row gives {} another {}; keep one of them",
                                      cell(row, "student"), heading));
        }
        setting = value;
    }

    void read_row(const Row& row, Adjustment& adjustment) {
        if (const std::optional<double> score = points_in(row, "score")) {
            if (cell(row, "score").find('+') != std::string_view::npos) {
                sheet_.refuse(row.line, R"(a score has no plus sign; to add points, use "add")");
            }
            if (*score < 0) {
                sheet_.refuse(row.line,
                              R"(a score can't be below 0; to take points away, use "add")");
            }
            set_once(adjustment.score, *score, row, "score");
        }
        adjustment.add = in_hundredths(adjustment.add + points_in(row, "add").value_or(0));
        if (const std::string_view text = cell(row, "deadline"); !text.empty()) {
            try {
                set_once(adjustment.deadline, read_deadline(text, assignment_.late_policy.zone),
                         row, "deadline");
            } catch (const BadDate& bad) {
                sheet_.refuse(
                    row.line,
                    fmt::format("the deadline \"{}\" {} (a clear form is 2027-03-04 17:00 +01:00)",
                                text, bad.what()));
            }
            if (adjustment.deadline < assignment_.late_policy.deadline) {
                result_.warnings.push_back(fmt::format("the deadline for {}, {}, is before the "
                                                       "assignment's, so the assignment's counts",
                                                       cell(row, "student"), text));
            }
        }
        if (const std::string text(cell(row, "days_late")); !text.empty()) {
            static const RE2 whole_number(R"((\d{1,4})(?:[.,]0*)?)");
            int days = 0;
            if (!RE2::FullMatch(text, whole_number, &days)) {
                sheet_.refuse(
                    row.line,
                    fmt::format(
                        R"("{}" under "days_late" isn't a whole number of days, such as 0 or 2)",
                        text));
            }
            set_once(adjustment.days_late, days, row, "days_late");
        }
        if (std::string comment(report::without_text_mark(cell(row, "comment")));
            !comment.empty()) {
            std::erase(comment, '\r');
            adjustment.comment += (adjustment.comment.empty() ? "" : "\n") + comment;
        }
        if (adjustment.comment.size() > max_comment_bytes) {
            sheet_.refuse(row.line,
                          fmt::format("a student's comments are over the limit of {} bytes",
                                      max_comment_bytes));
        }
    }

    SheetFile file_;
    const Sheet& sheet_;
    const Row& header_;
    const Assignment& assignment_;
    std::map<std::string, std::size_t, std::less<>> columns_; ///< by heading
    Adjustments result_;
};

} // namespace

Adjustments read_adjustments(const fs::path& file, const Assignment& assignment,
                             const StudentMatcher& students) {
    return AdjustmentsReader(file, assignment).read(students);
}

} // namespace bullpen::course
