#include "search/legal_guesses.hpp"

#include <algorithm>

namespace bullpen::search {

LegalGuesses::LegalGuesses(const GameRules& rules)
    : scorer_(rules), rules_(rules), guesses_{rules.guesses()} {}

std::span<const CodeId> LegalGuesses::after(std::span<const PackedTurn> history) {
    if (!rules_.has_hard_mode()) {
        return guesses_.front();
    }
    const std::size_t shared = std::ranges::mismatch(history, history_).in1 - history.begin();
    if (shared < history.size()) {
        history_.assign(history.begin(), history.end());
        guesses_.resize(std::max(guesses_.size(), history.size() + 1));
        for (std::size_t turn = shared; turn < history.size(); ++turn) {
            keep_legal(history[turn], guesses_[turn], guesses_[turn + 1]);
        }
    }
    return guesses_[history.size()];
}

void LegalGuesses::keep_legal(PackedTurn turn, std::span<const CodeId> earlier,
                              std::vector<CodeId>& kept) {
    scorer_.set_codes(guesses_.front());
    const std::span<const AnswerId> answers = scorer_.answers(turn.guess);
    const Code guess = rules_.code(turn.guess);
    is_legal_.assign(rules_.answer_ids(), std::nullopt);
    kept.resize(earlier.size());
    std::size_t count = 0;
    for (const CodeId code : earlier) {
        std::optional<bool>& is_legal = is_legal_[answers[code]];
        if (!is_legal) {
            is_legal = keeps_to_answer(guess, turn.answer, answers[code], rules_.fields());
        }
        kept[count] = code;
        count += std::size_t(*is_legal);
    }
    kept.resize(count);
}

} // namespace bullpen::search
