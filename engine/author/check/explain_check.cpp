#include "author/check/explain_check.hpp"

#include "author/check/advice.hpp"
#include "author/review/review_output.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"
#include "tournament/match/rounds.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace bullpen::author {
namespace {

FeedbackPart titled(const std::string& title, const std::string& text, std::size_t max_lines) {
    return {.title = text.empty() ? "" : title, .body = indented_excerpt(text, max_lines)};
}

std::string totals_text(const CheckResult& result) {
    const Score& score = result.standing.score;
    const tournament::EntryRecord& record = result.standing.record;
    const std::string games =
        fmt::format("{} ({}), in {}", tournament::describe_secrets(result.settings),
                    result.settings.rules.description(), counted(record.rounds.size(), "round"));
    const std::string figures = fmt::format("{:.4f} guesses on average, and {} at worst: {} in all",
                                            score.mean(), score.worst(), score.total());
    if (score.unsolved() == 0) {
        return fmt::format("{} played {}.\nIt took {}.\n", printable(record.name), games, figures);
    }
    return fmt::format("{} was given {}.\n{}An unsolved game counts as {} guesses.\n"
                       "That makes {}.\n",
                       printable(record.name), games, games_solved(score), score.guess_limit + 1,
                       figures);
}

std::string game_score_text(const CheckResult& result) {
    return result.standing.game_score
               ? fmt::format("Its game score is {:.4f}, which is the mean of: {}\n",
                             *result.standing.game_score,
                             printable_lines(result.settings.game_score->formula))
               : "";
}

std::string histogram_text(const Score& score) {
    std::string text = " Guesses     Games\n";
    std::uint64_t tallest = score.unsolved();
    for (const std::uint64_t games : score.histogram) {
        tallest = std::max(tallest, games);
    }
    const auto row = [&](const std::string& label, std::uint64_t games) {
        constexpr std::uint64_t width = 40;
        const std::string bar(((games * width) + tallest - 1) / tallest, '#');
        text += fmt::format("{:>8}  {:>8}{}\n", label, games, bar.empty() ? "" : "  " + bar);
    };
    for (std::size_t i = 0; i < score.histogram.size(); ++i) {
        row(std::to_string(i + 1), score.histogram[i]);
    }
    if (score.unsolved() > 0) {
        row("unsolved", score.unsolved());
    }
    return text;
}

std::string ranking_text(const CheckResult& result) {
    std::string text = fmt::format("Among the bundled strategies it ranks {} of {}:\n"
                                   "  Rank{}      Mean  Worst  Unsolved  Strategy\n",
                                   *result.standing.rank, result.ranking.size(),
                                   result.standing.game_score ? "  Game score" : "");
    for (const standings::Standing& row : result.ranking) {
        text += fmt::format("{} {:4}{}  {:8.4f}  {:5}  {:8}  {}\n",
                            row.record.name == result.standing.record.name ? '>' : ' ', *row.rank,
                            row.game_score ? fmt::format("  {:10.4f}", *row.game_score) : "",
                            row.score.mean(), row.score.worst(), row.score.unsolved(),
                            printable(row.record.name));
    }
    if (result.stops_at_timeout && result.standing.score.verdicts.contains(Verdict::timeout)) {
        text +=
            "A check stops at its first timeout. A tournament goes on, and may rank it higher.\n";
    }
    const std::optional<standings::Optimum> optimum = standings::known_optimum(result.settings);
    if (const auto distance = standings::above_optimum(result.standing.score, optimum);
        optimum && distance) {
        text +=
            report::optimum_sentence(*optimum) +
            (*distance > 0 ? fmt::format(" This strategy takes {:.4f} a game more.\n", *distance)
                           : " This strategy plays perfectly.\n");
    }
    if (!result.left_out.empty()) {
        text += fmt::format("Left out, as too slow here for a check: {}.\n",
                            printable(fmt::format("{}", fmt::join(result.left_out, ", "))));
    }
    return text;
}

std::string hardest_text(const CheckResult& result) {
    std::vector<std::string> secrets;
    secrets.reserve(result.hardest.size());
    for (const auto& [secret, guesses] : result.hardest) {
        secrets.push_back(fmt::format("{} ({})", result.settings.rules.text(secret), guesses));
    }
    return secrets.empty()
               ? ""
               : fmt::format("The hardest secrets that it solved{}, with their guesses:\n  {}\n",
                             result.standing.record.rounds.size() > 1 ? " in round 1" : "",
                             fmt::join(secrets, ", "));
}

std::string crash_text(const CheckResult& result, Verdict verdict) {
    if (const std::optional<CrashSite>& site = result.crash_site;
        site && site->verdict == verdict) {
        std::string text = site->line_text;
        text.erase(0, text.find_first_not_of(" \t"));
        const std::string line =
            fmt::format("  {}:{}: {}", printable(site->file.string()), site->line, text);
        return fmt::format("  Where: {}\n{}", printable(site->cause), indented_excerpt(line, 1));
    }
    if (verdict != Verdict::crash || result.is_program) {
        return "";
    }
    if (result.language == languages::PluginKind::library) {
        return "  To learn the file and line, check its source.\n";
    }
    return result.language == languages::PluginKind::python
               ? ""
               : "  The sanitizers could not find the line that crashes.\n";
}

void add_fault(Feedback& feedback, const tournament::ReportedFault& reported,
               const CheckResult& result) {
    const Fault& fault = reported.fault;
    const std::string games = counted(result.standing.score.verdicts.at(fault.verdict), "game");
    if (fault.verdict == Verdict::abandoned) {
        feedback.add(
            {.body = fmt::format("That left {} abandoned: {}.\n", games, printable(fault.message)),
             .problem = problem_of(fault)});
        return;
    }
    feedback.add({.title = fmt::format(
                      "Fault: {} in {}. The shortest has the secret {}, and ends {}:",
                      name_of(fault.verdict), games, result.settings.rules.text(fault.secret),
                      report::position_of(fault.history, result.settings.rules)),
                  .body = indented_excerpt(fault.message, 60) + crash_text(result, fault.verdict),
                  .problem = problem_of(fault)});
    feedback.add(
        command_line_hint(fmt::format("  See it with: {}\n", printable(reported.command))));
}

FeedbackPart useless_guesses_advice(const UselessGuesses& useless, const GameRules& rules) {
    return {.kind = FeedbackPart::Kind::advice,
            .title = fmt::format("Advice: at {} its guess can tell it nothing.",
                                 counted(useless.positions, "position")),
            .body = fmt::format("  For example, {} it guesses {}, which can't win,\n"
                                "  and with {} left the answer is sure to be {}.\n"
                                "  Any of the candidates would be a better guess there.\n",
                                report::position_of(useless.history, rules),
                                rules.text(useless.turn.guess),
                                counted(useless.candidates, "candidate"),
                                rules.answer_text(useless.turn.answer, AnswerForm::brief))};
}

std::string played_file_text(const CheckResult& result) {
    if (!result.driver.empty()) {
        return fmt::format("The program {} is the assignment's {}.\n",
                           result.played_file.empty() ? "to build" : "that played",
                           printable(result.driver.string()));
    }
    return result.played_file.empty() ||
                   result.standing.record.status == players::PlayerStatus::broken
               ? ""
               : fmt::format("The {} that played is the one in {}.\n",
                             result.is_program ? "program" : "strategy",
                             printable(result.played_file.string()));
}

std::string method_text(const tournament::EntryRecord& record) {
    switch (record.method) {
    case players::PlayMethod::position_server:
        return "It played as a position server.\n";
    case players::PlayMethod::copies:
        return "Its process was copied at each answer, so each position was played once.\n";
    case players::PlayMethod::process_per_game:
        return "It was not copied, so each game had a new process.\n";
    default:
        return "";
    }
}

void add_figures(Feedback& feedback, const CheckResult& result) {
    feedback.add({.body = totals_text(result) + game_score_text(result)});
    feedback.add({.body = histogram_text(result.standing.score)});
    feedback.add({.body = ranking_text(result)});
    if (!result.left_out.empty()) {
        feedback.add(command_line_hint("`bullpen run` plays them.\n"));
    }
    feedback.add({.body = hardest_text(result)});
    if (result.review) {
        feedback.add(review_part(*result.review));
    } else if (const GameRules& own = result.settings.rules; !own.can_be_listed()) {
        feedback.add({.body = report::needs_every_code("A review", own) + ".\n"});
    }
}

void add_faults(Feedback& feedback, const CheckResult& result) {
    if (result.useless_guesses) {
        feedback.add(useless_guesses_advice(*result.useless_guesses, result.settings.rules));
    }
    feedback.add(advice_on_play(result.diagnosis, result.settings.rules));
    if (result.diagnosis.inconsistent_guess && !result.faults.empty()) {
        feedback.add(
            {.kind = FeedbackPart::Kind::hint,
             .body = "  Fix this first, or a replay of a fault below may play differently.\n"});
    }
    for (const tournament::ReportedFault& reported : result.faults) {
        add_fault(feedback, reported, result);
    }
}

void add_why_not_played(Feedback& feedback, const CheckResult& result) {
    const tournament::EntryRecord& record = result.standing.record;
    const std::string name = printable(record.name);
    const std::string problem = report::first_line(record.reason);
    if (record.status == players::PlayerStatus::unsupported) {
        feedback.add({.body = fmt::format(
                          "{} declines these rules ({}): {}\nSo nothing was checked under them.\n",
                          name, result.settings.rules.description(), problem),
                      .problem = problem});
        feedback.add(command_line_hint("Give it what it needs with --config or --option.\n"));
    } else if (record.status == players::PlayerStatus::disqualified) {
        feedback.add({.body = fmt::format("Fault: {} is disqualified: {}.\n", name, problem),
                      .problem = problem});
    } else {
        for (const auto& [text, readers] : reasons_not_played(record, result.diagnosis)) {
            feedback.add({.title = fmt::format("Fault: {} is broken:", name),
                          .body = indented_excerpt(text, 60) + "\nIt played no game.\n",
                          .readers = readers,
                          .problem = report::first_line(text)});
        }
    }
}

} // namespace

