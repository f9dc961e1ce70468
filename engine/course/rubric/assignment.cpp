#include "course/rubric/assignment.hpp"

#include "config/read_rules.hpp"
#include "support/text.hpp"
#include "tournament/match/rounds.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace bullpen::course {
namespace {

constexpr std::size_t safe_seed_length = 16;

/// Such as " (at most 10 guesses a game)". It is empty if there is no difference.
std::string other_limits(const sandbox::Limits& own, const sandbox::Limits& usual) {
    std::vector<std::string> phrases;
    if (own.guesses != usual.guesses) {
        phrases.push_back(counted(own.guesses, "guess") + " a game");
    }
    if (own.move_seconds != usual.move_seconds) {
        phrases.push_back(fmt::format("{} s a guess", own.move_seconds));
    }
    if (own.match_seconds != usual.match_seconds) {
        phrases.push_back(fmt::format("{} s a match", own.match_seconds));
    }
    if (own.memory_mib != usual.memory_mib) {
        phrases.push_back(fmt::format("{} MiB", own.memory_mib));
    }
    return phrases.empty() ? "" : fmt::format(" (at most {})", fmt::join(phrases, ", "));
}

/// A mean that misses a threshold only by a rounding error is at that threshold.
double measure_game_score(const Criterion& criterion, const Score& score) {
    const double mean = criterion.game_score.value().mean(score);
    for (const double threshold : {criterion.full, criterion.zero.value_or(criterion.full)}) {
        if (config::without_rounding_errors(mean) == config::without_rounding_errors(threshold)) {
            return threshold;
        }
    }
    return mean;
}

} // namespace

double Assignment::max_score() const {
    double sum = 0;
    for (const Criterion& criterion : rubric) {
        sum += criterion.points;
    }
    return in_hundredths(sum);
}

bool Assignment::has_rank_criterion() const {
    return std::ranges::count(rubric, Metric::rank, &Criterion::metric) > 0;
}

std::optional<double> Assignment::max_score_without_rank() const {
    std::optional<double> sum;
    for (const Criterion& criterion : rubric) {
        if (criterion.metric != Metric::rank) {
            sum = in_hundredths(sum.value_or(0) + criterion.points);
        }
    }
    return sum;
}

bool Assignment::has_criterion_for(std::size_t trial, bool hidden) const {
    return std::ranges::any_of(rubric, [&](const Criterion& criterion) {
        return criterion.trial == trial && criterion.hidden == hidden;
    });
}

std::vector<std::size_t> Assignment::public_trials() const {
    std::vector<std::size_t> found;
    for (std::size_t trial = 0; trial < trials.size(); ++trial) {
        if (has_criterion_for(trial, false) || !has_criterion_for(trial, true)) {
            found.push_back(trial);
        }
    }
    // The settings of the first trial are in the handout, so it is never a secret.
    return found.empty() ? std::vector<std::size_t>{0} : found;
}

bool Assignment::is_sampled() const {
    return std::ranges::any_of(trials, [](const config::Settings& trial) {
        return std::holds_alternative<config::Sample>(trial.secrets);
    });
}

std::optional<std::string> Assignment::seed_warning() const {
    if (!is_sampled() || config.settings.seed.size() >= safe_seed_length) {
        return std::nullopt;
    }
    return fmt::format("the seed is guessable, and it gives away the sample; use one of at least "
                       "{} random characters",
                       safe_seed_length);
}

Assignment with_new_ids(Assignment assignment) {
    for (config::Settings& trial : assignment.trials) {
        const GameRules earlier = std::exchange(trial.rules, trial.rules.with_new_ids());
        trial.secrets = config::with_ids_of(trial.rules, std::move(trial.secrets), earlier);
    }
    assignment.config.settings = assignment.trials.front();
    return assignment;
}

std::string describe_rules(const Assignment& assignment, const config::Settings& trial) {
    return trial.rules.description() +
           other_limits(trial.limits, assignment.config.settings.limits);
}

std::string describe_trial(const Assignment& assignment, const config::Settings& trial) {
    return describe_rules(assignment, trial) + ", on " + tournament::describe_secrets(trial);
}

Score total_score(const EntryRecord& record) {
    Score score;
    for (const Score& round : record.rounds) {
        score += round;
    }
    return score;
}

double measure(const Criterion& criterion, const EntryRecord& record) {
    const Score score = total_score(record);
    if (criterion.metric == Metric::game_score) {
        return measure_game_score(criterion, score);
    }
    const std::array values{score.mean(), double(score.unsolved()) / double(score.games()),
                            double(score.worst()), record.cpu_seconds_a_match()};
    return values.at(std::size_t(criterion.metric));
}

double points_for(const Criterion& criterion, double value) {
    if (criterion.is_met_by(value)) {
        return criterion.points;
    }
    if (!criterion.zero) {
        return 0;
    }
    const double zero = *criterion.zero;
    return in_hundredths(
        std::max(0.0, criterion.points * (zero - value) / (zero - criterion.full)));
}

double in_hundredths(double points) {
    return std::round(points * 100) / 100;
}

} // namespace bullpen::course
