// Reads a date as a person, a spreadsheet or Moodle writes it, in any language.
#pragma once

#include "course/dates/time_zone.hpp"

#include <stdexcept>
#include <string_view>

namespace bullpen::course {

struct WrittenDate {
    std::chrono::local_days day{};
    std::optional<std::chrono::seconds> time{};
    std::optional<TimeZone> zone{}; ///< if it has an offset such as +01:00
};

/// The message is to follow the text of the date, as in "has no year".
class BadDate : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws BadDate unless there is exactly one way to read the text.
WrittenDate read_date(std::string_view text);

/// Throws BadDate if `zone` has the offset only at another time of the year. The writer then
/// probably forgot that the clocks change, and the instant is an hour off.
void check_season(Instant instant, std::chrono::minutes offset, const TimeZone& zone);

/// A date without a time means the end of that day. `usual_zone` is for a text that has no offset.
/// Throws BadDate.
Instant read_deadline(std::string_view text, const std::optional<TimeZone>& usual_zone);

} // namespace bullpen::course
