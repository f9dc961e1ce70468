#include "solver/improver.hpp"

#include <algorithm>
#include <cmath>

namespace bullpen::solver {
namespace {

/// One guess in this many goes on to the next level.
constexpr std::size_t halving_factor = 4;
/// Sets of up to this size are solved exactly at level 0. The size grows with each level.
constexpr double first_exact_size = 8;
constexpr double exact_size_growth = 1.5;

/// The table keeps the cost and the guess of a choice, under two names that no set has.
SetHash key_of_choice(const PackedHistory& history, int level, bool is_guess) {
    SetHash key = SetHash::empty(std::uint64_t{1} << 62 | std::uint64_t(level) << 1 |
                                 std::uint64_t(is_guess));
    for (std::uint64_t number = 1; const PackedTurn& turn : history) {
        key.add(number++ << 48 | std::uint64_t{turn.answer} << 32 | turn.guess);
    }
    return key;
}

} // namespace

std::vector<SetAfterTurn> sets_after(CandidateSet candidates, CodeId guess,
                                     const GameRules& rules) {
    std::vector<CodeId> codes(candidates.begin(), candidates.end());
    std::vector<SetAfterTurn> sets;
    search::Splitter splitter(rules);
    for (const auto& [answer, begin, size] : splitter.split(codes, guess)) {
        if (!rules.wins(answer)) {
            sets.push_back(
                {{guess, answer}, {codes.begin() + begin, codes.begin() + begin + size}});
        }
    }
    return sets;
}

Improver::Improver(SharedSearchState& shared, const SizeCosts& estimates)
    : shared_(shared), exact_(shared.borrow_search()),
      lookahead_(make_lookahead(shared, estimates)) {}

bool Improver::is_solved_exactly(CandidateSet candidates, int level) const {
    return double(candidates.size()) <= first_exact_size * std::pow(exact_size_growth, level) ||
           shared_.count_of(candidates[2]) == 0;
}

Cost Improver::cost(const PackedHistory& history, CandidateSet candidates, int level) {
    if (!is_solved_exactly(candidates, level)) {
        return choose(history, candidates, level).cost;
    }
    const CostBound known = exact_->solve(history, candidates, impossible);
    return known.exact ? known.least : impossible;
}

std::optional<CodeId> Improver::guess(const PackedHistory& history, CandidateSet candidates,
                                      int level) {
    if (is_solved_exactly(candidates, level)) {
        return exact_->first_best(history, candidates);
    }
    const Choice choice = choose(history, candidates, level);
    return choice.cost < impossible ? std::optional(choice.guess) : std::nullopt;
}

std::vector<CodeId> Improver::likely_guesses(const PackedHistory& history, CandidateSet candidates,
                                             std::size_t count) {
    const ExactSearch::Guesses guesses = exact_->guesses_for(history, candidates, count);
    std::set<RatedGuess> kept;
    lookahead_->start(history, candidates);
    lookahead_->keep_best(guesses.candidates, Lookahead::Among::candidates, count, kept);
    lookahead_->keep_best(guesses.all, Lookahead::Among::others, count, kept);
    std::vector<CodeId> likely(kept.size());
    std::ranges::transform(kept, likely.begin(), &RatedGuess::guess);
    return likely;
}

Improver::Choice Improver::choose(const PackedHistory& history, CandidateSet candidates,
                                  int level) {
    const SetHash cost_key = key_of_choice(history, level, false);
    const SetHash guess_key = key_of_choice(history, level, true);
    const std::optional<CostBound> cost = shared_.table.find(cost_key);
    if (const std::optional<CostBound> guess = shared_.table.find(guess_key); cost && guess) {
        return {cost->least, CodeId(guess->least)};
    }
    const Choice choice = halve(history, candidates, level);
    if (shared_.stopped) {
        return {};
    }
    shared_.table.store(cost_key, {.least = choice.cost}, candidates.size());
    shared_.table.store(guess_key, {.least = choice.guess}, candidates.size());
    return choice;
}

Improver::Choice Improver::halve(const PackedHistory& history, CandidateSet candidates, int level) {
    auto width = std::size_t(std::min<double>(std::pow(halving_factor, level), max_codes));
    std::vector<Choice> choices;
    for (const CodeId guess : likely_guesses(history, candidates, width)) {
        choices.push_back({.guess = guess});
    }
    for (int stage = 0; stage <= level && !choices.empty() && !shared_.stopped;
         ++stage, width /= halving_factor) {
        choices.resize(std::min(choices.size(), std::max<std::size_t>(1, width)));
        // The choice of the level below always reaches the last stage, so this level can't be
        // worse.
        if (stage == level && level > 0) {
            const Choice earlier = choose(history, candidates, level - 1);
            if (earlier.cost < impossible && earlier.guess != choices.front().guess) {
                choices.push_back(earlier);
            }
        }
        for (Choice& choice : choices) {
            choice.cost = play_out(history, candidates, choice.guess, stage);
        }
        std::ranges::stable_sort(choices, {}, &Choice::cost);
    }
    return choices.empty() ? Choice() : choices.front();
}

Cost Improver::play_out(PackedHistory history, CandidateSet candidates, CodeId guess, int level) {
    Cost total = shared_.price_for(candidates, history.size());
    history.emplace_back();
    for (const SetAfterTurn& part : sets_after(candidates, guess, shared_.rules)) {
        history.back() = part.turn;
        total = total >= impossible || shared_.stopped
                    ? impossible
                    : total + cost(history, part.candidates, level);
    }
    return std::min(total, impossible);
}

} // namespace bullpen::solver
