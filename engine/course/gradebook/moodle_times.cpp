#include "course/gradebook/moodle_times.hpp"

#include "course/dates/written_date.hpp"
#include "course/gradebook/moodle_status.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace bullpen::course {
namespace {

using std::chrono::seconds;

bool holds_time(std::string_view cell) {
    return !cell.empty() && cell != "-";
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
    MoodleTimes(const Sheet& sheet, const Roster& roster, const LatePolicy& policy,
                const std::vector<EnrolledStudent>& students)
        : sheet_(sheet), roster_(roster), policy_(policy), students_(students) {
        // A cell that has nothing but the state says nothing about lateness.
        tells_lateness_ = std::ranges::any_of(roster.students, [&](const RosterRow& student) {
            return (status_in(*student.row) + ' ').find(status_separator) != std::string::npos;
        });
        if (policy.deadline) {
            find_due_dates();
            usual_due_date_ = choose_usual_due_date();
        }
    }

    MoodleRecord record_of(std::size_t index) const {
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
        } else if (tells_lateness_ && students_[index].submission && !record.is_never_due) {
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

    /// Returns another zone than ours for which `explains` holds. That is given
    /// what to add to each time that was read in our zone.
    std::optional<TimeZone> zone_that(const std::function<bool(seconds)>& explains) const {
        using std::chrono::minutes;
        const minutes ours = policy_.shown_zone.offset_at(*policy_.deadline);
        for (const minutes step : {minutes(60), minutes(30), minutes(15)}) {
            for (minutes offset = std::chrono::hours(-12); offset <= std::chrono::hours(14);
                 offset += step) {
                if (offset != ours && explains(ours - offset)) {
                    return TimeZone(offset);
                }
            }
        }
        return std::nullopt;
    }

    /// Work that is on time fits many zones, so only late work is evidence for one.
    std::optional<TimeZone> zone_that_explains_lateness() const {
        std::vector<std::pair<Instant, std::string>> works;
        for (std::size_t index = 0; index < students_.size(); ++index) {
            const Row& row = *roster_.students[index].row;
            const StatusCell status = read_status(status_in(row), roster_.is_english);
            if (const std::string_view time = row[*roster_.time_column];
                students_[index].submission && holds_time(time) && status.extension.empty()) {
                works.emplace_back(read_time(row, time, "time of submission").first,
                                   status.lateness);
            }
        }
        if (!due_dates_.empty() ||
            std::ranges::all_of(works, [](const auto& work) { return work.second.empty(); })) {
            return std::nullopt;
        }
        return zone_that([&](seconds shift) {
            return std::ranges::all_of(works, [&](const auto& work) {
                return instant_that_fits(work.first + shift, *policy_.deadline, work.second,
                                         roster_.is_english)
                    .has_value();
            });
        });
    }

    /// With a wrong zone, deadline_differs_from_moodle would give wrong grades.
    [[noreturn]] void contradict(const Row& row, const std::string& fact,
                                 const std::optional<TimeZone>& likely_zone) const {
        if (likely_zone) {
            const std::string time = likely_zone->text_of(*policy_.deadline);
            sheet_.refuse(
                row.line,
                fmt::format(
                    R"({}. They agree if the worksheet's times are at UTC{}. Set "timezone" to the zone of )"
                    R"(the Moodle account that downloaded it, and check "deadline")",
                    fact, time.substr(time.rfind(' ') + 1)));
        }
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
    }

    const Row& row_due_at(Instant date) const {
        return *roster_.students[std::ranges::find(due_dates_, date) - due_dates_.begin()].row;
    }

    /// The worksheet doesn't say which due dates are overrides, and most students may have one.
    std::optional<Instant> choose_usual_due_date() const {
        const Instant expected =
            to_the_minute(policy_.moodles_due_date.value_or(*policy_.deadline));
        const bool is_unknown = policy_.differs_from_moodle && !policy_.moodles_due_date;
        std::map<std::optional<Instant>, int> uses;
        for (const std::optional<Instant>& date : due_dates_) {
            ++uses[date];
        }
        if (uses.empty() || (uses.contains(expected) && !is_unknown)) {
            return expected;
        }
        const auto most =
            std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
        if (!most->first) {
            return std::nullopt;
        }
        const Instant commonest = *most->first;
        const Instant earliest = *uses.upper_bound(std::nullopt)->first;
        if (uses.contains(expected) && expected <= commonest) {
            return expected;
        }
        const auto text_of = [&](Instant date) { return policy_.shown_zone.text_of(date); };
        if (!is_unknown && (most->second > 1 || policy_.moodles_due_date)) {
            const auto zone_of = [&](Instant date) {
                return zone_that([&](seconds shift) { return date + shift == expected; });
            };
            const Instant date = zone_of(commonest) ? commonest : earliest;
            if (policy_.moodles_due_date) {
                sheet_.refuse(
                    row_due_at(date).line,
                    fmt::format(
                        R"(deadline_differs_from_moodle is {}, but nobody has that due date, and this one reads as {}; check that key and "timezone")",
                        text_of(expected), text_of(date)));
            }
            contradict(row_due_at(date),
                       fmt::format("Moodle's due date reads as {}, but the deadline is {}",
                                   text_of(date), text_of(*policy_.deadline)),
                       zone_of(date));
        }
        if (!is_unknown) {
            return expected; // Each student has an override of their own.
        }
        // Overrides are nearly always later, so it is the earliest, unless our deadline casts
        // doubt.
        if (earliest != commonest &&
            (expected < earliest || expected - earliest >= commonest - expected)) {
            sheet_.refuse(row_due_at(earliest).line,
                          fmt::format("Moodle's own due date may be {} or {}, and the others are "
                                      "overrides; say which it is "
                                      "in [assignment], as in deadline_differs_from_moodle = {}",
                                      text_of(earliest), text_of(commonest),
                                      policy_.shown_zone.iso_text_of(commonest)));
        }
        return earliest;
    }

    /// A time in the worksheet may mean two instants when the clocks change.
    /// Returns the earliest instant that agrees with Moodle's own words.
    Instant time_that_fits(const RosterRow& student, const std::string& lateness,
                           std::pair<Instant, Instant> minutes, Instant deadline) const {
        for (const Instant minute : {minutes.first, minutes.second}) {
            if (const auto time =
                    instant_that_fits(minute, deadline, lateness, roster_.is_english)) {
                return *time;
            }
        }
        contradict(*student.row,
                   fmt::format("Moodle says that the work of {} is {}, but its time reads as {} "
                               "and the deadline is {}",
                               student.identity.name,
                               lateness.empty() ? "on time" : '"' + lateness + '"',
                               policy_.shown_zone.text_of(minutes.first),
                               policy_.shown_zone.text_of(deadline)),
                   zone_that_explains_lateness());
    }

    const Sheet& sheet_;
    const Roster& roster_;
    const LatePolicy& policy_;
    const std::vector<EnrolledStudent>& students_;
    bool tells_lateness_ = false;
    std::vector<std::optional<Instant>> due_dates_; ///< by student; may be empty
    std::optional<Instant> usual_due_date_;         ///< of those who have no override
};

} // namespace

void read_moodle_records(const Sheet& sheet, const Roster& roster, const LatePolicy& policy,
                         std::vector<EnrolledStudent>& students) {
    const MoodleTimes times(sheet, roster, policy, students);
    for (std::size_t index = 0; index < students.size(); ++index) {
        students[index].record = times.record_of(index);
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
