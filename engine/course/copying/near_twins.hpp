// Finds pairs of students who make the same unusual guesses. It looks only at how they play, so
// renaming or translating the code changes nothing.
#pragma once

#include "course/copying/twins.hpp"

namespace bullpen::course {

struct NearTwins {
    std::string first{};
    std::string second{};
    std::size_t trial = 0;
    // These count the positions that both reach.
    std::size_t same = 0;                ///< they make the same guess, and few others do
    std::size_t different = 0;           ///< they make different guesses
    std::vector<std::string> evidence{}; ///< some of those guesses that no well-known method makes
};

/// Each pair is reported for the first trial that shows it.
std::vector<NearTwins> find_near_twins(const Assignment& assignment, const RecordsByTrial& records,
                                       std::size_t students, const fs::path& out);

/// Has a row for each piece of evidence.
std::string near_twins_csv(const std::vector<NearTwins>& pairs);

} // namespace bullpen::course
