// When an assignment is due, and what late work costs.
#pragma once

#include "config/value.hpp"
#include "course/dates/time_zone.hpp"

namespace bullpen::course {

struct LatePolicy {
    std::optional<Instant> deadline{};
    double penalty = 0;               ///< the share of the points earned, for each day begun
    std::optional<TimeZone> zone{};   ///< of times that are written without one
    TimeZone shown_zone{};            ///< that one, or else the deadline's
    bool differs_from_moodle = false; ///< the teacher means another deadline than Moodle's
    std::optional<Instant> moodles_due_date{}; ///< if the teacher has also said what that is
};

/// Reads these keys of the [assignment] table.
LatePolicy read_late_policy(const config::ConfigValue& table);

/// Each day that has begun counts. In a zone, a day ends at the deadline's time on the clock.
int days_late(Instant handed_in, Instant deadline, const std::optional<TimeZone>& zone);

} // namespace bullpen::course
