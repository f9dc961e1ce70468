#include "course/feedback/student_feedback.hpp"

#include "author/check/feedback.hpp"
#include "course/rubric/figures.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace bullpen::course {
namespace {

constexpr std::size_t most_turns_shown = 50;

std::string figure(const Criterion& criterion, double value) {
    constexpr std::array<std::string_view, metric_names.size()> units{
        "guesses on average", "of games unsolved", "guesses at worst", "s of CPU time a match"};
    return fmt::format("{} {}", measured_figure(criterion, value),
                       units.at(std::size_t(criterion.metric)));
}

std::string scale(const Criterion& criterion) {
    return fmt::format(
        "all the points at {} or less, and none {}", exact_figure(criterion.metric, criterion.full),
        criterion.zero ? "from " + exact_figure(criterion.metric, *criterion.zero) : "above that");
}

/// The mean and the worst case include a penalty for unsolved games, which needs explaining.
std::string unsolved_note(Metric metric, const EntryRecord& record) {
    const Score score = total_score(record);
    return score.unsolved() > 0 && (metric == Metric::mean || metric == Metric::worst)
               ? fmt::format("  An unsolved game counts as {} guesses, and it left {} unsolved.\n",
                             score.guess_limit + 1, score.unsolved())
               : "";
}

std::string game_lines(const std::vector<Turn>& turns) {
    std::string text;
    for (std::size_t k = 0; k < std::min(turns.size(), most_turns_shown); ++k) {
        const auto& [guess, answer] = turns[k];
        text += fmt::format("  {:3}. {}  {}, {}\n", k + 1, guess.text(),
                            counted(answer.bulls, "bull"), counted(answer.cows, "cow"));
    }
    return text + (turns.size() > most_turns_shown ? "       ...\n" : "");
}

std::string failing_games(const EntryRecord& record) {
    std::string text = author::games_solved(total_score(record));
    std::set<Verdict> shown;
    for (const tournament::ReportedFault& reported : record.faults) {
        const Fault& fault = reported.fault;
        if (!shown.insert(fault.verdict).second) {
            continue;
        }
        if (fault.verdict == Verdict::abandoned) {
            text += fmt::format("A game that was abandoned: {}.\n", printable(fault.message));
        } else {
            text += fmt::format("A game that failed, with the secret {}:\n{}       {}: {}\n",
                                fault.secret.text(), game_lines(fault.history),
                                name_of(fault.verdict), printable_lines(fault.message));
        }
    }
    return text;
}

} // namespace

std::string criterion_feedback(const Assignment& assignment, const Grade& grade,
                               std::size_t index) {
    const Criterion& criterion = assignment.rubric[index];
    const CriterionScore& earned = grade.criterion_scores[index];
    std::string text =
        fmt::format("{}: {} of {}\n", printable(criterion.name), earned.points, criterion.points);
    const TrialResult& trial_result = grade.trial_results[criterion.trial];
    if (criterion.trial != 0) {
        text += fmt::format("  {} {}.\n", earned.value ? "Played with" : "The rules are",
                            describe(assignment.trials[criterion.trial].rules));
    }
    if (earned.value) {
        text += fmt::format("  {}; {}.\n{}", figure(criterion, *earned.value), scale(criterion),
                            unsolved_note(criterion.metric, trial_result.record));
    } else if (trial_result.record.status == PlayerStatus::disqualified) {
        text += fmt::format("  It is disqualified: {}.\n", trial_result.record.reason);
    } else {
        text += trial_result.record.status == PlayerStatus::unsupported
                    ? "  It declined these rules.\n"
                    : "  It couldn't be played.\n";
    }
    if (earned.is_forfeited) {
        text += "  This criterion gives points only if every game is solved.\n";
    }
    if (trial_result.met_timeout()) {
        text += "  This result depends on a timeout, so it may differ on a faster machine.\n";
    }
    return text;
}

std::string trial_feedback(const Assignment& assignment, const Grade& grade, std::size_t trial) {
    const auto& [record, longest_game] = grade.trial_results[trial];
    const std::string heading = fmt::format("With {}:\n", describe_trial(assignment.trials[trial]));
    if (record.status != PlayerStatus::played) {
        return heading + fmt::format("It is {}: {}\n", name_of(record.status),
                                     printable_lines(record.reason));
    }
    if (!record.faults.empty()) {
        return heading + failing_games(record);
    }
    return heading + fmt::format("It solved every game. One of its longest{}:\n{}",
                                 record.rounds.size() > 1 ? " in round 1" : "",
                                 game_lines(longest_game));
}

std::string score_feedback(const Assignment& assignment, const Grade& grade) {
    std::string text = fmt::format("Score: {} of {}\n\n", grade.score, assignment.max_score());
    for (std::size_t criterion = 0; criterion < assignment.rubric.size(); ++criterion) {
        text += criterion_feedback(assignment, grade, criterion);
    }
    return text;
}

} // namespace bullpen::course
