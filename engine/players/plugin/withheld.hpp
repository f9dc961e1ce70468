#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace bullpen::players {

/// Which functions a plugin may not use, because the student is meant to write them.
enum class Withheld : std::uint8_t {
    nothing,
    search,     ///< `parts` and `best_guess`
    candidates, ///< those, and `candidates` and `fits` too
    score,      ///< those, and all that scores or marks, which is hidden from sources
};

constexpr std::array<std::string_view, 4> withheld_names{"nothing", "search", "candidates",
                                                         "score"};

} // namespace bullpen::players
