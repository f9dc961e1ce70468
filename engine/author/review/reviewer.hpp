// Reviews trees, and keeps the results in the cache.
#pragma once

#include "config/config.hpp"
#include "languages/builder.hpp"
#include "solver/review/loss_finder.hpp"

namespace bullpen::author {

/// Use one for all the trees that were played with these settings. If they have a list or a file of
/// secrets, the reviews count only its games, and so they reveal its secrets.
class Reviewer {
public:
    Reviewer(config::Settings settings, languages::Builder& builder, int jobs);

    const GameRules& rules() const { return settings_.rules; }
    const std::optional<CountedSecrets>& counts() const { return counts_; }

    /// `progress` gets the number of positions that are left to solve.
    Review review(const Tree& tree, double seconds,
                  const std::function<void(std::size_t)>& progress = {});

    /// For a review that goes along with other work, and so must not take long.
    Review review_briefly(const Tree& tree);

private:
    std::string name_of(const Tree& tree) const;
    std::optional<Review> find_stored(const std::string& name) const;
    void learn_from_bundled_optimum();

    config::Settings settings_;
    std::optional<CountedSecrets> counts_;
    std::string game_key_;
    languages::Builder& builder_;
    int jobs_;
    std::optional<solver::LossFinder> finder_;
};

} // namespace bullpen::author
