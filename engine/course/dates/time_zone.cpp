#include "course/dates/time_zone.hpp"

#include <absl/time/time.h>

#include <algorithm>

namespace bullpen::course {
namespace {

absl::TimeZone zone_named(const std::string& name) {
    absl::TimeZone zone;
    absl::LoadTimeZone(name, &zone);
    return zone;
}

Instant instant_of(absl::Time time) {
    return Instant(std::chrono::seconds(absl::ToUnixSeconds(time)));
}

} // namespace

TimeZone::TimeZone(std::chrono::minutes offset)
    : name_(absl::FixedTimeZone(int(std::chrono::seconds(offset).count())).name()) {}

std::optional<TimeZone> TimeZone::find(const std::string& name) {
    // Abseil would also take a path, or "localtime", which differs from one machine to another.
    const bool is_name = !name.empty() && name.front() >= 'A' && name.front() <= 'Z' &&
                         name.find('.') == std::string::npos;
    if (absl::TimeZone loaded; !is_name || !absl::LoadTimeZone(name, &loaded)) {
        return std::nullopt;
    }
    TimeZone zone;
    zone.name_ = name;
    return zone;
}

std::pair<Instant, Instant> TimeZone::instants_at(std::chrono::local_seconds time) const {
    const absl::TimeZone::TimeInfo found =
        zone_named(name_).At(absl::CivilSecond() + time.time_since_epoch().count());
    return std::minmax({instant_of(found.pre), instant_of(found.post)});
}

std::chrono::local_seconds TimeZone::clock_at(Instant instant) const {
    return std::chrono::local_seconds(instant.time_since_epoch() + offset_at(instant));
}

std::chrono::minutes TimeZone::offset_at(Instant instant) const {
    const absl::Time time = absl::FromUnixSeconds(instant.time_since_epoch().count());
    return std::chrono::floor<std::chrono::minutes>(
        std::chrono::seconds(zone_named(name_).At(time).offset));
}

bool TimeZone::is_out_of_season(std::chrono::minutes offset, Instant instant) const {
    constexpr int weeks_in_half_a_year = 26;
    bool is_ever_used = false;
    for (int week = -weeks_in_half_a_year; week <= weeks_in_half_a_year; ++week) {
        is_ever_used |= offset_at(instant + std::chrono::weeks(week)) == offset;
    }
    return is_ever_used && offset_at(instant) != offset;
}

std::string TimeZone::iso_text_of(Instant instant) const {
    return absl::FormatTime("%Y-%m-%dT%H:%M:%S%Ez",
                            absl::FromUnixSeconds(instant.time_since_epoch().count()),
                            zone_named(name_));
}

std::string TimeZone::text_of(Instant instant) const {
    const std::int64_t seconds = instant.time_since_epoch().count();
    return absl::FormatTime(seconds % 60 == 0 ? "%Y-%m-%d %H:%M %Ez" : "%Y-%m-%d %H:%M:%S %Ez",
                            absl::FromUnixSeconds(seconds), zone_named(name_));
}

} // namespace bullpen::course
