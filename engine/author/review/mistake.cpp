#include "author/review/mistake.hpp"

#include "game/json.hpp"
#include "report/wording.hpp"
#include "search/candidate_tree.hpp"
#include "search/split.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::author {
namespace {

constexpr std::size_t candidates_listed = 10;

GuessSplit split_by(CodeId guess, std::span<const CodeId> candidates, const Reviewer& reviewer) {
    const std::optional<CountedSecrets>& counts = reviewer.counts();
    GuessSplit split{guess};
    search::Splitter splitter(reviewer.rules());
    std::vector<CodeId> codes(candidates.begin(), candidates.end());
    for (const search::Part& part : splitter.split(codes, guess)) {
        split.parts.emplace_back(
            part.answer,
            counts ? counts->games_of(std::span(codes).subspan(part.begin, part.size)) : part.size);
    }
    return split;
}

void list_candidates(Mistake& mistake, std::span<const CodeId> candidates,
                     const Reviewer& reviewer) {
    const std::optional<CountedSecrets>& counts = reviewer.counts();
    const auto order = [&](CodeId code) {
        return std::pair(counts ? -std::int64_t(counts->count_of(code)) : 0, code);
    };
    std::vector<CodeId> first(std::min(candidates_listed, candidates.size()));
    std::ranges::partial_sort_copy(candidates, first, {}, order, order);
    for (const CodeId code : first) {
        mistake.candidates.push_back(code);
        if (counts) {
            mistake.counts.push_back(counts->count_of(code));
        }
    }
}

Json parts_json(const GuessSplit& split, const GameRules& rules) {
    Json parts = Json::object();
    for (const auto& [answer, size] : split.parts) {
        parts[rules.answer_text(answer, AnswerForm::key)] = size;
    }
    return parts;
}

} // namespace

std::vector<Mistake> explain_losses(const Tree& tree, std::span<const Loss> losses,
                                    const Reviewer& reviewer, std::size_t count) {
    search::CandidateTree all_candidates(reviewer.rules(), reviewer.counts()
                                                               ? reviewer.counts()->codes
                                                               : reviewer.rules().secrets());
    std::vector<Mistake> mistakes;
    PackedHistory history;
    for (const Loss& loss : losses.first(std::min(count, losses.size()))) {
        const Node& node = tree.at(loss.node);
        history_of_node(tree, loss.node, history);
        const std::span<const CodeId> candidates = all_candidates.at(history);
        Mistake mistake{.rules = reviewer.rules(),
                        .history = history,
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

std::string counted_code(const std::string& code, std::uint64_t count) {
    return count == 1 ? code : fmt::format("{}×{}", code, count);
}

void to_json(Json& json, const Mistake& mistake) {
    const GameRules& rules = mistake.rules;
    Json candidates = Json::array();
    for (const CodeId code : mistake.candidates) {
        candidates.push_back(rules.text(code));
    }
    json = {{"history", history_json(mistake.history, rules)},
            {"guess", mistake.own ? Json(rules.text(mistake.own->guess)) : Json()},
            {"best", rules.text(mistake.best.guess)},
            {"games", mistake.games},
            {"loss", mistake.loss}};
    if (mistake.verdict) {
        json["verdict"] = name_of(*mistake.verdict);
    }
    json.update({{"first_candidates", candidates},
                 {"guess_parts", mistake.own ? parts_json(*mistake.own, rules) : Json()},
                 {"best_parts", parts_json(mistake.best, rules)}});
    if (!mistake.counts.empty()) {
        json.update({{"candidates", mistake.candidate_count}, {"first_counts", mistake.counts}});
    }
}

std::optional<ShortReview> short_review(const tournament::Match& match, Reviewer& reviewer) {
    constexpr std::uint64_t most_codes = 100'000;
    constexpr std::size_t mistakes_shown = 3;
    const std::uint64_t codes = reviewer.rules().count_secrets();
    if (match.trees.size() != 1 || !match.faults.empty() || codes > most_codes) {
        return std::nullopt;
    }
    const Tree& tree = match.trees.front();
    const Review review = reviewer.review_briefly(tree);
    return ShortReview{explain_losses(tree, review.losses, reviewer, mistakes_shown),
                       review.losses.size(), review.known_loss(), review.unknown_nodes.empty(),
                       report::loss_basis_sentence(review.basis, reviewer.rules())};
}

} // namespace bullpen::author
