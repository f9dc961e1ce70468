#include "server/play/result_json.hpp"

#include "game/json.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace bullpen::server {

Json summary_json(const course::Assignment& assignment, const course::AssignmentCheck& checked) {
    constexpr std::size_t longest_problem = 300;
    const course::Grade& grade = checked.grade;
    std::string problem;
    for (const course::FeedbackPart& part : checked.feedback.seen_by(course::Reader::editor)) {
        problem = problem.empty() ? beginning_of(part.problem, longest_problem) : problem;
    }
    if (const auto& site = checked.check.crash_site;
        site && problem.starts_with(name_of(site->verdict))) {
        problem += fmt::format(", at {}:{}", site->file.string(), site->line);
    }
    const std::optional<double> max_score = assignment.max_score_without_rank();
    const config::Settings& settings = assignment.config.settings;
    const bool is_by_game_score = settings.rank_by == config::RankBy::game_score;
    const bool played = grade.record().status == players::PlayerStatus::played;
    const Score score = course::total_score(grade.record());
    return {{"outcome", name_of(grade.record().status)},
            {"score", max_score ? Json(grade.score) : Json()},
            {"max_score", max_score ? Json(*max_score) : Json()},
            {"game_score",
             played && is_by_game_score ? Json(settings.game_score->mean(score)) : Json()},
            {"mean", played ? Json(score.mean()) : Json()},
            {"worst", played ? Json(score.worst()) : Json()},
            {"problem", problem.empty() ? Json() : Json(printable(problem))}};
}

Json details_json(const course::AssignmentCheck& checked) {
    const Score score = course::total_score(checked.grade.record());
    Json details = course::feedback_json(checked.feedback, course::Reader::editor);
    details.update(
        {{"games", score.games()}, {"histogram", score.histogram}, {"unsolved", score.unsolved()}});
    if (const auto& site = checked.check.crash_site) {
        details["fault_site"] = {{"verdict", name_of(site->verdict)},
                                 {"file", printable(site->file.string())},
                                 {"line", site->line},
                                 {"cause", printable(site->cause)}};
    }
    return details;
}

Json figures_json(const course::Grade& grade) {
    Json trials = Json::array();
    for (const course::TrialResult& result : grade.trial_results) {
        const tournament::EntryRecord& record = result.record;
        Json rounds = Json::array();
        for (const Score& round : record.rounds) {
            rounds.push_back({{"guess_limit", round.guess_limit},
                              {"histogram", round.histogram},
                              {"verdicts", round.verdicts}});
        }
        trials.push_back({{"status", record.status},
                          {"random", record.random},
                          {"repeats", record.repeats},
                          {"rounds", rounds}});
    }
    return {{"trials", trials}};
}

course::Grade grade_from_figures(const Json& figures) {
    course::Grade grade;
    for (const Json& trial : figures.at("trials")) {
        tournament::EntryRecord record{.status = trial.at("status"),
                                       .random = trial.at("random"),
                                       .repeats = trial.at("repeats")};
        for (const Json& round : trial.at("rounds")) {
            record.rounds.push_back(
                {round.at("guess_limit"), round.at("histogram"), round.at("verdicts")});
        }
        grade.trial_results.push_back({std::move(record)});
    }
    return grade;
}

} // namespace bullpen::server
