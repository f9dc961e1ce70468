// The solver begins with a greedy tree. It then takes turns at improving the tree and at proving
// that nothing is better. Each turn is several times as long as the last, and finds its work in the
// table.
#include "solver/solve.hpp"

#include "solver/checkpoint.hpp"
#include "solver/openings.hpp"
#include "solver/search_timer.hpp"
#include "support/hash.hpp"

namespace bullpen::solver {
namespace {

/// The proof begins after this many levels of improving.
constexpr int quick_levels = 2;
constexpr double seconds_between_saves = 300;

class Solver {
public:
    Solver(const SolveRequest& request, const std::string& question)
        : request_(request),
          shared_(request.rules, request.objective,
                  request.table_slots.value_or(usual_table_slots(request.rules)), request.jobs),
          openings_(shared_, request.jobs) {
        if (!request.checkpoint.empty()) {
            checkpoint_.emplace(CheckpointFolder{request.checkpoint, question}, shared_,
                                request.shard);
        }
    }

    Solution solve(Tree first_tree) {
        openings_.offer(std::move(first_tree));
        for (Tree& tree : checkpoint_ ? checkpoint_->load() : std::vector<Tree>()) {
            openings_.offer(std::move(tree));
        }
        search();
        if (checkpoint_ && openings_.best_cost() > 0) {
            checkpoint_->save(*openings_.best_tree());
        }
        return {request_.objective, *openings_.best_tree(), bounds(), has_ended_};
    }

private:
    using Clock = std::chrono::steady_clock;

    Bounds bounds() const { return {openings_.lower_bound(), openings_.best_cost()}; }

    void search() {
        const SearchTimer timer([this](double seconds) { return tick(seconds); });
        openings_.offer_greedy_trees();
        openings_.list();
        Clock::duration improving{};
        for (int level = 0; !has_ended_ && openings_.best_cost() > 0; ++level) {
            const Clock::time_point began = Clock::now();
            const Cost before = openings_.best_cost();
            openings_.improve(level);
            improving += Clock::now() - began;
            if (level + 1 < quick_levels || openings_.best_cost() == 0) {
                continue;
            }
            if (request_.shard) {
                // The other shards may find that some parts cost a little less than was thought.
                const Cost best = openings_.best_cost();
                openings_.raise_bounds_in_part(std::min(impossible, best + 1 + (best / 2000)),
                                               *request_.shard);
                return;
            }
            if (prove(std::chrono::duration_cast<Clock::duration>(
                    improving * share_of_proof(openings_.best_cost() < before)))) {
                return;
            }
        }
    }

    /// A turn at the proof takes this many times as long as all the improving before it.
    double share_of_proof(bool has_just_improved) const {
        if (!is_too_large_to_prove()) {
            return 200;
        }
        return has_just_improved || request_.prefers_improving ? 0.125 : 8;
    }

    bool is_too_large_to_prove() const {
        constexpr std::size_t most_secrets = 12'000;
        constexpr std::size_t most_without_symmetry = 400;
        const std::size_t most =
            !shared_.is_symmetric ? most_without_symmetry
            : shared_.rules.list() != nullptr
                ? std::max(most_without_symmetry, shared_.largest_set_for_merits)
                : most_secrets;
        return request_.prefers_improving || shared_.secrets.size() > most;
    }

    /// Returns whether the proof was finished in the time.
    bool prove(Clock::duration time) {
        end_turn_at(Clock::now() + time);
        // The first steps are cheap, and give a lower bound to show.
        for (Cost target = 0;
             target <= openings_.best_cost() && target < impossible && !shared_.stopped;) {
            openings_.raise_bounds(target);
            const auto [lower, upper] = bounds();
            const Cost reached = std::max(lower, target);
            const Cost gap = upper - reached;
            target = is_too_large_to_prove() && upper < impossible ? reached + 1 + (gap / 8)
                     : gap > upper / 16 && upper < impossible      ? reached + 1 + (gap / 3)
                                                                   : upper + 1;
        }
        openings_.raise_bounds(impossible);
        const bool is_finished = openings_.finish_proof();
        end_turn_at(Clock::time_point::max());
        return is_finished;
    }

    void end_turn_at(Clock::time_point end) {
        const std::scoped_lock lock(mutex_);
        end_of_turn_ = end;
        shared_.stopped = has_ended_.load();
    }

    /// Returns whether the search goes on.
    bool tick(double seconds) {
        if (checkpoint_ && seconds > saved_at_ + seconds_between_saves) {
            saved_at_ = seconds;
            try {
                checkpoint_->save(*openings_.best_tree());
            } catch (const std::exception&) {
                has_ended_ = true; // The last save will meet the same problem, and report it.
            }
        }
        if (request_.should_continue &&
            !request_.should_continue({request_.objective, bounds(), shared_.sets_searched})) {
            has_ended_ = true;
        }
        const std::scoped_lock lock(mutex_);
        shared_.stopped = has_ended_ || Clock::now() > end_of_turn_;
        return !has_ended_;
    }

    const SolveRequest& request_;
    SharedSearchState shared_;
    Openings openings_;
    std::optional<Checkpoint> checkpoint_;
    double saved_at_ = 0;
    std::mutex mutex_;
    Clock::time_point end_of_turn_ = Clock::time_point::max();
    std::atomic<bool> has_ended_ = false;
};

} // namespace

Solution solve(const SolveRequest& request) {
    return Solver(request, name_of_question(request.rules, request.objective)).solve({});
}

Solution solve_fewest_longest(SolveRequest request) {
    const std::string question =
        hex(hash_fields({"longest", name_of_question(request.rules, request.objective)}));
    // Any greedy tree is far shorter than this. While no game takes all its guesses, we allow
    // fewer.
    constexpr int ample_guesses = 64;
    int guesses = std::min(ample_guesses, request.objective.max_guesses.value_or(ample_guesses));
    for (Tree tree;;) {
        request.objective = count_longest_games(request.objective, guesses);
        Solution solution = Solver(request, question).solve(std::move(tree));
        if (solution.bounds.upper > 0) {
            return solution;
        }
        tree = std::move(solution.tree);
        guesses = request.objective.score(tree).worst();
    }
}

} // namespace bullpen::solver
