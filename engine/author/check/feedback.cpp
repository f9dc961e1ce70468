#include "author/check/feedback.hpp"

#include "author/check/advice.hpp"
#include "author/review/review_output.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"
#include "tournament/match/rounds.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace bullpen::author {
namespace {

/// Returns the first lines of untrusted text, indented and safe to print.
std::string excerpt(const std::string& text, std::size_t max_lines) {
    constexpr std::size_t longest_line = 400;
    std::istringstream lines(text);
    std::string shown;
    std::string line;
    for (std::size_t count = 0; count < max_lines && std::getline(lines, line); ++count) {
        line.erase(line.find_last_not_of(" \r") + 1);
        shown += fmt::format("  {}{}\n", printable_lines(line.substr(0, longest_line)),
                             line.size() > longest_line ? " ..." : "");
    }
    return shown + (std::getline(lines, line) ? "  ...\n" : "");
}

std::string titled(const std::string& title, const std::string& text, std::size_t max_lines) {
    return text.empty() ? "" : title + '\n' + excerpt(text, max_lines);
}

std::string totals_text(const CheckResult& result) {
    const Score& score = result.standing.score;
    const tournament::EntryRecord& record = result.standing.record;
    const std::string games =
        fmt::format("{} ({}), in {}", tournament::describe_secrets(result.settings),
                    describe(result.settings.rules), counted(record.rounds.size(), "round"));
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
                                   "  Rank      Mean  Worst  Unsolved  Strategy\n",
                                   *result.standing.rank, result.ranking.size());
    for (const standings::Standing& row : result.ranking) {
        text += fmt::format("{} {:4}  {:8.4f}  {:5}  {:8}  {}\n",
                            row.record.name == result.standing.record.name ? '>' : ' ', *row.rank,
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
        text += fmt::format("Left out, as too slow here for a check (`bullpen run` plays them): "
                            "{}.\n",
                            printable(fmt::format("{}", fmt::join(result.left_out, ", "))));
    }
    return text;
}

std::string hardest_text(const CheckResult& result) {
    std::vector<std::string> secrets;
    secrets.reserve(result.hardest.size());
    for (const auto& [secret, guesses] : result.hardest) {
        secrets.push_back(
            fmt::format("{} ({})", unpack(secret, result.settings.rules.length).text(), guesses));
    }
    return secrets.empty()
               ? ""
               : fmt::format("The hardest secrets that it solved{}, with their guesses:\n  {}\n",
                             result.standing.record.rounds.size() > 1 ? " in round 1" : "",
                             fmt::join(secrets, ", "));
}

std::string crash_text(const CheckResult& result) {
    if (const std::optional<CrashSite>& site = result.crash_site) {
        std::string text = site->line_text;
        text.erase(0, text.find_first_not_of(" \t"));
        const std::string line =
            fmt::format("  {}:{}: {}", printable(site->file.string()), site->line, text);
        return fmt::format("  Where: {}\n{}", printable(site->cause), excerpt(line, 1));
    }
    if (result.language == languages::PluginKind::library) {
        return "  To learn the file and line, check its source.\n";
    }
    return result.language == languages::PluginKind::python
               ? ""
               : "  The sanitizers could not find the line that crashes.\n";
}

std::string fault_text(const tournament::ReportedFault& reported, const CheckResult& result) {
    const Fault& fault = reported.fault;
    const std::string games = counted(result.standing.score.verdicts.at(fault.verdict), "game");
    if (fault.verdict == Verdict::abandoned) {
        return fmt::format("That left {} abandoned: {}.\n", games, fault.message);
    }
    return fmt::format("Fault: {} in {}. The shortest has the secret {}, and ends {}:\n{}{}"
                       "  See it with: {}\n",
                       name_of(fault.verdict), games, fault.secret.text(),
                       report::position_of(fault.history), excerpt(fault.message, 60),
                       fault.verdict == Verdict::crash && !result.is_program ? crash_text(result)
                                                                             : "",
                       printable(reported.command));
}

/// The words that the advice uses for one language.
struct LanguageWords {
    std::string_view history;
    std::string_view turns;
    std::string_view long_lived;
    std::string_view random;
    std::string_view generators;
    std::string_view outside_randomness;
};

LanguageWords words_of(languages::PluginKind language) {
    if (language == languages::PluginKind::python) {
        return {.history = "position.history()",
                .turns = "len(position.history())",
                .long_lived = "global",
                .random = "position.random(n)",
                .generators = "a random.Random that it keeps",
                .outside_randomness =
                    "the modules time and secrets, os.urandom, or random.Random()"};
    }
    if (language == languages::PluginKind::c) {
        return {.history = "position->history",
                .turns = "position->turns",
                .long_lived = "static or global",
                .random = "position->random(position, n)",
                .generators = "rand()",
                .outside_randomness = "srand(time(0)), clock(), or a variable that was never set"};
    }
    return {.history = "position.history()",
            .turns = "position.history().size()",
            .long_lived = "static or global",
            .random = "position.random(n)",
            .generators = "rand() or <random>",
            .outside_randomness =
                "srand(time(0)), std::random_device, or a variable that was never set"};
}

/// We can't see the real cause from outside the strategy, so this lists the usual ones.
std::string usual_causes(tournament::InconsistentGuess::Cause cause, const LanguageWords& words) {
    const std::string draw = fmt::format(
        "Draw every random number with {}, which gives 0 to n - 1 and follows the seed.\n",
        words.random);
    if (cause == tournament::InconsistentGuess::Cause::chance) {
        return fmt::format(
            "  It seems to read the clock, or to use random numbers from outside the game.\n"
            "  The usual causes are {}.\n  {}",
            words.outside_randomness, draw);
    }
    return fmt::format(
        "  It keeps state between calls, and one worker is asked positions from many games, in an\n"
        "  order that you can't predict. There are two usual causes:\n"
        "  - A {} variable changes a guess.\n"
        "    Work everything out from {}. The number of turns so far is {}.\n"
        "  - It draws random numbers of its own, as with {}.\n    {}",
        words.long_lived, words.history, words.turns, words.generators, draw);
}

std::string inconsistency_text(const tournament::InconsistentGuess& found,
                               const CheckResult& result) {
    const auto reply = [](const std::optional<Code>& guess) {
        return guess ? "guessed " + guess->text() : "gave no legal guess";
    };
    return fmt::format(
        "Fault: its play doesn't repeat.\n  Asked {}, it {}; asked again, it {}.\n{}{}",
        report::position_of(found.history), reply(found.first), reply(found.second),
        usual_causes(found.cause, words_of(result.language)),
        result.faults.empty()
            ? ""
            : "  Fix this first, or a replay of a fault below may play differently.\n");
}

std::string useless_guesses_text(const UselessGuesses& useless) {
    return fmt::format("Advice: at {} its guess can tell it nothing.\n"
                       "  For example, {} it guesses {}, which can't win,\n"
                       "  and with {} left the answer is sure to be {}B {}C.\n"
                       "  Any of the candidates would be a better guess there.\n",
                       counted(useless.positions, "position"), report::position_of(useless.history),
                       useless.turn.guess.text(), counted(useless.candidates, "candidate"),
                       useless.turn.answer.bulls, useless.turn.answer.cows);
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

/// Returns an empty string if the strategy played.
std::string why_not_played(const CheckResult& result) {
    const tournament::EntryRecord& record = result.standing.record;
    const std::string name = printable(record.name);
    if (record.status == players::PlayerStatus::unsupported) {
        return fmt::format("{} declines these rules ({}): {}\nSo nothing was checked under them; "
                           "give it what it needs with --config or --option.\n",
                           name, describe(result.settings.rules),
                           report::first_line(record.reason));
    }
    if (record.status == players::PlayerStatus::broken) {
        return fmt::format("Fault: {} is broken:\n{}\nIt played no game.\n", name,
                           excerpt(record.reason, 60));
    }
    if (record.status == players::PlayerStatus::disqualified) {
        return fmt::format("Fault: {} is disqualified: {}.\n", name, record.reason);
    }
    return "";
}

} // namespace

std::string games_solved(const Score& score) {
    const auto abandoned = score.verdicts.find(Verdict::abandoned);
    return fmt::format(
        "It solved {} of {}{}.\n", score.games() - score.unsolved(), counted(score.games(), "game"),
        abandoned == score.verdicts.end() ? ""
                                          : fmt::format(", with {} abandoned", abandoned->second));
}

std::string feedback(const CheckResult& result) {
    std::vector<std::string> sections{played_file_text(result),
                                      titled("The compiler warns:", result.compiler_warnings, 40)};
    if (result.standing.record.status == players::PlayerStatus::played) {
        sections.insert(sections.end(), {totals_text(result), histogram_text(result.standing.score),
                                         ranking_text(result), hardest_text(result)});
    }
    if (result.review) {
        sections.push_back(short_review_text(*result.review));
    }
    sections.push_back(method_text(result.standing.record));
    sections.push_back(titled("It printed:", result.output, 10));
    if (result.advice) {
        sections.push_back(
            titled("Advice:", advice_text(*result.advice, result.settings.rules), 40));
    }
    if (result.useless_guesses) {
        sections.push_back(useless_guesses_text(*result.useless_guesses));
    }
    if (result.inconsistent_guess) {
        sections.push_back(inconsistency_text(*result.inconsistent_guess, result));
    }
    for (const tournament::ReportedFault& reported : result.faults) {
        sections.push_back(fault_text(reported, result));
    }
    sections.push_back(why_not_played(result));
    std::erase(sections, "");
    return fmt::format("{}", fmt::join(sections, "\n"));
}

std::string conclusion(const CheckResult& result, const std::vector<std::string>& failed_criteria) {
    const std::string name = printable(result.standing.record.name);
    const bool played = result.standing.record.status == players::PlayerStatus::played;
    if (played && !result.at_fault() && failed_criteria.empty()) {
        return fmt::format("No faults: {} solved every game, and {}.\n", name,
                           result.standing.record.repeats ? "its play repeats"
                                                          : "it plays at random");
    }
    std::string text;
    if (played && result.at_fault()) {
        // Games are only abandoned because of another fault, so they don't count as one.
        const std::size_t faults = result.faults.size() + (result.inconsistent_guess ? 1 : 0) -
                                   result.standing.score.verdicts.count(Verdict::abandoned);
        text =
            fmt::format("{} has {}.\n", name, counted(std::max<std::size_t>(faults, 1), "fault"));
    }
    for (const std::string& criterion : failed_criteria) {
        text += fmt::format("Fault: {} doesn't solve every game of the criterion \"{}\".\n", name,
                            printable(criterion));
    }
    return text;
}

} // namespace bullpen::author
