// Ranks a class over several trials.
#pragma once

#include "course/grading/grade.hpp"
#include "standings/results.hpp"

namespace bullpen::course {

/// Each figure is a sum over the trials. In a trial that it didn't play, a strategy solves nothing.
struct ClassStanding {
    std::string alias{};
    std::vector<standings::Standing> trials{};
    int rank = 0; ///< ties share a rank
    double unsolved_share = 0;
    double mean = 0;
    int worst = 0;
    double duel_score = 0;
    std::optional<double> game_score{}; ///< only if it decides the ranking
};

/// The best is first, and ties are in the order of their aliases, as any other order could reveal
/// names. A submission that played none of these trials is left out.
std::vector<ClassStanding> rank_class(const Assignment& assignment,
                                      const std::vector<Grade>& grades,
                                      const std::vector<std::size_t>& trials);

/// Completes the sentence "Ranked by ...".
std::string_view describe_order(config::RankBy rank_by);

/// The columns of a leaderboard, after the rank and the alias.
std::vector<std::string> figure_headings(std::size_t trials, config::RankBy rank_by);
std::vector<std::string> figure_cells(const ClassStanding& total);

} // namespace bullpen::course
