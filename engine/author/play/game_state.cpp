#include "author/play/game_state.hpp"

#include "search/candidate_sampler.hpp"
#include "search/search.hpp"
#include "search/split.hpp"

namespace bullpen::author {

GameState::GameState(const GameRules& rules)
    : rules_(rules), codes_(rules.can_be_listed() ? rules.secrets() : std::vector<CodeId>()),
      candidates_(codes_) {}

bool GameState::solved() const {
    return !path_.empty() && rules_.wins(path_.back().answer);
}

std::optional<std::vector<std::size_t>> GameState::conflict(PackedTurn turn) const {
    if (!rules_.can_be_listed()) {
        return conflict_without_list(turn);
    }
    std::vector<std::size_t> conflicting;
    if (!fitting(candidates_, turn).empty()) {
        return std::nullopt;
    }
    // Replay the game on the codes that fit the new turn. The turn that rejects the last of them is
    // part of the conflict, and later turns are not. Keep it, and repeat with the earlier turns.
    std::vector<CodeId> possible = fitting(codes_, turn);
    while (!possible.empty()) {
        std::size_t index = 0;
        for (auto left = fitting(possible, path_.at(0)); !left.empty();) {
            left = fitting(std::move(left), path_.at(++index));
        }
        conflicting.insert(conflicting.begin(), index);
        possible = fitting(std::move(possible), path_[index]);
    }
    return conflicting;
}

std::optional<std::vector<std::size_t>> GameState::conflict_without_list(PackedTurn turn) const {
    for (std::size_t index = 0; index < path_.size(); ++index) {
        const auto [guess, answer] = path_[index];
        if (guess == turn.guess
                ? answer != turn.answer
                : rules_.wins(turn.answer) && rules_.answer(guess, turn.guess) != answer) {
            return std::vector{index};
        }
    }
    return std::nullopt;
}

void GameState::add(PackedTurn turn) {
    path_.push_back(turn);
    candidates_ = fitting(std::move(candidates_), path_.back());
}

CodeId GameState::undo() {
    const CodeId guess = path_.back().guess;
    path_.pop_back();
    candidates_ = codes_;
    for (const PackedTurn turn : path_) {
        candidates_ = fitting(std::move(candidates_), turn);
    }
    return guess;
}

CodeId GameState::hint() const {
    if (!rules_.can_be_listed()) {
        const std::vector<Code> found = search::sample_candidates(rules_, path_, 1, path_.size());
        return rules_.secret_id(found.at(0)).value();
    }
    const bullpen_cost squares =
        search::cost_by_part(BULLPEN_COST_SUM, [](void*, int n) { return double(n) * n; });
    return search::Search(rules_, codes_).best_guess(path_, candidates_, squares);
}

std::vector<CodeId> GameState::fitting(std::vector<CodeId> codes, PackedTurn turn) const {
    if (codes.empty()) {
        return codes;
    }
    search::Splitter splitter(rules_);
    for (const search::Part& part : splitter.split(codes, turn.guess)) {
        if (part.answer == turn.answer) {
            const auto run = std::span(codes).subspan(part.begin, part.size);
            return {run.begin(), run.end()};
        }
    }
    return {};
}

} // namespace bullpen::author
