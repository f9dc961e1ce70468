// The Status cell of Moodle's worksheet, which says how late work was, and names any extension.
#pragma once

#include "course/dates/time_zone.hpp"

#include <string_view>

namespace bullpen::course {

constexpr std::string_view status_separator = " - ";

/// Such as "Submitted for grading - 2 hours late - Extension granted until: DATE -  - ".
struct StatusCell {
    std::string state{};
    std::string lateness{};  ///< empty if the work was on time
    std::string extension{}; ///< its date
};

StatusCell read_status(std::string_view cell, bool is_english);

/// Moodle's due dates have no seconds.
Instant to_the_minute(Instant instant);

/// A time in the worksheet has no seconds. Returns the first instant of its minute that agrees with
/// Moodle's own words.
std::optional<Instant> instant_that_fits(Instant minute, Instant deadline,
                                         const std::string& lateness, bool is_english);

} // namespace bullpen::course
