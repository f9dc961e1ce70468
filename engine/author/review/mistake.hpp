// A loss, with all that is needed to explain it to a person.
#pragma once

#include "author/review/reviewer.hpp"
#include "support/json.hpp"
#include "tournament/match/match.hpp"

namespace bullpen::author {

/// A guess, and how many of the games would give each answer to it.
struct GuessSplit {
    CodeId guess = 0;
    std::vector<std::pair<AnswerId, std::uint32_t>> parts{};
};

struct Mistake {
    GameRules rules{};
    PackedHistory history{};
    std::int64_t loss = 0;
    std::uint32_t games = 0;          ///< This is the sum of the candidates' counts.
    std::size_t candidate_count = 0;  ///< With a list or a file, only its secrets are candidates.
    std::vector<CodeId> candidates{}; ///< These are only a few: the most frequent, then the lowest.
    std::vector<std::uint64_t> counts{}; ///< With a list or a file, each of those few has one.
    std::optional<GuessSplit> own{};     ///< It is empty if there is a verdict.
    std::optional<Verdict> verdict{};
    GuessSplit best{};
};

/// Explains the first `count` losses.
std::vector<Mistake> explain_losses(const Tree& tree, std::span<const Loss> losses,
                                    const Reviewer& reviewer, std::size_t count);

/// Such as "0123×12", or only the code if it counts once.
std::string counted_code(const std::string& code, std::uint64_t count);

void to_json(Json& json, const Mistake& mistake);

/// What `check` and a student's feedback show of a review.
struct ShortReview {
    std::vector<Mistake> largest{};
    std::size_t mistakes = 0;
    std::int64_t loss = 0;
    bool is_complete = true; ///< whether all its positions were solved
    std::string note{};      ///< what the losses are measured against, if that is not the usual
};

/// Returns nothing if the game is very large, or if the match has no single tree or has a fault,
/// which its author should mend first.
std::optional<ShortReview> short_review(const tournament::Match& match, Reviewer& reviewer);

} // namespace bullpen::author
