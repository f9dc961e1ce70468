#include "course/adjustments/final_score.hpp"

#include "course/rubric/figures.hpp"
#include "support/text.hpp"
#include <fmt/format.h>

namespace bullpen::course {
namespace {

std::string points_text(double points) {
    return fmt::format("{} {}", points, points == 1 ? "point" : "points");
}

void explain_lateness(std::vector<std::string>& sentences, const FinalScore& score,
                      const LatePolicy& policy, const Circumstances& circumstances) {
    const std::optional<Instant> deadline = deadline_of(circumstances, policy);
    if (deadline && deadline != policy.deadline) {
        sentences.push_back(fmt::format("Your deadline was {}{}.",
                                        deadline > policy.deadline ? "extended to " : "",
                                        policy.shown_zone.text_of(*deadline)));
    }
    if (score.pending == Pending::marked_late || score.pending == Pending::unknown_time) {
        sentences.push_back(fmt::format(
            "{}. Your teacher has yet to decide on a late penalty, so your score is not final.",
            score.is_marked_late ? "Canvas marked your work as late"
                                 : "It isn't known when you handed in your work"));
    }
    if (score.days_late == 0) {
        if (circumstances.is_marked_late && !score.is_marked_late) {
            sentences.emplace_back(
                "Canvas marked your work as late, but your teacher counts it as on time.");
        }
        return;
    }
    sentences.push_back(circumstances.adjustment.days_late
                            ? fmt::format("Your teacher counts your work as {} late.",
                                          counted(score.days_late, "day"))
                            : fmt::format("You handed in your work at {}, and the deadline was {}, "
                                          "so it counts as {} late.",
                                          policy.shown_zone.text_of(*circumstances.handed_in),
                                          policy.shown_zone.text_of(*deadline),
                                          counted(score.days_late, "day")));
    if (policy.penalty > 0) {
        sentences.push_back(fmt::format(
            "Each day costs {} of the points earned, so the late penalty is {}.",
            exact_figure(Metric::unsolved, policy.penalty), points_text(score.late_penalty)));
    }
}

} // namespace

std::optional<Instant> deadline_of(const Circumstances& circumstances, const LatePolicy& policy) {
    return std::max(circumstances.own_deadline ? circumstances.own_deadline : policy.deadline,
                    circumstances.adjustment.deadline);
}

FinalScore calculate_final_score(double rubric_points, const LatePolicy& policy,
                                 const Circumstances& circumstances) {
    const Adjustment& adjustment = circumstances.adjustment;
    const std::optional<Instant> deadline = deadline_of(circumstances, policy);
    FinalScore result{.rubric_points = rubric_points};
    result.is_extended = !adjustment.days_late && adjustment.deadline > policy.deadline;
    if (adjustment.days_late) {
        result.days_late = *adjustment.days_late;
    } else if (circumstances.handed_in && deadline) {
        result.days_late = days_late(*circumstances.handed_in, *deadline, policy.zone);
    } else if (!adjustment.deadline) {
        result.is_marked_late = circumstances.is_marked_late;
        if (policy.penalty > 0 && (result.is_marked_late || circumstances.is_time_unknown)) {
            result.pending = result.is_marked_late ? Pending::marked_late : Pending::unknown_time;
        }
    }
    if (adjustment.score) {
        result.pending = Pending::no;
    } else if (circumstances.has_doubtful_files) {
        result.pending = Pending::doubtful_files;
    }
    result.late_penalty =
        in_hundredths(rubric_points * std::min(1.0, policy.penalty * result.days_late));
    const double unadjusted = in_hundredths(rubric_points - result.late_penalty);
    result.score =
        std::max(0.0, in_hundredths(adjustment.score.value_or(unadjusted) + adjustment.add));
    result.adjustment = in_hundredths(result.score - unadjusted);
    return result;
}

std::vector<std::string> explain_final_score(const FinalScore& score, const LatePolicy& policy,
                                             const Circumstances& circumstances) {
    const Adjustment& adjustment = circumstances.adjustment;
    std::vector<std::string> sentences;
    explain_lateness(sentences, score, policy, circumstances);
    if (score.pending == Pending::doubtful_files) {
        sentences.emplace_back("Your teacher's download may have changed your files, so your "
                               "score is not final.");
    }
    if (adjustment.score) {
        sentences.push_back(fmt::format("Your teacher replaced the score of {} with {}.",
                                        in_hundredths(score.rubric_points - score.late_penalty),
                                        *adjustment.score));
    }
    if (adjustment.add != 0) {
        sentences.push_back(fmt::format("Your teacher {} {}.{}",
                                        adjustment.add > 0 ? "added" : "took off",
                                        points_text(std::abs(adjustment.add)),
                                        score.score == 0 ? " A score is never below 0." : ""));
    }
    if (score.late_penalty != 0 || adjustment.score || adjustment.add != 0) {
        sentences.insert(sentences.begin(),
                         fmt::format("The criteria give {}.", points_text(score.rubric_points)));
    }
    if (!adjustment.comment.empty()) {
        sentences.push_back("Your teacher's comment: " + printable_lines(adjustment.comment));
    }
    return sentences;
}

} // namespace bullpen::course
