#include "author/review/reviewer.hpp"

#include "entries/find_entry.hpp"
#include "languages/cache.hpp"
#include "standings/optimum.hpp"
#include "standings/reviewed_games.hpp"
#include "support/bytes.hpp"
#include "support/hash.hpp"
#include "tournament/match/find_or_play.hpp"
#include "tournament/match/review_store.hpp"

namespace bullpen::author {
namespace {

void cache_review(const std::string& name, const Review& review) try {
    tournament::ReviewStore(languages::cache_folder()).write(name, review);
} catch (const std::system_error&) {
    return; // The cache only saves time, so a full disk is no reason to fail.
}

} // namespace

Reviewer::Reviewer(config::Settings settings, languages::Builder& builder, int jobs)
    : settings_(std::move(settings)), counts_(standings::listed_counts(settings_)),
      game_key_(solver::game_key(rules(), counts_)), builder_(builder),
      jobs_(std::min(jobs, sandbox::available_cores())) {}

std::string Reviewer::name_of(const Tree& tree) const {
    std::string nodes;
    for (const Node& node : tree) {
        put(nodes, std::array{node.parent, node.verdict ? 1U : 0U});
        rules().put_turn(nodes, {node.guess, node.answer});
    }
    return hex(hash_fields({game_key_, std::to_string(settings_.limits.guesses), nodes}));
}

std::optional<Review> Reviewer::find_stored(const std::string& name) const {
    std::optional<Review> stored = tournament::ReviewStore(languages::cache_folder()).find(name);
    if (stored) {
        stored->basis = standings::loss_basis(settings_);
    }
    return stored;
}

/// That saves solving the whole game, which is most of the work of a first review.
void Reviewer::learn_from_bundled_optimum() {
    const config::Settings settings{.sandbox = settings_.sandbox, .rules = rules()};
    const std::optional<standings::Optimum> optimum = standings::known_optimum(settings);
    if (!optimum || counts_) {
        return;
    }
    const InstallPaths& paths = builder_.paths();
    const config::Entry entry = entries::find_entry("optimal", paths.strategies(), paths);
    const tournament::Match match =
        tournament::find_or_play({.entry = entry, .settings = settings}, builder_).match;
    if (match.player_report.status == players::PlayerStatus::played &&
        match.score(settings.limits.guesses).total() == optimum->total) {
        finder_->learn_from_perfect(match.trees.front());
    }
}

Review Reviewer::review(const Tree& tree, double seconds,
                        const std::function<void(std::size_t)>& progress) {
    const std::string name = name_of(tree);
    const std::optional<Review> stored = find_stored(name);
    if (stored && stored->unknown_nodes.empty()) {
        return *stored;
    }
    if (!finder_) {
        finder_.emplace(rules(), languages::cache_folder() / "reviews", jobs_, counts_);
        learn_from_bundled_optimum();
    }
    Review review = finder_->review(tree, settings_.limits.guesses, seconds, progress);
    review.basis = standings::loss_basis(settings_);
    if (stored && stored->unknown_nodes.size() < review.unknown_nodes.size()) {
        review = *stored;
        review.seconds_allowed = std::max(review.seconds_allowed, seconds);
    }
    cache_review(name, review);
    return review;
}

Review Reviewer::review_briefly(const Tree& tree) {
    // A quick game can be reviewed whole. In any other, more time may change little.
    constexpr double solved_game_seconds = 10;
    // With marks, the parts are so small that all but the first position are usually quick.
    const double other_game_seconds = rules().has_marks() ? 5 : 1;
    // Counts can make a quick game slow. The first review that finds this leaves a mark under the
    // name of no tree, so that the rest of a class doesn't wait for the same search.
    const std::string slow_mark = name_of({});
    if (standings::is_quick_to_solve(rules()) && !find_stored(slow_mark)) {
        Review found = review(tree, solved_game_seconds);
        if (counts_ && !found.optimum) {
            cache_review(slow_mark, {});
        }
        return found;
    }
    const std::optional<Review> stored = find_stored(name_of(tree));
    return stored && stored->seconds_allowed >= other_game_seconds
               ? *stored
               : review(tree, other_game_seconds);
}

} // namespace bullpen::author
