#include "solver/textbook_guesses.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace bullpen::solver {
namespace {

constexpr std::size_t most_pairs_scored = 50'000'000;

/// The costs of the greedy methods, in this order: largest part, number of parts, expected size,
/// entropy. The last two are usually worked out in floating point, where rounding breaks the ties.
using GreedyCosts = std::array<double, 4>;
constexpr std::size_t first_inexact_cost = 2;

/// Such as 4567, 8901, 9876 or 1111: the guesses that people write into a fixed opening.
bool is_run_of_digits(const Code& code, const Rules& rules) {
    const int digits = rules.highest - rules.lowest + 1;
    const auto step = [&](int place) { return (code[place] - code[place - 1] + digits) % digits; };
    for (int place = 2; place < rules.length; ++place) {
        if (step(place) != step(1)) {
            return false;
        }
    }
    return rules.length > 2 && (step(1) <= 1 || step(1) == digits - 1);
}

/// The first, the last and the middle candidate, and the neighbours of the last guess.
void add_guesses_by_order(const std::vector<CodeId>& candidates, CodeId last_guess,
                          std::vector<CodeId>& usual) {
    const std::size_t size = candidates.size();
    const std::size_t next = std::ranges::upper_bound(candidates, last_guess) - candidates.begin();
    for (const std::size_t index :
         {std::size_t{0}, size - 1, size / 2, (size - 1) / 2, next, next + size - 1}) {
        usual.push_back(candidates[index % size]);
    }
}

/// The method of the starter for assignments that withhold the candidates.
CodeId first_that_fits_the_bulls(const std::vector<CodeId>& codes, const PackedHistory& history,
                                 const GameRules& rules) {
    return *std::ranges::find_if(codes, [&](CodeId packed) {
        const auto bulls_of = [&](AnswerId answer) {
            return counts_of(answer, rules.fields()).bulls;
        };
        return std::ranges::all_of(history, [&](PackedTurn turn) {
            return bulls_of(rules.answer(turn.guess, packed)) == bulls_of(turn.answer);
        });
    });
}

/// `pool` holds indexes of `codes` and `costs`, in ascending order.
void add_cheapest(const std::vector<std::size_t>& pool, const std::vector<GreedyCosts>& costs,
                  const std::vector<CodeId>& codes, std::vector<CodeId>& usual) {
    for (std::size_t method = 0; method < GreedyCosts().size() && !pool.empty(); ++method) {
        double least = std::numeric_limits<double>::max();
        for (const std::size_t index : pool) {
            least = std::min(least, costs[index][method]);
        }
        std::vector<CodeId> tied;
        for (const std::size_t index : pool) {
            if (costs[index][method] <= least + 1e-7) {
                tied.push_back(codes[index]);
            }
        }
        if (method < first_inexact_cost) {
            tied = {tied.front(), tied.back()};
        }
        usual.insert(usual.end(), tied.begin(), tied.end());
    }
}

} // namespace

TextbookGuesses::TextbookGuesses(const GameRules& rules)
    : rules_(rules), codes_(rules.secrets()), splitter_(rules) {
    if (rules.list() != nullptr) {
        legal_guesses_.emplace(rules);
    }
}

std::optional<std::size_t> TextbookGuesses::candidates_if_unusual(const PackedHistory& history,
                                                                  CodeId guess) {
    const bool counts_upwards = guess == codes_[history.size() % codes_.size()];
    if (counts_upwards || earlier_answer(history, guess) ||
        (!rules_.has_words() && is_run_of_digits(rules_.code(guess), rules_.fields()))) {
        return std::nullopt;
    }
    std::vector<std::pair<CodeId, AnswerId>> key;
    for (const auto& [played, answer] : history) {
        key.emplace_back(played, answer);
    }
    const auto [found, is_new] = examined_.try_emplace(key);
    if (is_new) {
        found->second = examine(history);
    }
    const auto& [candidates, usual] = found->second;
    return candidates == 0 || std::ranges::binary_search(usual, guess) ? std::nullopt
                                                                       : std::optional(candidates);
}

TextbookGuesses::Examined TextbookGuesses::examine(const PackedHistory& history) {
    std::vector<CodeId> candidates = codes_;
    for (const auto& [guess, answer] : history) {
        const auto parts = splitter_.split(candidates, guess);
        const auto part = std::ranges::find(parts, answer, &search::Part::answer);
        if (part == parts.end()) {
            return {};
        }
        candidates = std::vector(candidates.begin() + part->begin,
                                 candidates.begin() + part->begin + part->size);
    }
    if (candidates.size() < fewest_candidates ||
        candidates.size() * rules_.count_guesses() > most_pairs_scored) {
        return {};
    }
    std::vector<CodeId> usual;
    add_guesses_by_order(candidates, history.back().guess, usual);
    // Many programs count from 1000, so they come to the codes with a leading 0 last.
    const auto without_zero = std::ranges::find_if(
        candidates, [&](CodeId code) { return *rules_.code(code).begin() != 0; });
    usual.push_back(without_zero == candidates.end() ? candidates.front() : *without_zero);
    usual.push_back(first_that_fits_the_bulls(codes_, history, rules_));
    add_greedy_guesses(history, candidates, usual);
    std::ranges::sort(usual);
    return {candidates.size(), usual};
}

void TextbookGuesses::add_greedy_guesses(const PackedHistory& history,
                                         const std::vector<CodeId>& candidates,
                                         std::vector<CodeId>& usual) {
    std::vector<double> size_times_log(candidates.size() + 1);
    for (std::size_t size = 1; size <= candidates.size(); ++size) {
        size_times_log[size] = double(size) * std::log(size);
    }
    std::vector<GreedyCosts> costs;
    std::vector<CodeId> guesses = rules_.guesses();
    if (legal_guesses_) {
        const std::span<const CodeId> legal = legal_guesses_->after(history);
        guesses.assign(legal.begin(), legal.end());
    }
    const bool has_more_guesses = rules_.count_guesses() > codes_.size();
    std::vector<std::size_t> every_guess;
    std::vector<std::size_t> every_code;
    std::vector<std::size_t> every_candidate;
    for (const CodeId code : guesses) {
        every_guess.push_back(costs.size());
        if (has_more_guesses && std::ranges::binary_search(codes_, code)) {
            every_code.push_back(costs.size());
        }
        if (std::ranges::binary_search(candidates, code)) {
            every_candidate.push_back(costs.size());
        }
        auto& [largest, parts, squares, logs] = costs.emplace_back();
        for (const search::Part& part : splitter_.measure(candidates, code)) {
            largest = std::max<double>(largest, part.size);
            parts -= 1;
            squares += double(part.size) * part.size;
            logs += size_times_log[part.size];
        }
    }
    add_cheapest(every_guess, costs, guesses, usual);
    add_cheapest(every_code, costs, guesses, usual);
    add_cheapest(every_candidate, costs, guesses, usual);
}

} // namespace bullpen::solver
