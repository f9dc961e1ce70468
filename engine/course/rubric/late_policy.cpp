#include "course/rubric/late_policy.hpp"

#include "course/dates/written_date.hpp"

#include <algorithm>

namespace bullpen::course {

LatePolicy read_late_policy(const config::ConfigValue& table) {
    LatePolicy policy;
    if (const auto name = table.find("timezone")) {
        constexpr std::size_t max_zone_bytes = 100;
        policy.zone = TimeZone::find(name->text(max_zone_bytes));
        if (!policy.zone) {
            name->refuse(R"(the name of a time zone, such as "Europe/Paris")",
                         "letter case matters, and the package tzdata must be installed");
        }
        policy.shown_zone = *policy.zone;
    }
    if (const auto deadline = table.find("deadline")) {
        const auto [instant, offset] = deadline->time_with_offset();
        policy.deadline = instant;
        policy.shown_zone = policy.zone.value_or(TimeZone(offset));
        try {
            check_season(instant, offset, policy.shown_zone);
        } catch (const BadDate& bad) {
            deadline->fail(std::string("the deadline ") + bad.what());
        }
    }
    if (const auto differs = table.find("deadline_differs_from_moodle")) {
        if (differs->kind() == config::ConfigValue::Kind::date) {
            policy.moodles_due_date = differs->time_with_offset().first;
        }
        policy.differs_from_moodle = policy.moodles_due_date || differs->boolean();
    }
    if (const auto penalty = table.find("late_penalty")) {
        policy.penalty = penalty->real(0, 1);
    }
    return policy;
}

int days_late(Instant handed_in, Instant deadline, const std::optional<TimeZone>& zone) {
    using std::chrono::days;
    if (handed_in <= deadline) {
        return 0;
    }
    const TimeZone clock = zone.value_or(TimeZone());
    days late = std::max(days(1), std::chrono::floor<days>(handed_in - deadline));
    while (handed_in > clock.instants_at(clock.clock_at(deadline) + late).second) {
        ++late;
    }
    return int(late.count());
}

} // namespace bullpen::course
