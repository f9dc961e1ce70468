#include "course/grading/public_games.hpp"

#include "config/tables/secrets_file.hpp"
#include "course/rubric/handout.hpp"
#include "course/rubric/seed.hpp"
#include "support/errors.hpp"

#include <algorithm>

namespace bullpen::course {
namespace {

/// Compares the secrets and not the names, because the autograder's zip renames the teacher's file.
bool is_provided(const CountedSecrets& secrets, const GameRules& rules,
                 const config::Config& config) {
    const languages::FileMap& files = config.submission_rules.provided;
    const TemporaryFolder scratch;
    return std::ranges::any_of(files, [&](const auto& file) {
        write_atomically(scratch.path() / file.first, file.second);
        try {
            return config::read_secrets_file(scratch.path() / file.first, rules,
                                             config.programs.console.symbols) == secrets;
        } catch (const UsageError&) {
            return false; // It is some other kind of file.
        }
    });
}

/// A list is in the students' copy, and so is public.
bool has_private_secrets(const config::Settings& trial, const config::Config& config) {
    const auto* file = std::get_if<CountedSecrets>(&trial.secrets);
    return file != nullptr ? !is_provided(*file, trial.rules, config)
                           : std::holds_alternative<config::Sample>(trial.secrets);
}

/// The first round of the trial as the students' copy has it. That copy plays every secret in place
/// of a file. Where that may take far longer than grading does, a sample serves instead.
config::Settings on_public_secrets(config::Settings trial, const Assignment& assignment) {
    constexpr std::size_t most_codes = 10'000;
    trial.seed = students_seed(assignment);
    trial.rounds = 1;
    if (std::holds_alternative<CountedSecrets>(trial.secrets)) {
        const std::size_t codes = trial.rules.count_secrets();
        const std::uint32_t size = public_sample_size(trial);
        const bool is_slow = !trial.rules.can_be_listed() || codes > most_codes ||
                             assignment.config.programs.choice.admits_programs;
        trial.secrets =
            is_slow && size < codes ? config::Secrets(config::Sample{size}) : config::AllSecrets{};
    }
    return trial;
}

} // namespace

std::vector<PlannedGames> plan_games(const Assignment& assignment) {
    std::vector<PlannedGames> plan;
    for (std::size_t trial = 0; trial < assignment.trials.size(); ++trial) {
        const config::Settings& settings = assignment.trials[trial];
        const bool is_hidden = assignment.has_criterion_for(trial, true) &&
                               !assignment.has_criterion_for(trial, false);
        const bool is_private = is_hidden || has_private_secrets(settings, assignment.config);
        plan.push_back(
            {trial, is_private ? GamesUse::private_trial : GamesUse::public_trial, settings});
        if (is_private && !is_hidden && !assignment.is_contest()) { // A contest has no feedback.
            plan.push_back({trial, GamesUse::examples, on_public_secrets(settings, assignment)});
        }
    }
    std::ranges::stable_partition(
        plan, [](const PlannedGames& games) { return games.use != GamesUse::private_trial; });
    return plan;
}

std::vector<PlannedGames> plan_own_games(const Assignment& assignment) {
    std::vector<PlannedGames> plan;
    plan.reserve(assignment.trials.size());
    for (const config::Settings& settings : assignment.trials) {
        plan.push_back({.trial = plan.size(), .settings = settings});
    }
    return plan;
}

} // namespace bullpen::course
