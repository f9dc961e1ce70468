// What an organiser allows a strategy.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace bullpen::sandbox {

struct Limits {
    int guesses = 50;           ///< in a game
    double move_seconds = 5;    ///< CPU time for a guess
    double match_seconds = 120; ///< CPU time for a match, loading included
    int memory_mib = 1024;

    friend bool operator==(const Limits&, const Limits&) = default;
};

constexpr int max_guesses = 10'000;

enum class SandboxMode : std::uint8_t { automatic, required, off };

constexpr std::array<std::string_view, 3> sandbox_mode_names{"auto", "required", "off"};

constexpr std::string_view name_of(SandboxMode mode) {
    return sandbox_mode_names.at(static_cast<std::size_t>(mode));
}

} // namespace bullpen::sandbox
