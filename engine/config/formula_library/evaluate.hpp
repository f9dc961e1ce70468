// The library formula.so. muparser brings OpenMP with it, and most configs have no formula. So only
// this library links it, and game_score.cpp loads it for a config that has one.
#pragma once

#include <string>
#include <vector>

namespace bullpen::config {

struct FormulaRequest {
    std::string formula;
    int length;
    int colours;
    int guess_limit;
};

struct FormulaReply {
    /// For a game that is solved in 1, 2, ... guesses, up to the limit, and then for an unsolved
    /// one.
    std::vector<double> values{};
    std::string mistake{}; ///< If it isn't empty, the values mean nothing.
};

extern "C" [[gnu::visibility("default")]] void
bullpen_evaluate_formula(const FormulaRequest& request, FormulaReply& reply);

} // namespace bullpen::config
