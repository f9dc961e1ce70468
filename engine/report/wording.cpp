#include "report/wording.hpp"

#include "game/explain_rules.hpp"
#include "report/sentences.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace bullpen::report {

std::string optimum_sentence(const standings::Optimum& optimum) {
    return fmt::format("The optimum is {:.4f} guesses a game, or {} over all secrets.",
                       optimum.mean(), optimum.total);
}

std::string loss_basis_sentence(LossBasis basis, const GameRules& rules) {
    constexpr std::array<const char*, loss_basis_names.size()> sentences{
        "",
        "Only the listed secrets count, each as often as it is chosen, and perfect play is the "
        "best for them.",
        "Only some secrets were played. At each position that they reached, the loss counts a "
        "game for each candidate, even if it wasn't played."};
    const std::string games = sentences.at(std::size_t(basis));
    return !rules.has_unlisted_guesses()
               ? games
               : games + (games.empty() ? "" : " ") +
                     "Here, perfect play guesses only the words of the lists. A free guess may do "
                     "better, and then has a negative loss.";
}

std::vector<std::string> notes_on_play(const tournament::EntryRecord& record) {
    std::vector<std::string> notes;
    if (!record.repeats) {
        notes.emplace_back(record.is_random_program() ? "random" : "doesn't repeat");
    }
    if (record.method == players::PlayMethod::process_per_game) {
        notes.emplace_back("a process for each game");
    }
    if (record.has_doubtful_guess) {
        notes.emplace_back("a guess was unclear; see bullpen check");
    }
    return notes;
}

std::string note_on(const standings::Results& results, std::size_t place) {
    const std::vector<standings::Gap>& gaps = results.analysis.gaps;
    const standings::Gap gap = place < gaps.size() ? gaps[place] : standings::Gap{};
    std::vector<std::string> notes;
    if (gap.significance == standings::Significance::unknown) {
        notes.emplace_back(gap.difference == 0 ? "level with next" : "gap to next unknown");
    } else if (gap.significance == standings::Significance::insignificant) {
        notes.emplace_back("gap to next not significant");
    }
    for (const std::vector<std::size_t>& group : results.analysis.twins) {
        if (place != group.front() && std::ranges::binary_search(group, place)) {
            notes.push_back("twin of " + printable(results.standings[group.front()].record.name));
        }
    }
    std::ranges::copy(notes_on_play(results.standings[place].record), std::back_inserter(notes));
    return fmt::to_string(fmt::join(notes, "; "));
}

std::vector<std::string> remarks_on(const standings::Results& results) {
    constexpr std::size_t most = 5;
    std::vector<std::string> remarks;
    for (const auto& [sentences, what] : {std::pair(gap_sentences(results), "uncertain gaps"),
                                          std::pair(twin_sentences(results), "groups of twins")}) {
        for (const std::string& sentence : sentences | std::views::take(most)) {
            remarks.push_back(printable(sentence));
        }
        if (sentences.size() > most) {
            remarks.push_back(
                fmt::format("See results.json for all {} {}.", sentences.size(), what));
        }
    }
    const auto lacks_interval = [](const standings::Standing& standing) {
        return standing.precision != standings::Precision::exact &&
               (!standing.interval || (standing.game_score && !standing.game_score_interval));
    };
    if (std::ranges::any_of(results.ranked(), lacks_interval)) {
        remarks.emplace_back(R"(Where an interval is unknown, raise "rounds" in the config.)");
    }
    if (results.settings.rules.has_words()) {
        remarks.push_back(describe_word_lists(results.settings.rules));
    }
    return remarks;
}

std::vector<std::string> last_turns(const PackedHistory& history, std::size_t count,
                                    const std::function<std::string(PackedTurn)>& text_of_turn) {
    const std::size_t skipped = history.size() - std::min(history.size(), count);
    std::vector<std::string> turns;
    if (skipped > 0) {
        turns.push_back(counted(skipped, "earlier guess"));
    }
    std::ranges::transform(std::span(history).subspan(skipped), std::back_inserter(turns),
                           text_of_turn);
    return turns;
}

std::string position_of(const PackedHistory& history, const GameRules& rules) {
    const std::vector<std::string> turns = last_turns(
        history, 8, [&](PackedTurn turn) { return rules.turn_text(turn, AnswerForm::brief); });
    return turns.empty() ? "at the first guess" : fmt::format("after {}", fmt::join(turns, ", "));
}

std::string turn_line(std::size_t number, PackedTurn turn, const GameRules& rules) {
    return fmt::format("{:3}. {}  {}", number, rules.text(turn.guess),
                       rules.answer_text(turn.answer, AnswerForm::words));
}

std::string first_line(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return printable(text.substr(0, text.find_first_of("\r\n")));
}

std::string why_not_played(const tournament::EntryRecord& record) {
    const std::string line = first_line(record.reason);
    return fmt::format("{}{}{}", name_of(record.status), line.empty() ? "" : ": ", line);
}

std::string verdict_counts(const Score& score) {
    std::string text;
    for (const auto& [verdict, games] : score.verdicts) {
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", games, name_of(verdict));
    }
    return text;
}

std::string unsolved_summary(const standings::Standing& standing) {
    return fmt::format("Unsolved by {}: {} ({})", printable(standing.record.name),
                       counted(standing.score.unsolved(), "game"), verdict_counts(standing.score));
}

std::vector<std::pair<std::string, std::string>> first_faults(const standings::Standing& standing,
                                                              const GameRules& rules) {
    std::vector<std::pair<std::string, std::string>> examples;
    for (const Verdict verdict : std::views::keys(standing.score.verdicts)) {
        const auto has_verdict = [&](const auto& other) { return other.fault.verdict == verdict; };
        const auto first = std::ranges::find_if(standing.record.faults, has_verdict);
        if (first != standing.record.faults.end()) {
            const std::string& message = first->fault.message;
            examples.emplace_back(fmt::format("{} {}{}{}", name_of(verdict),
                                              position_of(first->fault.history, rules),
                                              message.empty() ? "" : ": ", first_line(message)),
                                  printable(first->command));
        }
    }
    return examples;
}

std::string needs_every_code(std::string_view what, const GameRules& rules) {
    return fmt::format("{} needs every code, but this game ({}) is too large to list", what,
                       rules.description());
}

} // namespace bullpen::report
