#include "course/grading/grading.hpp"

#include "author/check/explain_check.hpp"
#include "course/copying/twins.hpp"
#include "course/grading/play_plan.hpp"
#include "course/grading/public_games.hpp"
#include "report/publish.hpp"
#include "report/wording.hpp"
#include "standings/analyse.hpp"
#include "standings/impossible_total.hpp"
#include "support/parallel.hpp"
#include "tournament/match/match_store.hpp"
#include "tournament/output_logs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace bullpen::course {
namespace {

using tournament::RunOptions;

constexpr std::string_view examples_folder = "public-examples";

/// Removes the folders that an earlier rubric with more trials left behind.
void remove_trials_from(std::size_t trial, const fs::path& out) {
    for (; fs::exists(trial_folder(trial, out) / "matches"); ++trial) {
        fs::remove_all(trial_folder(trial, out));
    }
}

/// The entries are the submissions, in order, and then the baselines.
config::Config class_config(const Assignment& assignment,
                            const std::vector<Submission>& submissions) {
    config::Config config = assignment.config;
    config.entries.clear();
    std::set<std::string> students;
    for (const Submission& submission : submissions) {
        students.insert(submission.student);
        config.entries.push_back(entry_for(submission, config));
    }
    for (config::Entry baseline : assignment.config.entries) {
        if (students.contains(baseline.name)) {
            // `bullpen play` knows it only by its name in the file.
            baseline.use = baseline.name;
            baseline.from_config = false;
        }
        while (!students.insert(baseline.name).second) {
            baseline.name += " (baseline)";
        }
        config.entries.push_back(std::move(baseline));
    }
    return config;
}

PackedHistory longest_game(const tournament::Match& match, const GameRules& rules) {
    PackedHistory longest;
    for (const Tree& tree : match.trees) {
        const auto last = std::ranges::find_if(tree.rbegin(), tree.rend(),
                                               [](const Node& node) { return node.solves; });
        if (last != tree.rend()) {
            PackedHistory path;
            history_of_node(tree, tree.rend() - last - 1, path);
            path.push_back({last->guess, rules.winning_answer()});
            longest = path.size() > longest.size() ? path : longest;
        }
    }
    return longest;
}

TrialResult& result_of(Grade& grade, const PlannedGames& games) {
    if (games.use == GamesUse::examples) {
        return grade.examples.try_emplace(games.trial, PublicExamples{games.settings})
            .first->second.result;
    }
    grade.trial_results.resize(std::max(grade.trial_results.size(), games.trial + 1));
    return grade.trial_results[games.trial];
}

/// The records and the config's entries begin with those of the grades, in the same order.
void add_results(std::vector<Grade>& grades, const std::vector<EntryRecord>& records,
                 const config::Config& config, const PlannedGames& games,
                 const RunOptions& options) {
    parallel_for(grades.size(), options.jobs, [&](std::size_t index) {
        const EntryRecord& record = records[index];
        const tournament::Match match =
            tournament::MatchStore(options.out).read(record.matches.front(), games.settings.rules);
        TrialResult& result = result_of(grades[index], games);
        result = {.record = record,
                  .longest_game = record.status == PlayerStatus::played
                                      ? longest_game(match, games.settings.rules)
                                      : PackedHistory(),
                  .diagnosis = author::diagnose(config.entries[index], record, match)};
        // The first trial is the first private one to be played, so why it failed to load there
        // can't tell of any private game.
        result.is_public = games.use != GamesUse::private_trial ||
                           (games.trial == 0 && result.is_broken_at_once());
        grades[index].repeats &= record.repeats || games.use == GamesUse::examples;
    });
}

void publish_trial(std::vector<EntryRecord> records, const config::Settings& trial,
                   const fs::path& out, const tournament::Log& log) {
    const tournament::MatchStore store(out);
    report::publish(standings::rank_and_analyse(std::move(records), trial, store), out, log);
}

/// If some entry couldn't be played, this publishes the standings of the others and throws.
std::vector<EntryRecord> play_trial(const config::Config& config, const RunOptions& options,
                                    const tournament::Log& log) {
    try {
        return tournament::play_tournament(config, options, log);
    } catch (const tournament::UnfinishedTournament& unfinished) {
        if (!options.shard) {
            publish_trial(unfinished.finished(), config.settings, options.out, log);
        }
        throw;
    }
}

void warn_of_disqualified(const std::vector<Grade>& grades, const tournament::Log& log) {
    for (const Grade& grade : grades) {
        for (std::size_t trial = 0; trial < grade.trial_results.size(); ++trial) {
            if (const EntryRecord& record = grade.trial_results[trial].record;
                record.status == PlayerStatus::disqualified) {
                log.warn(fmt::format("{} is disqualified in trial {}, and scores 0 there: {}",
                                     record.name, trial + 1, record.reason));
            }
        }
    }
}

void add_reviews(std::span<Grade> grades, const Assignment& assignment, const PlannedGames& games,
                 const RunOptions& options) {
    if (games.trial != 0 || !assignment.config.shows_review || assignment.rubric.empty() ||
        !games.settings.rules.can_be_listed()) {
        return;
    }
    languages::Builder builder(options.paths, sandbox::protection_for(games.settings.sandbox));
    author::Reviewer reviewer(games.settings, builder, options.jobs);
    for (double done = 0; Grade& grade : grades) {
        TrialResult& result = result_of(grade, games);
        standings::disqualify_if_impossible(result.record, games.settings);
        if (result.record.status == PlayerStatus::played) {
            result.review =
                author::short_review(tournament::MatchStore(options.out)
                                         .read(result.record.matches.front(), games.settings.rules),
                                     reviewer);
        }
        if (options.progress) {
            options.progress(++done / double(grades.size()));
        }
    }
}

/// Only the submissions play them, and nobody needs a report or a second warning about them.
void play_examples(std::vector<Grade>& grades, const Assignment& assignment, config::Config config,
                   const PlannedGames& games, RunOptions options) {
    config.entries.resize(grades.size());
    options.out /= examples_folder;
    make_folder(options.out);
    const std::vector<EntryRecord> records = tournament::play_tournament(
        config, options,
        tournament::Log(options.out / "tournament.log", [](const std::string&) {}));
    if (!options.shard) {
        add_results(grades, records, config, games, options);
        add_reviews(grades, assignment, games, options);
    }
}

Grade grade_by_plan(const Assignment& assignment, const config::Entry& entry,
                    const std::vector<PlannedGames>& plan, const RunOptions& options,
                    const tournament::Log& log) {
    std::vector<Grade> grades{{.submission = {.student = entry.name, .path = entry.path}}};
    config::Config config = assignment.config;
    config.entries = {entry};
    play_plan(config, plan, [&](const config::Config& trial, const PlannedGames& games) {
        std::vector<EntryRecord> records = tournament::play_tournament(trial, options, log);
        add_results(grades, records, trial, games, options);
        return records;
    });
    apply_rubric(grades.front(), assignment);
    return grades.front();
}

} // namespace