std::string games_solved(const Score& score) {
    const auto abandoned = score.verdicts.find(Verdict::abandoned);
    return fmt::format(
        "It solved {} of {}{}.\n", score.games() - score.unsolved(), counted(score.games(), "game"),
        abandoned == score.verdicts.end() ? ""
                                          : fmt::format(", with {} abandoned", abandoned->second));
}

std::string problem_of(const Fault& fault) {
    return fmt::format("{}: {}", name_of(fault.verdict), report::first_line(fault.message));
}

FeedbackPart review_part(const ShortReview& review) {
    return {
        .title = "Where it loses guesses:", .body = short_review_text(review), .review = review};
}

Feedback explain_check(const CheckResult& result) {
    const bool played = result.standing.record.status == players::PlayerStatus::played;
    Feedback feedback;
    feedback.add({.body = played_file_text(result)});
    feedback.add(titled("The compiler warns:", result.compiler_warnings, 40));
    if (played) {
        add_figures(feedback, result);
    }
    feedback.add({.body = method_text(result.standing.record)});
    feedback.add(titled("It printed:", result.output, 10));
    if (played) {
        add_faults(feedback, result);
    } else {
        add_why_not_played(feedback, result);
    }
    return feedback;
}

FeedbackPart conclusion(const CheckResult& result,
                        const std::vector<std::string>& failed_criteria) {
    const std::string name = printable(result.standing.record.name);
    const bool played = result.standing.record.status == players::PlayerStatus::played;
    if (played && !result.at_fault() && failed_criteria.empty()) {
        return {.body = fmt::format("No faults: {} solved every game, and {}.\n", name,
                                    result.standing.record.repeats ? "its play repeats"
                                                                   : "it plays at random")};
    }
    std::string text;
    if (played && result.at_fault()) {
        // Games are only abandoned because of another fault, so they don't count as one.
        const std::size_t faults = result.faults.size() +
                                   (result.diagnosis.inconsistent_guess ? 1 : 0) -
                                   result.standing.score.verdicts.count(Verdict::abandoned);
        text =
            fmt::format("{} has {}.\n", name, counted(std::max<std::size_t>(faults, 1), "fault"));
    }
    for (const std::string& criterion : failed_criteria) {
        text += fmt::format("Fault: {} doesn't solve every game of the criterion \"{}\".\n", name,
                            printable(criterion));
    }
    return {.body = text};
}

} // namespace bullpen::author
