// Turns a way of choosing guesses into a tree for all the secrets, and has the greedy ways.
#pragma once

#include "search/search.hpp"
#include "solver/exact/search_state.hpp"

#include <chrono>
#include <deque>
#include <functional>

namespace bullpen::solver {

/// `candidates` are all the codes that fit, in ascending order. Calls that run at the same time
/// have different `job` numbers. Returning nothing gives up.
using ChooseGuess = std::function<std::optional<CodeId>(
    std::size_t job, const PackedHistory& history, std::span<const CodeId> candidates)>;

/// Returns an empty tree if `choose` gives up. It isn't asked about one or two candidates, or about
/// an opening that the objective fixes.
Tree build_tree(const SharedSearchState& shared, int jobs, const ChooseGuess& choose);

/// The tree must have the position.
CodeId guess_in(const Tree& tree, const PackedHistory& history);

/// Chooses quickly, and ignores the counts. After the search has stopped, it soon takes any
/// candidate.
class GreedyChooser {
public:
    enum class Method : std::uint8_t { entropy, minimax };

    GreedyChooser(const SharedSearchState& shared, int jobs);

    CodeId choose(Method method, std::size_t job, const PackedHistory& history,
                  std::span<const CodeId> candidates);

private:
    using Clock = std::chrono::steady_clock;

    const SharedSearchState& shared_;
    std::deque<search::Search> searches_;
    std::atomic<Clock::time_point> last_before_stop_ = Clock::now();
};

} // namespace bullpen::solver
