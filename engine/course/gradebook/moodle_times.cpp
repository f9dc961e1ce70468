#include "course/gradebook/moodle_times.hpp"

#include "course/dates/written_date.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

namespace bullpen::course {
namespace {

using std::chrono::seconds;

constexpr std::string_view status_separator = " - ";

bool holds_time(std::string_view cell) {
    return !cell.empty() && cell != "-";
}

Instant to_the_minute(Instant instant) {
    return std::chrono::floor<std::chrono::minutes>(instant);
}

/// Such as "Submitted for grading - 2 hours late - Extension granted until: DATE -  - ".
struct StatusCell {
    std::string state{};
    std::string lateness{};  ///< empty if the work was on time
    std::string extension{}; ///< its date
};

StatusCell read_status(std::string_view cell, bool is_english) {
    static const RE2 dated(R"((?:\D*[:：])?\s*(.*\d{4}.*))");
    static const RE2 english_lateness(R"(\d.* late)");
    static const RE2 any_lateness(R"(.*\d.*)");
    const std::string text = std::string(cell) + ' ';
    StatusCell status;
    for (std::size_t begin = 0; begin < text.size();) {
        const std::size_t end = std::min(text.find(status_separator, begin), text.size() - 1);
        const std::string part = text.substr(begin, std::max(begin, end) - begin);
        if (begin == 0) {
            status.state = part;
        } else if (!RE2::FullMatch(part, dated, &status.extension) &&
                   RE2::FullMatch(part, is_english ? english_lateness : any_lateness)) {
            status.lateness = part;
        }
        begin = end + status_separator.size();
    }
    return status;
}

/// Moodle writes a duration as its largest unit and the next one, such as "1 day 3 hours". The
/// numbers are the same in every language.
bool describes(const std::string& text, seconds duration, bool is_english) {
    static const RE2 number(R"((\d{1,9}))");
    constexpr std::array<std::pair<std::int64_t, std::string_view>, 5> units{
        {{365 * 86'400, "year"}, {86'400, "day"}, {3600, "hour"}, {60, "min"}, {1, "sec"}}};
    if (text.empty() || duration <= seconds(0)) {
        return text.empty() && duration <= seconds(0);
    }
    std::size_t unit = 0;
    while (duration.count() < units.at(unit).first) {
        ++unit;
    }
    const auto [length, word] = units.at(unit);
    std::vector<std::int64_t> expected{duration.count() / length};
    if (length > 1 && duration.count() % length >= units.at(unit + 1).first) {
        expected.push_back(duration.count() % length / units.at(unit + 1).first);
    }
    std::vector<std::int64_t> written;
    re2::StringPiece rest(text);
    for (std::int64_t value = 0; RE2::FindAndConsume(&rest, number, &value);) {
        written.push_back(value);
    }
    return written == expected &&
           (!is_english || text.starts_with(fmt::format("{} {}", expected.front(), word)));
}

MoodleRecord::State state_named(std::string_view words) {
    using State = MoodleRecord::State;
    return words.starts_with("Submitted")  ? State::submitted
           : words.starts_with("Draft")    ? State::draft
           : words.starts_with("Reopened") ? State::reopened
                                           : State::unknown;
}

class MoodleTimes {
public:
    MoodleTimes(const Sheet& sheet, const Roster& roster, const LatePolicy& policy)
        : sheet_(sheet), roster_(roster), policy_(policy) {
        // A cell that has nothing but the state says nothing about lateness.
        tells_lateness_ = std::ranges::any_of(roster.students, [&](const RosterRow& student) {
            return (status_in(*student.row) + ' ').find(status_separator) != std::string::npos;
        });
        if (policy.deadline) {
            find_due_dates();
        }
    }

    MoodleRecord record_of(std::size_t index, bool has_submission) const {
        const RosterRow& student = roster_.students[index];
        const Row& row = *student.row;
        const StatusCell status = read_status(status_in(row), roster_.is_english);
        MoodleRecord record{.has_time =
                                roster_.time_column && holds_time(row[*roster_.time_column]),
                            .state = state_named(status.state),
                            .status = status.state};
        if (!policy_.deadline || !record.has_time) {
            return record;
        }
        if (!status.extension.empty()) {
            record.own_deadline = read_time(row, status.extension, "extension").second;
        } else if (!due_dates_.empty() && due_dates_[index] != usual_due_date_) {
            record.own_deadline = due_dates_[index];
            record.is_never_due = !due_dates_[index];
        }
        const auto [first, last] = read_time(row, row[*roster_.time_column], "time of submission");
        record.handed_in = first;
        if (policy_.differs_from_moodle) {
            if (record.own_deadline && record.own_deadline > usual_due_date_) {
                record.own_deadline = std::max(record.own_deadline, policy_.deadline);
            }
        } else if (tells_lateness_ && has_submission && !record.is_never_due) {
            record.handed_in = time_that_fits(student, status.lateness, {first, last},
                                              record.own_deadline.value_or(*policy_.deadline));
        }
        return record;
    }

private:
    std::string status_in(const Row& row) const {
        return roster_.status_column ? std::string(row[*roster_.status_column]) : "";
    }

