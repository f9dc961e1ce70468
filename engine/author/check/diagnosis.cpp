#include "author/check/diagnosis.hpp"

#include "entries/resolved_entry.hpp"

namespace bullpen::author {
namespace {

/// A program may show the signs of a cause, and yet lose its games by a mistake of its own.
bool explains(players::DialogueAdvice::Cause cause, const Score& score) {
    using Cause = players::DialogueAdvice::Cause;
    switch (cause) {
    case Cause::asks_again:
    case Cause::ends_at_reply:
    case Cause::no_second_guess:
        return score.histogram.size() <= 1; // No game was won after an answer.
    case Cause::guesses_before_reply_ends:
    case Cause::asks_for_cows_first:
    case Cause::several_codes:
        return 2 * score.unsolved() >= score.games();
    default:
        return true;
    }
}

/// Of all that was noted in a match, the likeliest cause of its lost games. None if it lost none,
/// unless a guess was unclear, which may change the score without losing a game.
std::optional<players::DialogueAdvice> choose_advice(std::span<const players::DialogueAdvice> noted,
                                                     const Score& score) {
    std::optional<players::DialogueAdvice> chosen;
    for (const players::DialogueAdvice& advice : noted) {
        if (advice.cause == players::DialogueAdvice::Cause::doubtful_word) {
            return advice;
        }
        if (score.unsolved() > 0 && explains(advice.cause, score) &&
            (!chosen || advice.cause < chosen->cause)) {
            chosen = advice;
        }
    }
    return chosen;
}

} // namespace

Diagnosis diagnose(const config::Entry& entry, const tournament::EntryRecord& record,
                   const tournament::Match& first) {
    const bool played = record.status == players::PlayerStatus::played;
    Diagnosis found{.guess_pattern = entry.programs.console.guess};
    if (record.status == players::PlayerStatus::broken ||
        (played && record.rounds.front().histogram.empty())) {
        found.wrong_language = find_wrong_language(entry);
    }
    if (!played || found.wrong_language) {
        return found;
    }
    found.dialogue = choose_advice(first.player_report.advice, record.rounds.front());
    found.inconsistent_guess = first.inconsistent_guess;
    if (found.inconsistent_guess && record.method == players::PlayMethod::plugin) {
        found.language = entries::source_of(entry).language;
    }
    return found;
}

Diagnosis take_new(Diagnosis found, Diagnosis& known) {
    const auto keep_if_new = [](auto& finding, auto& earlier) {
        if (earlier) {
            finding.reset();
        } else {
            earlier = finding;
        }
    };
    keep_if_new(found.wrong_language, known.wrong_language);
    keep_if_new(found.dialogue, known.dialogue);
    keep_if_new(found.inconsistent_guess, known.inconsistent_guess);
    return found;
}

} // namespace bullpen::author
