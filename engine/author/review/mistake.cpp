#include "author/review/mistake.hpp"

#include "game/json.hpp"
#include "search/candidate_tree.hpp"
#include "search/split.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::author {
namespace {

constexpr std::size_t candidates_listed = 10;

GuessSplit split_by(PackedCode guess, std::span<const PackedCode> candidates,
                    const Reviewer& reviewer) {
    const int length = reviewer.rules().length;
    const std::optional<CountedSecrets>& counts = reviewer.counts();
    GuessSplit split{unpack(guess, length)};
    search::Splitter splitter(length);
    std::vector<PackedCode> codes(candidates.begin(), candidates.end());
    for (const search::Part& part : splitter.split(codes, guess)) {
        split.parts.emplace_back(
            answer_of(part.answer),
            counts ? counts->games_of(std::span(codes).subspan(part.begin, part.size)) : part.size);
    }
    return split;
}

void list_candidates(Mistake& mistake, std::span<const PackedCode> candidates,
                     const Reviewer& reviewer) {
    const std::optional<CountedSecrets>& counts = reviewer.counts();
    const auto order = [&](PackedCode code) {
        return std::pair(counts ? -std::int64_t(counts->count_of(code)) : 0, code);
    };
    std::vector<PackedCode> first(std::min(candidates_listed, candidates.size()));
    std::ranges::partial_sort_copy(candidates, first, {}, order, order);
    for (const PackedCode code : first) {
        mistake.candidates.push_back(unpack(code, reviewer.rules().length));
        if (counts) {
            mistake.counts.push_back(counts->count_of(code));
        }
    }
}

Json parts_json(const GuessSplit& split) {
    Json parts = Json::object();
    for (const auto& [answer, size] : split.parts) {
        parts[fmt::format("{},{}", answer.bulls, answer.cows)] = size;
    }
    return parts;
}

} // namespace

std::vector<Mistake> explain_losses(const Tree& tree, std::span<const Loss> losses,
                                    const Reviewer& reviewer, std::size_t count) {
    const int length = reviewer.rules().length;
    search::CandidateTree all_candidates(length, reviewer.counts() ? reviewer.counts()->codes
                                                                   : all_codes(reviewer.rules()));
    std::vector<Mistake> mistakes;
    PackedHistory history;
    for (const Loss& loss : losses.first(std::min(count, losses.size()))) {
        const Node& node = tree.at(loss.node);
        history_of_node(tree, loss.node, history);
        const std::span<const PackedCode> candidates = all_candidates.at(history);
        Mistake mistake{.history = turns_of(history, length),
                        .loss = loss.guesses,
                        .games = loss.games,
                        .candidate_count = candidates.size(),
                        .verdict = node.verdict,
                        .best = split_by(loss.best, candidates, reviewer)};
        if (!node.verdict) {
            mistake.own = split_by(node.guess, candidates, reviewer);
        }
        list_candidates(mistake, candidates, reviewer);
        mistakes.push_back(std::move(mistake));
    }
    return mistakes;
}

std::string counted_code(const Code& code, std::uint64_t count) {
    return count == 1 ? code.text() : fmt::format("{}×{}", code.text(), count);
}

void to_json(Json& json, const Mistake& mistake) {
    Json candidates = Json::array();
    for (const Code& code : mistake.candidates) {
        candidates.push_back(code.text());
    }
    json = {{"history", mistake.history},
            {"guess", mistake.own ? Json(mistake.own->guess.text()) : Json()},
            {"best", mistake.best.guess.text()},
            {"games", mistake.games},
            {"loss", mistake.loss}};
    if (mistake.verdict) {
        json["verdict"] = name_of(*mistake.verdict);
    }
    json.update({{"first_candidates", candidates},
                 {"guess_parts", mistake.own ? parts_json(*mistake.own) : Json()},
                 {"best_parts", parts_json(mistake.best)}});
    if (!mistake.counts.empty()) {
        json.update({{"candidates", mistake.candidate_count}, {"first_counts", mistake.counts}});
    }
}

std::optional<ShortReview> short_review(const tournament::Match& match, Reviewer& reviewer) {
    constexpr std::uint64_t most_codes = 100'000;
    constexpr std::size_t mistakes_shown = 3;
    const Tree& tree = match.walk.tree;
    const std::uint64_t codes = count_codes(reviewer.rules());
    if (tree.empty() || !match.other_trees.empty() || !match.walk.faults.empty() ||
        codes > most_codes) {
        return std::nullopt;
    }
    const Review review = reviewer.review_briefly(tree);
    return ShortReview{explain_losses(tree, review.losses, reviewer, mistakes_shown),
                       review.losses.size(), review.known_loss(), review.unknown_nodes.empty(),
                       review.basis};
}

} // namespace bullpen::author
