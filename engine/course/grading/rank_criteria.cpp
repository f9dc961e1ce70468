#include "course/grading/rank_criteria.hpp"

#include "course/grading/grading.hpp"

#include <algorithm>
#include <map>
#include <span>

namespace bullpen::course {
namespace {

using Shares = std::vector<std::optional<double>>;

/// Ranks the class together with the others, but counts only the class.
Shares shares_in_one_ranking(std::span<const EntryRecord> in_class,
                             std::span<const EntryRecord> others,
                             const config::Settings& settings) {
    std::vector<EntryRecord> records;
    for (const std::span<const EntryRecord> group : {in_class, others}) {
        for (const EntryRecord& record : group) {
            records.push_back({.name = std::to_string(records.size()),
                               .status = record.status,
                               .random = record.random,
                               .repeats = record.repeats,
                               .rounds = record.rounds});
        }
    }
    Shares shares(records.size());
    std::map<int, std::vector<std::size_t>> by_rank;
    for (const standings::Standing& standing :
         standings::rank_records(std::move(records), settings)) {
        if (standing.rank) {
            by_rank[*standing.rank].push_back(std::stoul(standing.record.name));
        }
    }
    double ahead = 0;
    for (const auto& [rank, indexes] : by_rank) {
        const auto tied = double(
            std::ranges::count_if(indexes, [&](std::size_t at) { return at < in_class.size(); }));
        const double mean_ahead = ahead + (std::max(0.0, tied - 1) / 2);
        for (const std::size_t index : indexes) {
            shares[index] = in_class.empty() ? 0 : mean_ahead / double(in_class.size());
        }
        ahead += tied;
    }
    return shares;
}

/// Work that is broken in the first trial has played no trial, as far as the points go.
EntryRecord record_for_rank(const EntryRecord& first, const EntryRecord& own) {
    return first.status == PlayerStatus::broken ? first : own;
}

/// The matches of an earlier run are usually still there.
std::vector<EntryRecord> play_former_work(const std::vector<Submission>& former, std::size_t trial,
                                          const Assignment& assignment,
                                          tournament::RunOptions options) {
    if (former.empty()) {
        return {};
    }
    config::Config config = assignment.config;
    config.settings = assignment.trials[trial];
    config.entries.clear();
    for (const Submission& submission : former) {
        config.entries.push_back(entry_for(submission, config));
    }
    options.out = trial_folder(trial, options.out);
    return tournament::play_tournament(
        config, options,
        tournament::Log(options.out / "tournament.log", [](const std::string&) {}));
}

/// A criterion that has a formula of its own ranks by it.
config::Settings ranking_for(const Criterion& criterion, const Assignment& assignment) {
    config::Settings settings = assignment.trials[criterion.trial];
    if (criterion.game_score) {
        settings.game_score = criterion.game_score;
        settings.rank_by = config::RankBy::game_score;
    }
    return settings;
}

} // namespace

Shares shares_ahead(const std::vector<EntryRecord>& records, std::size_t class_size,
                    const config::Settings& settings) {
    const std::span<const EntryRecord> in_class = std::span(records).first(class_size);
    const std::span<const EntryRecord> others = std::span(records).subspan(class_size);
    if (settings.rank_by != config::RankBy::duel) {
        return shares_in_one_ranking(in_class, others, settings);
    }
    // A duel score depends on the opponents, so each of the others meets the class alone.
    Shares shares = shares_in_one_ranking(in_class, {}, settings);
    for (const EntryRecord& other : others) {
        shares.push_back(shares_in_one_ranking(in_class, {&other, 1}, settings).back());
    }
    return shares;
}

void add_rank_points(std::vector<Grade>& grades, const std::vector<WorkAtDeadline>& at_deadline,
                     const Assignment& assignment, const tournament::RunOptions& options) {
    if (!assignment.has_rank_criterion()) {
        return;
    }
    std::vector<Submission> former;
    std::vector<Grade*> in_class;
    std::vector<Grade*> others;
    for (std::size_t index = 0; index < grades.size(); ++index) {
        const WorkAtDeadline& work = at_deadline[index];
        const Submission& graded = grades[index].submission;
        const bool is_same = !work.is_missing() && work.files_hash == graded.files_hash;
        (is_same ? in_class : others).push_back(&grades[index]);
        if (!is_same && !work.is_missing()) {
            former.push_back({.student = graded.student + " (at the deadline)",
                              .path = work.path,
                              .flaw = work.flaw});
        }
    }
    std::vector<Grade*> in_order = in_class;
    in_order.insert(in_order.end(), others.begin(), others.end());
    const std::vector<EntryRecord> first_trial = play_former_work(former, 0, assignment, options);

    for (std::size_t index = 0; index < assignment.rubric.size(); ++index) {
        const Criterion& criterion = assignment.rubric[index];
        if (criterion.metric != Metric::rank) {
            continue;
        }
        std::vector<EntryRecord> records =
            criterion.trial == 0 ? first_trial
                                 : play_former_work(former, criterion.trial, assignment, options);
        std::ranges::transform(first_trial, records, records.begin(), record_for_rank);
        for (const Grade* grade : in_order) {
            records.push_back(
                record_for_rank(grade->record(), grade->trial_results[criterion.trial].record));
        }
        const Shares shares = shares_ahead(records, former.size() + in_class.size(),
                                           ranking_for(criterion, assignment));
        for (std::size_t place = former.size(); Grade* grade : in_order) {
            if (const std::optional<double> share = shares[place++]) {
                give_points(*grade, assignment, index, *share);
            }
        }
    }
}

} // namespace bullpen::course