void apply_rubric(Grade& grade, const Assignment& assignment) {
    for (std::size_t trial = 0; trial < assignment.trials.size(); ++trial) {
        EntryRecord& record = grade.trial_results[trial].record;
        standings::disqualify_if_impossible(record, assignment.trials[trial]);
        if (grade.record().status == PlayerStatus::broken &&
            record.status == PlayerStatus::broken) {
            record.cause = grade.record().cause; // The later trials did not try it again.
        }
    }
    grade.criterion_scores.resize(assignment.rubric.size());
    for (std::size_t index = 0; index < assignment.rubric.size(); ++index) {
        const Criterion& criterion = assignment.rubric[index];
        const EntryRecord& record = grade.trial_results[criterion.trial].record;
        if (criterion.metric != Metric::rank && record.status == PlayerStatus::played &&
            grade.record().status != PlayerStatus::broken) {
            give_points(grade, assignment, index, measure(criterion, record));
        }
    }
}

void give_points(Grade& grade, const Assignment& assignment, std::size_t index, double value) {
    const Criterion& criterion = assignment.rubric[index];
    const Score score = total_score(grade.trial_results[criterion.trial].record);
    const bool is_forfeited = criterion.require_solved && score.unsolved() > 0;
    const double points = is_forfeited ? 0 : points_for(criterion, value);
    grade.criterion_scores[index] = {value, points, is_forfeited};
    grade.score = in_hundredths(grade.score + points);
}

fs::path trial_folder(std::size_t trial, const fs::path& out) {
    return trial == 0 ? out : out / fmt::format("trial-{}", trial + 1);
}

