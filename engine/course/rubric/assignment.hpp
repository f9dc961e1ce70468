// An assignment is a tournament file with a rubric.
#pragma once

#include "course/rubric/late_policy.hpp"
#include "standings/results.hpp"

namespace bullpen::course {

using players::PlayerStatus;
using tournament::EntryRecord;

enum class Metric : std::uint8_t { mean, unsolved, worst, cpu_seconds, game_score, rank };
constexpr std::array<std::string_view, 6> metric_names{"mean",        "unsolved",   "worst",
                                                       "cpu_seconds", "game_score", "rank"};

constexpr bool is_higher_better(Metric metric) {
    return metric == Metric::game_score;
}
/// Whether its values run from 0 to 1, where 1 is 100%.
constexpr bool is_share(Metric metric) {
    return metric == Metric::unsolved || metric == Metric::rank;
}

struct Criterion {
    std::string name{};
    Metric metric = Metric::mean;
    double full = 0;              ///< all the points for this value or a better one
    std::optional<double> zero{}; ///< none for this or worse; without it, pass or fail
    double points = 0;
    bool require_solved = false; ///< it gives no points if a game is unsolved
    bool hidden = false;
    std::size_t trial = 0; ///< the index of the trial that it measures
    /// The metric game_score always has a formula. The metric rank has only one of its own.
    std::optional<config::GameScore> game_score{};

    /// Whether the value is as good as `full`.
    bool is_met_by(double value) const {
        return is_higher_better(metric) ? value >= full : value <= full;
    }
};

struct Assignment {
    config::Config config{}; ///< its entries are the baselines
    std::vector<Criterion> rubric{};
    /// A trial is a set of games to play. The first has the config's own settings. The others are
    /// for criteria that have their own rules, secrets or limits.
    std::vector<config::Settings> trials{};
    LatePolicy late_policy{};
    std::optional<std::string> alias_key{}; ///< none if the config's is short enough to guess
    bool ignores_alias_key = false;
    std::optional<double> gradebook_points{}; ///< the maximum there, if it isn't the rubric's
    int submissions_a_day = 100;              ///< for each student, on the class server
    std::optional<Instant> opens{};           ///< the class server hides it until then
    bool has_groups = false;                  ///< the class server uses the roster's groups
    bool is_in_course = false;                ///< other assignments share its gradebook

    const std::string& title() const { return config.settings.title; }
    bool is_contest() const { return rubric.empty(); }
    double max_score() const;
    /// The points of a rank need the whole class, so they are unknown until the class is graded.
    bool has_rank_criterion() const;
    /// The most that one submission can earn by itself. It is empty if no criterion judges that.
    std::optional<double> max_score_without_rank() const;
    /// Whether a criterion that is hidden, or one that is not, measures this trial.
    bool has_criterion_for(std::size_t trial, bool hidden) const;
    /// The trials that students may know of before the last deadline. There is at least one.
    std::vector<std::size_t> public_trials() const;
    /// Whether any trial's secrets depend on the seed.
    bool is_sampled() const;
    /// Returns a warning if a student could guess the seed, and so learn the sampled secrets.
    std::optional<std::string> seed_warning() const;
};

bool has_rubric(const config::Config& config);

/// Throws UsageError, as "FILE:LINE: cause", if the rubric is missing or wrong.
Assignment read_assignment(config::Config config);
/// The same, but a config without a rubric is a contest, which has no criteria.
Assignment read_assignment_or_contest(config::Config config);

/// Gives each trial GameRules::with_new_ids, so that a job's guesses are forgotten when it ends.
Assignment with_new_ids(Assignment assignment);

/// Such as "4 distinct digits from 0-9, on all 5,040 secrets". It adds the limits in which the
/// trial differs from the assignment's own.
std::string describe_trial(const Assignment& assignment, const config::Settings& trial);
/// The same without the secrets.
std::string describe_rules(const Assignment& assignment, const config::Settings& trial);

/// Adds up the scores of all the rounds.
Score total_score(const EntryRecord& record);

/// The record's status must be `played`, and the metric must not be `rank`.
double measure(const Criterion& criterion, const EntryRecord& record);

/// The points are rounded to hundredths.
double points_for(const Criterion& criterion, double value);
double in_hundredths(double points);

} // namespace bullpen::course
