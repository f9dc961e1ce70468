// Writes reviews for people and for programs. All the text is printable.
#pragma once

#include "author/review/mistake.hpp"

namespace bullpen::author {

/// The review of a tree that was played on all the secrets, or on those of a list or a file.
struct ReviewedStrategy {
    std::string name;
    Score score;
    const Reviewer& reviewer;
    const Tree& tree;
    Review review;
    std::size_t explained; ///< This many of the largest losses are shown in detail.
};

std::string review_text(const ReviewedStrategy& reviewed);
std::string review_json(const ReviewedStrategy& reviewed);

std::string short_review_text(const ShortReview& review);

/// Reviews one game of a person's, turn by turn. It must have at least one turn.
std::string game_review_text(const PackedHistory& game, Reviewer& reviewer);

} // namespace bullpen::author
