// A brute-force search to test the solver against. It shares no code with the solver.
#pragma once

#include "game/digits.hpp"
#include "solver/objective.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>

namespace bullpen::test {

using solver::Cost;
using solver::impossible;

/// Plain scoring, which shares nothing with the kernels.
inline int plain_answer(PackedCode guess, PackedCode secret, int length) {
    std::array<int, 16> unmatched{};
    int bulls = 0;
    int shared = 0;
    for (int shift = 0; shift < 4 * length; shift += 4) {
        ++unmatched[guess >> shift & 15];
        bulls += int((guess >> shift & 15) == (secret >> shift & 15));
    }
    for (int shift = 0; shift < 4 * length; shift += 4) {
        shared += int(unmatched[secret >> shift & 15]-- > 0);
    }
    return (10 * bulls) + shared;
}

struct PlainQuestion {
    /// What it costs to find a secret with this many guesses.
    std::function<Cost(int)> cost_of_game = [](int guesses) { return guesses; };
    std::function<Cost(PackedCode)> count = [](PackedCode /*secret*/) { return 1; };
    std::optional<int> max_guesses{};
    bool candidates_only = false;
};

/// Tries every guess in every position. It has no bound and no symmetry, only a memory.
class Exhaustive {
public:
    explicit Exhaustive(const Rules& rules, PlainQuestion question = {})
        : length_(rules.length), question_(std::move(question)),
          guesses_(all_codes(rules.free_guesses
                                 ? Rules{rules.length, rules.lowest, rules.highest, true}
                                 : rules)) {}

    /// The least cost of the whole games of these candidates, after `turns` guesses.
    Cost cost(const std::vector<PackedCode>& candidates, int turns = 0) {
        if (std::ranges::all_of(candidates,
                                [&](PackedCode code) { return question_.count(code) == 0; })) {
            return 0;
        }
        if (turns == question_.max_guesses) {
            return impossible;
        }
        const auto [known, is_new] = costs_.try_emplace({candidates, turns}, impossible);
        const std::vector<PackedCode>& guesses = question_.candidates_only ? candidates : guesses_;
        for (std::size_t i = 0; is_new && i < guesses.size(); ++i) {
            known->second = std::min(known->second, cost_after(guesses[i], candidates, turns));
        }
        return known->second;
    }

    Cost cost_after(PackedCode guess, const std::vector<PackedCode>& candidates, int turns = 0) {
        std::map<int, std::vector<PackedCode>> parts;
        Cost total = 0;
        for (const PackedCode secret : candidates) {
            if (secret == guess) {
                total += question_.count(secret) * question_.cost_of_game(turns + 1);
            } else {
                parts[plain_answer(guess, secret, length_)].push_back(secret);
            }
        }
        for (const auto& [answer, part] : parts) {
            total += part == candidates ? impossible : cost(part, turns + 1);
        }
        return total;
    }

private:
    int length_;
    PlainQuestion question_;
    std::vector<PackedCode> guesses_;
    std::map<std::pair<std::vector<PackedCode>, int>, Cost> costs_;
};

/// Plays one secret through a tree, and returns the guesses.
inline std::vector<PackedCode> plain_game(const Tree& tree, PackedCode secret, int length) {
    std::vector<PackedCode> guesses{tree.front().guess};
    for (std::uint32_t node = 0, next = 1; guesses.back() != secret; ++next) {
        const Answer answer = score(unpack(guesses.back(), length), unpack(secret, length));
        if (tree.at(next).parent == node && tree[next].answer == answer_id(answer)) {
            guesses.push_back(tree[node = next].guess);
        }
    }
    return guesses;
}

/// Every set of rules with at most this many codes, up to length 5 and six digits.
inline std::vector<Rules> tiny_rules(std::uint64_t most_codes) {
    std::vector<Rules> found;
    for (int length = 1; length <= 5; ++length) {
        for (int highest = 1; highest <= 5; ++highest) {
            for (int flags = 0; flags < 8; ++flags) {
                const Rules rules{length, flags & 1, highest, (flags & 2) != 0, (flags & 4) != 0};
                if (count_codes(rules) > 0 && count_codes(rules) <= most_codes) {
                    found.push_back(rules);
                }
            }
        }
    }
    return found;
}

} // namespace bullpen::test
