// What a tournament found: the standings, and their analysis.
#pragma once

#include "config/config.hpp"
#include "game/review.hpp"
#include "sandbox/protection.hpp"
#include "standings/analysis.hpp"
#include "support/version.hpp"
#include "tournament/record.hpp"

namespace bullpen::standings {

struct Interval {
    double low;
    double high;
};

enum class Precision : std::uint8_t {
    exact,     ///< A fixed strategy played all the secrets, or a list of them.
    estimated, ///< The mean has an interval.
    unknown,   ///< There are too few rounds or games to calculate an interval.
};
constexpr std::array<std::string_view, 3> precision_names{"exact", "estimated", "unknown"};

struct Standing {
    std::optional<int> rank{}; ///< It is empty if the entry didn't play. Ties share a rank.
    tournament::EntryRecord record{};
    Score score{}; ///< This is the sum of all the rounds.
    Precision precision = Precision::exact;
    std::optional<Interval> interval{}; ///< This is the 95% confidence interval of the mean.
    double duel_score = 0;              ///< This is the average against all other ranked entries.
    std::optional<Review> review{};     ///< This is for its first round, if one was asked for.
    std::optional<double> game_score{}; ///< This is the mean of the formula, if there is one.
    std::optional<Interval> game_score_interval{};
};

struct Results {
    std::string version{bullpen::version()}; ///< This release of Bullpen played the matches.
    config::Settings settings{};
    sandbox::Protection protection{};  ///< These parts of the sandbox were active.
    std::vector<Standing> standings{}; ///< The best is first. Entries that didn't play are last.
    Analysis analysis{};

    /// Returns the entries that played, or only the best `most` of them.
    std::span<const Standing> ranked(std::size_t most = SIZE_MAX) const;
};

/// Ranks the records and calculates their intervals. Records that tie keep their order.
/// One whose total is impossible is disqualified.
std::vector<Standing> rank_records(std::vector<tournament::EntryRecord> records,
                                   const config::Settings& settings);

} // namespace bullpen::standings
