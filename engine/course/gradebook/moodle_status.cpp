#include "course/gradebook/moodle_status.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

namespace bullpen::course {
namespace {

using std::chrono::seconds;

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

} // namespace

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

Instant to_the_minute(Instant instant) {
    return std::chrono::floor<std::chrono::minutes>(instant);
}

std::optional<Instant> instant_that_fits(Instant minute, Instant deadline,
                                         const std::string& lateness, bool is_english) {
    for (Instant time = minute; time < minute + std::chrono::minutes(1); time += seconds(1)) {
        if (describes(lateness, time - to_the_minute(deadline), is_english)) {
            return time;
        }
    }
    return std::nullopt;
}

} // namespace bullpen::course
