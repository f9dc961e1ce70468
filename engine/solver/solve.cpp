// A greedy tree comes first: it is the answer if the search is stopped, and the cost to beat if it
// isn't. The search proves the least cost, and a last walk picks the guesses that achieve it.
#include "solver/solve.hpp"

#include "referee/walk.hpp"
#include "search/search.hpp"
#include "solver/chooser.hpp"
#include "solver/prover.hpp"

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <thread>

namespace bullpen {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Depth unlimited = 1 << 24;
constexpr std::size_t most_table_slots = std::size_t{1} << 25; // 512 MiB
/// After a stop, finishing the best tree may search greedily for this long.
constexpr auto grace = 2s;
/// One greedy guess can't be stopped, so it may score only a second's worth of pairs of codes.
constexpr std::uint64_t most_greedy_pairs = std::uint64_t{1} << 32;

constexpr bullpen_cost cost_by_part(int kind, double (*of_part)(void*, int)) {
    return {.size = sizeof(bullpen_cost),
            .kind = kind,
            .context = nullptr,
            .of_part = of_part,
            .of_parts = nullptr,
            .label = 0};
}
constexpr bullpen_cost entropy =
    cost_by_part(BULLPEN_COST_SUM, [](void*, int n) { return n * std::log(n); });
constexpr bullpen_cost minimax =
    cost_by_part(BULLPEN_COST_MAX, [](void*, int n) { return double(n); });

/// A fair guess for a set too large to try them all.
Packed evenest_of_a_few(std::span<const Packed> candidates, int length) {
    constexpr std::size_t few = 32;
    Splitter splitter(length);
    std::vector<std::pair<std::uint64_t, Packed>> spreads;
    for (std::size_t nth = 0; nth < few; ++nth) {
        const Packed guess = candidates[candidates.size() * nth / few];
        std::uint64_t spread = 0;
        for (const Part& part : splitter.measure(candidates, guess)) {
            spread += std::uint64_t{part.size} * part.size;
        }
        spreads.emplace_back(spread, guess);
    }
    return std::ranges::min(spreads).second;
}

class Solver {
public:
    explicit Solver(const Quest& quest)
        : quest_(quest), depth_(quest.max_guesses.value_or(unlimited)),
          problem_(quest.rules, quest.table_slots.value_or(table_slots(count_codes(quest.rules))),
                   quest.jobs) {
        for (int job = 0; job < quest.jobs; ++job) {
            provers_.emplace_back(problem_);
            searches_.emplace_back(quest.rules, problem_.codes);
        }
    }

    Solution solve() {
        const std::jthread watcher([this](const std::stop_token& done) { watch(done); });
        offer(greedy(entropy));
        if (best_.tree.empty()) {
            offer(greedy(minimax));
        }
        const Cost to_beat = best_.tree.empty() ? impossible : Cost(best_.score.total());
        const Knowledge known = provers_.front().solve({}, problem_.codes, depth_, to_beat);
        // A stop before the first search leaves nothing to improve the greedy tree with.
        if (known.least < to_beat && (known.exact || problem_.sets_searched > 0)) {
            offer(std::bind_front(&Solver::best_known, this));
        }
        if (known.least < impossible) {
            best_.lower_bound = std::min(known.least, to_beat);
        }
        return std::move(best_);
    }

private:
    static std::size_t table_slots(std::size_t codes) {
        return std::clamp<std::size_t>(codes * codes / 2, 1024, most_table_slots);
    }

    void watch(const std::stop_token& done) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any timer;
        while (quest_.go_on &&
               !timer.wait_for(lock, done, 100ms, [&] { return done.stop_requested(); })) {
            const std::uint64_t total = best_total_;
            if (!quest_.go_on(
                    {total != 0 ? std::optional(total) : std::nullopt, problem_.sets_searched})) {
                stopped_at_ = Clock::now();
                problem_.stopped = true;
                return;
            }
        }
    }

    /// Keeps the tree that a choice plays, if it is the best so far.
    void offer(Choice choice) {
        Chooser chooser(quest_.rules.length, problem_.codes, quest_.jobs, std::move(choice));
        Tree tree = walk(quest_.rules, problem_.codes, depth_, chooser).tree;
        const Score score = score_tree(tree, depth_);
        if (score.unsolved() == 0 && (best_.tree.empty() || score.total() < best_.score.total())) {
            best_ = {std::move(tree), score};
            best_total_ = score.total();
        }
    }

    Choice greedy(const bullpen_cost& cost) {
        return [this, &cost](std::size_t job, const std::vector<Turn>& history,
                             std::span<const Packed> left) {
            if (problem_.stopped && Clock::now() > stopped_at_ + grace) {
                return left.front();
            }
            // Symmetry leaves only a handful of first guesses.
            return history.empty() || left.size() * problem_.codes.size() <= most_greedy_pairs
                       ? searches_[job].best_guess(history, left, cost)
                       : evenest_of_a_few(left, quest_.rules.length);
        };
    }

    Packed best_known(std::size_t job, const std::vector<Turn>& history,
                      std::span<const Packed> left) {
        const Depth depth = depth_ - Depth(history.size());
        Prover& prover = provers_[job];
        const Knowledge known = prover.solve(history, left, depth, impossible);
        // Which best guess the table holds depends on the threads' timing, so it is the second
        // choice.
        const auto first =
            known.exact ? prover.first_best(history, left, depth, known.least) : std::nullopt;
        const auto guess = first ? first : known.guess;
        return guess ? *guess : greedy(entropy)(job, history, left);
    }

    const Quest& quest_;
    Depth depth_;
    Problem problem_;
    // One of each for each job.
    std::deque<Prover> provers_;
    std::deque<Search> searches_;
    Solution best_;
    std::atomic<std::uint64_t> best_total_ = 0;
    Clock::time_point stopped_at_; ///< written before problem_.stopped
};

} // namespace

Solution solve(const Quest& quest) {
    return Solver(quest).solve();
}

} // namespace bullpen
