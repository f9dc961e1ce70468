// What a submission earned, and why. Text from students is not yet made printable here.
#pragma once

#include "author/check/diagnosis.hpp"
#include "author/review/mistake.hpp"
#include "course/rubric/assignment.hpp"
#include "course/submissions/submission.hpp"

namespace bullpen::course {

/// The result of a submission in one of the assignment's trials.
struct TrialResult {
    EntryRecord record{};
    PackedHistory longest_game{}; ///< the longest that it solved in its first round
    author::Diagnosis diagnosis{};
    std::optional<author::ShortReview> review{}; ///< only for the first trial
    bool is_public = false; ///< whether its student may see all this before the release

    bool solved_every_game() const {
        return record.status == PlayerStatus::played && record.faults.empty();
    }
    /// Whether it was broken before it had played any game of this trial.
    bool is_broken_at_once() const {
        return record.status == PlayerStatus::broken && record.matches.size() == 1;
    }
    /// Whether it lost a game, or couldn't play at all, because of a time limit.
    bool met_timeout() const;
};

/// Games on public secrets, which a student sees in place of a trial's private ones.
struct PublicExamples {
    config::Settings settings{};
    TrialResult result{};
};

/// Twins are entries that play the same game tree. These are twins in exactly these trials.
struct Twins {
    std::vector<std::size_t> trials{};
    std::vector<std::string> names{}; ///< a few of them
    std::size_t count = 0;
};

struct CriterionScore {
    std::optional<double> value{}; ///< of the metric; none if it didn't play
    double points = 0;
    bool is_forfeited = false; ///< the criterion requires that every game is solved, and one wasn't
};

struct Grade {
    Submission submission{};
    std::string alias{};                              ///< unique, and secret from classmates
    std::vector<TrialResult> trial_results{};         ///< by trial
    std::vector<CriterionScore> criterion_scores{};   ///< by criterion
    double score = 0;                                 ///< the sum of the criteria's points
    std::map<std::size_t, PublicExamples> examples{}; ///< by trial
    // These are hints for the teacher, and never change the score.
    bool repeats = true;        ///< whether it always gave the same reply to the same position
    std::vector<Twins> twins{}; ///< sorted by their number of trials, most first

    /// The record of the first trial, which has the assignment's own rules.
    const EntryRecord& record() const { return trial_results.front().record; }
    /// Says why it couldn't be played, or names its first fault. It is empty if there is neither.
    std::string first_problem() const;
};

} // namespace bullpen::course
