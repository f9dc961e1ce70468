#include "solver/review/loss_finder.hpp"

#include "search/standard_form.hpp"
#include "solver/exact/exact_search.hpp"
#include "solver/search_timer.hpp"
#include "support/parallel.hpp"

#include <algorithm>

namespace bullpen::solver {

namespace {

constexpr double short_seconds = 10;

/// A position's standard form. A game from a list has no symmetry to use, and uneven counts allow
/// none, so there it is the position itself.
class PositionForm {
public:
    PositionForm(const GameRules& rules, const PackedHistory& history, bool are_counts_even)
        : history_(history) {
        if (are_counts_even && rules.list() == nullptr) {
            form_.emplace(rules.packed_rules(), history);
        }
    }

    const PackedHistory& history() const { return form_ ? form_->history() : history_; }
    CodeId to_standard(CodeId code) const { return form_ ? form_->to_standard(code) : code; }
    CodeId from_standard(CodeId code) const { return form_ ? form_->from_standard(code) : code; }

private:
    const PackedHistory& history_;
    std::optional<search::StandardForm> form_;
};

} // namespace

/// The root, or a part of the candidates after a node's guess.
struct LossFinder::Position {
    std::span<CodeId> candidates{};
    std::optional<std::uint32_t> parent{}; ///< the node whose guess leads here
    AnswerId answer = 0;
    std::optional<std::uint32_t> node{}; ///< none if no secret that was played comes here
    std::optional<SolvedPosition> solved{};
    /// If the guess before it split nothing off, this is the earlier position that it equals.
    std::optional<std::size_t> same_as{};
    int turns = 0;
};

LossFinder::LossFinder(const GameRules& rules, const fs::path& folder, int jobs,
                       std::optional<CountedSecrets> secrets)
    : rules_(rules), secrets_(std::move(secrets)), jobs_(jobs), solved_(rules, secrets_, folder) {}

LossFinder::~LossFinder() = default;

/// The time to solve a position grows with both its candidates and the possible guesses.
bool LossFinder::is_worth_keeping(std::size_t candidates) const {
    constexpr std::uint64_t least_pairs = 200'000;
    return candidates *
               (rules_.list() != nullptr ? rules_.count_guesses() / 2 : rules_.count_secrets()) >=
           least_pairs;
}

Cost LossFinder::games_of(std::span<const CodeId> candidates) const {
    return secrets_ ? Cost(secrets_->games_of(candidates)) : std::ssize(candidates);
}

void LossFinder::learn_from_perfect(const Tree& tree) {
    std::vector<Cost> costs(tree.size());
    PackedHistory history;
    for (std::size_t node = tree.size(); node-- > 0;) {
        costs[node] += tree[node].games;
        costs[tree[node].parent] += node > 0 ? costs[node] : 0;
        if (is_worth_keeping(tree[node].games)) {
            history_of_node(tree, node, history);
            const PositionForm form(rules_, history, true);
            solved_.assume(form.history(), {costs[node], form.to_standard(tree[node].guess)});
        }
    }
}

/// The candidates of each position are a range of `codes`, which this reorders.
std::vector<LossFinder::Position> LossFinder::positions_of(const Tree& tree,
                                                           std::span<CodeId> codes) const {
    std::vector<Position> positions{{.candidates = codes, .node = 0}};
    search::Splitter splitter(rules_);
    std::uint32_t next_node = 1; // The nodes are in the order in which we meet them.
    for (std::size_t index = 0; index < positions.size(); ++index) {
        const Position here = positions[index];
        if (!here.node || tree[*here.node].verdict) {
            continue;
        }
        for (const search::Part& part : splitter.split(here.candidates, tree[*here.node].guess)) {
            if (rules_.wins(part.answer)) {
                continue;
            }
            Position after{.candidates = here.candidates.subspan(part.begin, part.size),
                           .parent = here.node,
                           .answer = part.answer,
                           .turns = here.turns + 1};
            if (next_node < tree.size() && tree[next_node].parent == here.node &&
                tree[next_node].answer == part.answer) {
                after.node = next_node++;
            }
            if (part.size == here.candidates.size() && !rules_.has_hard_mode()) {
                after.same_as = here.same_as.value_or(index);
            }
            positions.push_back(after);
        }
    }
    return positions;
}

/// It always searches the standard form, so the best guess doesn't depend on what was kept before.
std::optional<SolvedPosition> LossFinder::solve(const PackedHistory& history,
                                                std::span<const CodeId> candidates,
                                                bool may_search) {
    const PositionForm form(rules_, history, search_->is_symmetric);
    const PackedHistory& searched = form.history();
    const bool is_kept = is_worth_keeping(candidates.size());
    std::optional<SolvedPosition> solved = is_kept ? solved_.find(searched) : std::nullopt;
    if (!solved && may_search && !search_->stopped) {
        std::vector<CodeId> standard(candidates.size());
        std::ranges::transform(candidates, standard.begin(),
                               [&](CodeId code) { return form.to_standard(code); });
        std::ranges::sort(standard);
        standard = search_->as_set(standard);
        const auto search = search_->borrow_search();
        const CostBound known = search->solve(searched, standard, impossible);
        const std::optional<CodeId> best = search->first_best(searched, standard);
        if (best) {
            solved = {known.least, *best};
        }
        if (best && is_kept) {
            solved_.add(searched, *solved);
        }
    }
    return solved ? std::optional(SolvedPosition{solved->cost, form.from_standard(solved->best)})
                  : std::nullopt;
}

void LossFinder::solve_all(std::vector<Position>& positions, const Tree& tree, double seconds,
                           const std::function<void(std::size_t)>& progress) {
    std::vector<Position*> hard;
    for (Position& position : positions) {
        if (position.candidates.size() <= 2) {
            const auto count_of = [&](CodeId code) { return games_of({&code, 1}); };
            const CodeId best = std::ranges::min(position.candidates, {}, [&](CodeId code) {
                return std::pair(-count_of(code), code);
            });
            position.solved = {(2 * games_of(position.candidates)) - count_of(best), best};
        } else if (!position.same_as) {
            hard.push_back(&position);
        }
    }
    std::ranges::stable_sort(hard, {},
                             [](const Position* each) { return each->candidates.size(); });
    if (!search_ || search_->stopped) {
        // A server reviews beside its other work, so a short review gets a table of 16 MiB.
        constexpr std::size_t few_slots = std::size_t{1} << 20;
        const std::size_t slots = usual_table_slots(rules_);
        search_.reset();
        search_ = std::make_unique<SharedSearchState>(
            rules_, Objective{.secrets = secrets_},
            seconds <= short_seconds ? std::min(slots, few_slots) : slots, jobs_);
    }
    std::atomic<std::size_t> left = hard.size();
    const SearchTimer timer([&](double elapsed) {
        if (progress) {
            progress(left);
        }
        search_->stopped = elapsed >= seconds;
        return elapsed < seconds;
    });
    parallel_for(hard.size(), jobs_, [&](std::size_t task) {
        Position& position = *hard[task];
        if (search_->stopped && !is_worth_keeping(position.candidates.size())) {
            return;
        }
        PackedHistory history;
        if (position.parent) {
            history_of_node(tree, *position.parent, history);
            history.push_back({tree[*position.parent].guess, position.answer});
        }
        // Without symmetry, a first position has thousands of guesses to refute.
        constexpr std::uint64_t most_quick_pairs = 5'000'000;
        const bool is_hopeless =
            !position.parent && rules_.list() != nullptr && seconds <= short_seconds &&
            position.candidates.size() * rules_.count_guesses() > most_quick_pairs;
        position.solved = solve(history, position.candidates, !is_hopeless);
        --left;
    });
}

Review LossFinder::review(const Tree& tree, int guess_limit, double seconds,
                          const std::function<void(std::size_t)>& progress) {
    std::vector<CodeId> codes = secrets_ ? secrets_->codes : rules_.secrets();
    std::vector<Position> positions = positions_of(tree, codes);
    solve_all(positions, tree, seconds, progress);

    // For each node, this is the sum of the least totals of its parts, if they are all known.
    std::vector<std::optional<Cost>> cost_of_parts(tree.size(), 0);
    for (Position& position : positions) {
        position.solved = position.same_as ? positions[*position.same_as].solved : position.solved;
        if (position.parent) {
            std::optional<Cost>& sum = cost_of_parts[*position.parent];
            sum =
                sum && position.solved ? std::optional(*sum + position.solved->cost) : std::nullopt;
        }
    }
    Review review{.positions = tree.size(), .seconds_allowed = seconds};
    if (const std::optional<SolvedPosition>& root = positions.front().solved;
        root && !rules_.has_unlisted_guesses()) {
        review.optimum = root->cost;
    }
    for (const Position& position : positions) {
        if (!position.node) {
            continue;
        }
        const std::uint32_t node = *position.node;
        if (!position.solved || !cost_of_parts[node]) {
            review.unknown_nodes.push_back(node);
            continue;
        }
        const Cost games = games_of(position.candidates);
        const Cost after = tree[node].verdict ? games * (guess_limit + 1 - position.turns)
                                              : games + *cost_of_parts[node];
        if (after != position.solved->cost) {
            review.losses.push_back(
                {node, std::uint32_t(games), position.solved->best, after - position.solved->cost});
        }
    }
    std::ranges::stable_sort(review.losses, std::greater(), &Loss::guesses);
    return review;
}

} // namespace bullpen::solver
