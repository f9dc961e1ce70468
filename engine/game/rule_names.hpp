// How configs, JSON and Python spell the kinds of rules. Plugins use this too.
#pragma once

#include <array>
#include <string_view>

namespace bullpen::inline game {

// Each list is in the order of its values in bullpen::Rules.
constexpr std::array<std::string_view, 4> answer_kind_names{"bulls-cows", "marks", "shared",
                                                            "bulls"};
constexpr std::array<std::string_view, 2> cow_kind_names{"counted", "anywhere"};
constexpr std::array<std::string_view, 3> hard_mode_names{"off", "hints", "strict"};

} // namespace bullpen::inline game