    /// Returns the first and the last instant that the text may mean.
    std::pair<Instant, Instant> read_time(const Row& row, std::string_view text,
                                          std::string_view what) const {
        try {
            const WrittenDate date = read_date(text);
            const std::optional<TimeZone> zone = date.zone ? date.zone : policy_.zone;
            if (!date.time) {
                throw BadDate("has no time of day");
            }
            if (!zone) {
                sheet_.refuse(row.line,
                              "Moodle's times have no time zone; name the zone in which you "
                              R"(see them in [assignment], as in timezone = "Europe/Paris")");
            }
            return zone->instants_at(date.day + *date.time);
        } catch (const BadDate& bad) {
            sheet_.refuse(row.line, fmt::format("the {} \"{}\" {}; use the worksheet as it was "
                                                "downloaded, or download it in English",
                                                what, text, bad.what()));
        }
    }

    [[noreturn]] void contradict(const Row& row, const std::string& fact) const {
        sheet_.refuse(
            row.line,
            fact + R"(. Check "deadline", and that "timezone" is the zone of the Moodle account )"
                   "that downloaded the worksheet. If you mean another deadline than Moodle's, put "
                   "deadline_differs_from_moodle = true in [assignment]");
    }

    /// The worksheet has due dates only if there is an override. In other languages than English,
    /// they are in the column that comes closest to the deadline.
    void find_due_dates() {
        const Instant deadline = to_the_minute(*policy_.deadline);
        seconds least_distance = seconds::max();
        for (const std::size_t column : roster_.due_columns) {
            std::vector<std::optional<Instant>> dates;
            seconds distance = seconds::max();
            for (const RosterRow& student : roster_.students) {
                std::optional<Instant>& date = dates.emplace_back();
                if (const std::string_view cell = (*student.row)[column]; holds_time(cell)) {
                    const auto [first, last] = read_time(*student.row, cell, "due date");
                    date = first == deadline ? first : last;
                    distance = std::min(distance, std::chrono::abs(*date - deadline));
                }
            }
            if (distance < least_distance) {
                least_distance = distance;
                due_dates_ = std::move(dates);
            }
        }
        std::map<std::optional<Instant>, int> uses;
        for (const std::optional<Instant>& date : due_dates_) {
            ++uses[date];
        }
        usual_due_date_ = deadline;
        if (uses.empty() || (uses.contains(deadline) && !policy_.differs_from_moodle)) {
            return;
        }
        const auto& [commonest, count] =
            *std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
        if (policy_.differs_from_moodle || !commonest) {
            usual_due_date_ = commonest;
        } else if (count > 1) {
            const auto index = std::ranges::find(due_dates_, commonest) - due_dates_.begin();
            contradict(*roster_.students[index].row,
                       fmt::format("Moodle's due date reads as {}, but the deadline is {}",
                                   policy_.shown_zone.text_of(*commonest),
                                   policy_.shown_zone.text_of(*policy_.deadline)));
        }
    }

    /// A time in the worksheet has no seconds, and may mean two instants when the clocks change.
    /// Returns the earliest instant that agrees with Moodle's own words.
    Instant time_that_fits(const RosterRow& student, const std::string& lateness,
                           std::pair<Instant, Instant> minutes, Instant deadline) const {
        for (const Instant minute : {minutes.first, minutes.second}) {
            for (Instant time = minute; time < minute + std::chrono::minutes(1);
                 time += seconds(1)) {
                if (describes(lateness, time - to_the_minute(deadline), roster_.is_english)) {
                    return time;
                }
            }
        }
        contradict(*student.row,
                   fmt::format("Moodle says that the work of {} is {}, but its time reads as {} "
                               "and the deadline is {}",
                               student.identity.name,
                               lateness.empty() ? "on time" : '"' + lateness + '"',
                               policy_.shown_zone.text_of(minutes.first),
                               policy_.shown_zone.text_of(deadline)));
    }

    const Sheet& sheet_;
    const Roster& roster_;
    const LatePolicy& policy_;
    bool tells_lateness_ = false;
    std::vector<std::optional<Instant>> due_dates_; ///< by student; may be empty
    std::optional<Instant> usual_due_date_;         ///< of those who have no override
};

} // namespace

void read_moodle_records(const Sheet& sheet, const Roster& roster, const LatePolicy& policy,
                         std::vector<EnrolledStudent>& students) {
    const MoodleTimes times(sheet, roster, policy);
    for (std::size_t index = 0; index < students.size(); ++index) {
        students[index].record = times.record_of(index, students[index].submission.has_value());
    }
}

bool write_time_of_grade(Sheet& sheet, const Roster& roster, const Row& row,
                         const std::optional<TimeZone>& zone) {
    if (!roster.graded_column) {
        return false;
    }
    const bool has_own_time = holds_time(row[*roster.graded_column]) || !roster.time_column;
    try {
        const WrittenDate date =
            read_date(row[has_own_time ? *roster.graded_column : *roster.time_column]);
        if (!date.time || (date.zone && has_own_time)) {
            return false;
        }
        const TimeZone clock = date.zone.value_or(zone.value_or(TimeZone()));
        const std::string text = clock.iso_text_of(clock.instants_at(date.day + *date.time).second);
        // Moodle reads a time without an offset in the site's zone.
        sheet.set(row, *roster.graded_column,
                  zone || date.zone ? text : text.substr(0, text.rfind('+')));
        return true;
    } catch (const BadDate&) {
        return false;
    }
}

} // namespace bullpen::course
