// Time zones, from the system's database.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace bullpen::course {

using Instant = std::chrono::sys_seconds;

class TimeZone {
public:
    /// A zone that is always this far ahead of UTC.
    explicit TimeZone(std::chrono::minutes offset = {});
    /// Takes a name such as "Europe/Paris".
    static std::optional<TimeZone> find(const std::string& name);

    /// The first and the last instant that a time on the clock may mean. They differ only in the
    /// hour when the clocks change.
    std::pair<Instant, Instant> instants_at(std::chrono::local_seconds time) const;
    std::chrono::local_seconds clock_at(Instant instant) const;
    /// How far the zone is ahead of UTC at that instant.
    std::chrono::minutes offset_at(Instant instant) const;
    /// Whether the zone has this offset at another time of the year, but not at this instant.
    bool is_out_of_season(std::chrono::minutes offset, Instant instant) const;
    /// Such as "2027-03-01T23:59:00+01:00".
    std::string iso_text_of(Instant instant) const;
    /// Such as "2027-03-01 23:59 +01:00".
    std::string text_of(Instant instant) const;

private:
    std::string name_; // This keeps Abseil, which remembers each zone by name, out of this header.
};

} // namespace bullpen::course
