// An assignment is a tournament file with a rubric.
#pragma once

#include "course/rubric/late_policy.hpp"
#include "standings/results.hpp"

namespace bullpen::course {

using players::PlayerStatus;
using tournament::EntryRecord;

/// A lower value is better in every metric.
enum class Metric : std::uint8_t { mean, unsolved, worst, cpu_seconds };
constexpr std::array<std::string_view, 4> metric_names{"mean", "unsolved", "worst", "cpu_seconds"};

struct Criterion {
    std::string name{};
    Metric metric = Metric::mean;
    double full = 0;              ///< all the points at or below this
    std::optional<double> zero{}; ///< none at or above this; without it, pass or fail
    double points = 0;
    bool require_solved = false; ///< it gives no points if a game is unsolved
    bool hidden = false;
    std::size_t trial = 0; ///< the index of the trial that it measures
};

struct Assignment {
    config::Config config{}; ///< its entries are the baselines
    std::vector<Criterion> rubric{};
    /// A trial is a set of games to play. The first has the config's own settings. The others are
    /// for criteria that have their own rules or secrets.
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

/// Such as "4 distinct digits from 0-9, on all 5,040 secrets".
std::string describe_trial(const config::Settings& trial);

/// Adds up the scores of all the rounds.
Score total_score(const EntryRecord& record);

/// The record's status must be `played`.
double measure(Metric metric, const EntryRecord& record);

/// The points are rounded to hundredths.
double points_for(const Criterion& criterion, double value);
double in_hundredths(double points);

} // namespace bullpen::course