config::Entry entry_for(const Submission& submission, const config::Config& config) {
    config::Entry entry{.name = submission.student,
                        .use = submission.path,
                        .path = submission.path,
                        .folder = fs::absolute(config.file).parent_path(),
                        .submission_rules = config.submission_rules,
                        .programs = config.programs,
                        .flaw = submission.flaw};
    entry.nearby_files.neighbours = languages::NearbyFiles::same_stem;
    return entry;
}

PlayedClass grade_class(const Assignment& assignment, const std::vector<Submission>& submissions,
                        const RunOptions& options, const tournament::Log& log) {
    if (const auto warning = assignment.seed_warning()) {
        log.warn(*warning);
    }
    std::vector<Grade> grades;
    std::ranges::transform(submissions, std::back_inserter(grades),
                           [](const Submission& submission) { return Grade{submission}; });
    const config::Config config = class_config(assignment, submissions);
    for (std::size_t trial = 0; trial < assignment.trials.size(); ++trial) {
        tournament::remove_output_logs(config.entries, trial_folder(trial, options.out));
    }
    RecordsByTrial played(assignment.trials.size());
    standings::Results first_results;
    RecordsByTrial with_bundled(assignment.trials.size());
    const auto play = [&](const config::Config& trial, const PlannedGames& games) {
        if (games.use == GamesUse::examples) {
            play_examples(grades, assignment, trial, games, options);
            return std::vector<EntryRecord>();
        }
        RunOptions own = options;
        own.out = trial_folder(games.trial, options.out);
        played[games.trial] = play_trial(trial, own, log);
        if (!options.shard) {
            std::vector<EntryRecord>& records = with_bundled[games.trial] = played[games.trial];
            add_results(grades, records, trial, games, own);
            add_reviews(grades, assignment, games, own);
            add_bundled_twins(records, trial, own);
            if (games.trial == 0) {
                first_results = standings::rank_and_analyse(records, trial.settings,
                                                            tournament::MatchStore(own.out));
            } else {
                publish_trial(records, trial.settings, own.out, log);
            }
        }
        return played[games.trial];
    };
    play_plan(config, plan_games(assignment), play);
    if (options.shard) {
        return {};
    }
    for (std::size_t trial = 0; trial < played.size(); ++trial) {
        tournament::write_output_logs(played[trial], assignment.trials[trial].rules,
                                      trial_folder(trial, options.out), log);
    }
    remove_trials_from(assignment.trials.size(), options.out);
    note_twins(grades, with_bundled);
    for (Grade& grade : grades) {
        apply_rubric(grade, assignment);
    }
    warn_of_disqualified(grades, log);
    return {std::move(grades), std::move(with_bundled), std::move(first_results)};
}

Grade grade_with_examples(const Assignment& assignment, const config::Entry& entry,
                          const InstallPaths& paths) {
    const TemporaryFolder scratch;
    const RunOptions options{.paths = paths, .out = scratch.path()};
    const std::vector<PlannedGames> plan = plan_games(assignment);
    Grade grade = grade_by_plan(assignment, entry, plan, options,
                                tournament::Log(scratch.path() / "log", [](const std::string&) {}));
    for (const PlannedGames& games : plan) {
        add_reviews({&grade, 1}, assignment, games, options);
    }
    return grade;
}

Grade grade_alone(const Assignment& assignment, const config::Entry& entry,
                  const RunOptions& options, const tournament::Log& log) {
    return grade_by_plan(assignment, entry, plan_own_games(assignment), options, log);
}

std::string Grade::first_problem() const {
    for (std::size_t trial = 0; trial < trial_results.size(); ++trial) {
        const EntryRecord& record = trial_results[trial].record;
        const std::string where = trial == 0 ? "" : fmt::format("in trial {}: ", trial + 1);
        if (record.status != PlayerStatus::played) {
            return where + report::first_line(record.reason);
        }
        if (!record.faults.empty()) {
            return where + author::problem_of(record.faults.front().fault);
        }
    }
    return "";
}

bool TrialResult::met_timeout() const {
    if (record.status == PlayerStatus::broken) {
        return record.cause == languages::BrokenCause::compile_timeout ||
               record.cause == languages::BrokenCause::load_timeout;
    }
    const Score score = total_score(record);
    return score.verdicts.contains(Verdict::timeout) ||
           (score.verdicts.contains(Verdict::abandoned) && record.ran_out_of_time);
}

} // namespace bullpen::course
