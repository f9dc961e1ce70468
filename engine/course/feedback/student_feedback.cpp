#include "course/feedback/student_feedback.hpp"

#include "author/check/advice.hpp"
#include "author/check/explain_check.hpp"
#include "course/rubric/figures.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace bullpen::course {
namespace {

constexpr std::size_t most_turns_shown = 50;

std::string figure(const Criterion& criterion, double value) {
    constexpr std::array<std::string_view, metric_names.size()> units{
        "guesses on average",    "of games unsolved", "guesses at worst",
        "s of CPU time a match", "on average",        "of the class ranks ahead"};
    return fmt::format("{}{} {}", criterion.metric == Metric::game_score ? "A game score of " : "",
                       measured_figure(criterion, value), units.at(std::size_t(criterion.metric)));
}

std::string scale(const Criterion& criterion) {
    const std::string full = exact_figure(criterion.metric, criterion.full);
    const std::string zero = exact_figure(criterion.metric, criterion.zero.value_or(0));
    return is_higher_better(criterion.metric)
               ? fmt::format("all the points at {} or more, and none {}", full,
                             criterion.zero ? "at " + zero + " or less" : "below that")
               : fmt::format("all the points at {} or less, and none {}", full,
                             criterion.zero ? "from " + zero : "above that");
}

std::string formula_note(const Criterion& criterion) {
    return criterion.game_score ? fmt::format("  The score of a game is: {}\n",
                                              printable_lines(criterion.game_score->formula))
                                : "";
}

author::Readers readers_of(const Criterion& criterion) {
    if (criterion.metric == Metric::rank) {
        return {Reader::after_release};
    }
    return criterion.hidden ? author::Readers{Reader::command_line, Reader::after_release}
                            : author::all_readers();
}

/// The mean and the worst case include a penalty for unsolved games, which needs explaining.
std::string unsolved_note(Metric metric, const EntryRecord& record) {
    const Score score = total_score(record);
    return score.unsolved() > 0 && (metric == Metric::mean || metric == Metric::worst)
               ? fmt::format("  An unsolved game counts as {} guesses, and it left {} unsolved.\n",
                             score.guess_limit + 1, score.unsolved())
               : "";
}

void add_game(FeedbackPart& part, const PackedHistory& turns, const GameRules& rules) {
    const auto first_line = std::size_t(std::ranges::count(part.body, '\n'));
    for (std::size_t k = 0; k < std::min(turns.size(), most_turns_shown); ++k) {
        part.body += "  " + report::turn_line(k + 1, turns[k], rules) + '\n';
        part.turns[first_line + k] = {k + 1, rules.text(turns[k].guess),
                                      rules.answer_text(turns[k].answer, AnswerForm::words),
                                      rules.has_marks()};
    }
    part.body += turns.size() > most_turns_shown ? "       ...\n" : "";
}

void add_failing_games(FeedbackPart& part, const EntryRecord& record, const GameRules& rules) {
    part.body += author::games_solved(total_score(record));
    std::set<Verdict> shown;
    for (const tournament::ReportedFault& reported : record.faults) {
        const Fault& fault = reported.fault;
        if (!shown.insert(fault.verdict).second) {
            continue;
        }
        if (fault.verdict == Verdict::abandoned) {
            part.body += fmt::format("A game that was abandoned: {}.\n", printable(fault.message));
        } else {
            part.body +=
                fmt::format("A game that failed, with the secret {}:\n", rules.text(fault.secret));
            add_game(part, fault.history, rules);
            part.body += fmt::format("       {}: {}\n", name_of(fault.verdict),
                                     printable_lines(fault.message));
        }
    }
}

std::string criterion_lines(const Assignment& assignment, const Grade& grade, std::size_t index) {
    const Criterion& criterion = assignment.rubric[index];
    const CriterionScore& earned = grade.criterion_scores[index];
    std::string text;
    const TrialResult& trial_result = grade.trial_results[criterion.trial];
    if (criterion.trial != 0) {
        text += fmt::format("  {} {}.\n", earned.value ? "Played with" : "The rules are",
                            describe_rules(assignment, assignment.trials[criterion.trial]));
    }
    if (earned.value) {
        text += fmt::format("  {}; {}.\n{}{}", figure(criterion, *earned.value), scale(criterion),
                            formula_note(criterion),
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

/// What one reader is told of some games. Advice is given once, for the first games that show it.
class GamesForReader {
public:
    GamesForReader(const Assignment& assignment, Feedback& feedback, Reader reader)
        : assignment_(assignment), feedback_(feedback), readers_{reader} {}

    void add(const config::Settings& trial, const TrialResult& result) {
        Feedback games = trial_feedback(assignment_, trial, result);
        if (result.review) {
            games.add(author::review_part(*result.review));
        }
        if (result.record.status == PlayerStatus::played) {
            games.add(author::advice_on_play(take_new(result.diagnosis, advised_), trial.rules));
        }
        if (!result.record.repeats && !std::exchange(may_vary_, true)) {
            games.add({.kind = FeedbackPart::Kind::remark,
                       .body = "Asked the same position twice, it gave two different replies, so "
                               "its score may vary.\n"});
        }
        feedback_.add(std::move(games), readers_);
    }

private:
    const Assignment& assignment_;
    Feedback& feedback_;
    author::Readers readers_;
    author::Diagnosis advised_;
    bool may_vary_ = false;
};

} // namespace

FeedbackPart criterion_part(const Assignment& assignment, const Grade& grade, std::size_t index) {
    const Criterion& criterion = assignment.rubric[index];
    const bool is_missing = grade.criterion_scores.empty();
    const author::CriterionPoints points{printable(criterion.name),
                                         is_missing ? 0 : grade.criterion_scores[index].points,
                                         criterion.points};
    return {.kind = FeedbackPart::Kind::criterion,
            .title = fmt::format("{}: {} of {}", points.name, points.earned, points.possible),
            .body = is_missing ? "" : criterion_lines(assignment, grade, index),
            .readers = readers_of(criterion),
            .points = points};
}

Feedback trial_feedback(const Assignment& assignment, const config::Settings& trial,
                        const TrialResult& result) {
    const EntryRecord& record = result.record;
    const std::string title = fmt::format("With {}:", describe_trial(assignment, trial));
    const std::string where = fmt::format("with {}: ", describe_rules(assignment, trial));
    Feedback feedback;
    if (record.status != PlayerStatus::played) {
        for (const auto& [text, readers] : author::reasons_not_played(record, result.diagnosis)) {
            feedback.add({.title = title,
                          .body = fmt::format("It is {}: {}\n", name_of(record.status),
                                              printable_lines(text)),
                          .readers = readers,
                          .problem = where + report::first_line(text)});
        }
    } else if (!record.faults.empty()) {
        FeedbackPart part{.title = title,
                          .problem = where + author::problem_of(record.faults.front().fault)};
        add_failing_games(part, record, trial.rules);
        feedback.add(std::move(part));
    } else {
        FeedbackPart part{.title = title,
                          .body = fmt::format("It solved every game. One of its longest{}:\n",
                                              record.rounds.size() > 1 ? " in round 1" : "")};
        add_game(part, result.longest_game, trial.rules);
        feedback.add(std::move(part));
    }
    return feedback;
}

std::vector<author::ExampleGame> example_games(const TrialResult& result, const GameRules& rules) {
    std::vector<author::ExampleGame> games;
    std::set<Verdict> shown{Verdict::abandoned}; // An abandoned game has nothing to show.
    for (const tournament::ReportedFault& reported : result.record.faults) {
        if (const Fault& fault = reported.fault; shown.insert(fault.verdict).second) {
            games.push_back({rules, fault.secret, fault.history, fault.verdict,
                             printable_lines(fault.message)});
        }
    }
    if (result.record.faults.empty() && !result.longest_game.empty()) {
        games.push_back({rules, result.longest_game.back().guess, result.longest_game});
    }
    return games;
}

Feedback games_feedback(const Assignment& assignment, const Grade& grade) {
    Feedback feedback;
    GamesForReader before(assignment, feedback, Reader::before_release);
    GamesForReader after(assignment, feedback, Reader::after_release);
    const std::size_t trials =
        grade.trial_results.front().is_broken_at_once() ? 1 : assignment.trials.size();
    for (std::size_t trial = 0; trial < trials; ++trial) {
        const TrialResult& result = grade.trial_results[trial];
        after.add(assignment.trials[trial], result);
        const auto examples = grade.examples.find(trial);
        if (result.is_public) {
            before.add(assignment.trials[trial], result);
        } else if (examples != grade.examples.end()) {
            feedback.add({.kind = FeedbackPart::Kind::remark,
                          .body = "Your points come from private secrets. The next games are only "
                                  "examples, on public secrets.\n",
                          .readers = {Reader::before_release}});
            before.add(examples->second.settings, examples->second.result);
        }
    }
    return feedback;
}

} // namespace bullpen::course
