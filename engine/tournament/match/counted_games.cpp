#include "tournament/match/counted_games.hpp"

#include "search/split.hpp"
#include "support/bytes.hpp"

#include <algorithm>

namespace bullpen::tournament {
namespace {

/// Gets a node, the number of turns before it, and the secrets whose games end there.
using VisitEnd = std::function<void(const Tree&, std::uint32_t, int, std::span<const CodeId>)>;

/// Plays the secrets through the match's trees again.
void visit_ends(const Match& match, const CountedSecrets& secrets, const GameRules& rules,
                const VisitEnd& visit) {
    const std::vector<Tree>& trees = match.trees;
    if (trees.empty()) {
        return;
    }
    std::vector<std::vector<CodeId>> secrets_of_tree(trees.size());
    for (std::size_t index = 0; index < secrets.codes.size(); ++index) {
        secrets_of_tree.at(trees.size() == 1 ? 0 : match.tree_of_secret.at(index))
            .push_back(secrets.codes[index]);
    }
    search::Splitter splitter(rules);
    for (std::size_t number = 0; number < trees.size(); ++number) {
        const Tree& tree = trees[number];
        std::vector<std::pair<std::span<CodeId>, int>> reaching{{secrets_of_tree[number], 0}};
        for (std::uint32_t node = 0; node < tree.size(); ++node) {
            if (node >= reaching.size() || reaching[node].first.size() != tree[node].games) {
                throw Malformed("its matches were played with other settings");
            }
            const auto [codes, turns] = reaching[node];
            if (tree[node].verdict) {
                visit(tree, node, turns, codes);
                continue;
            }
            for (const search::Part& part : splitter.split(codes, tree[node].guess)) {
                if (rules.wins(part.answer)) {
                    visit(tree, node, turns, codes.subspan(part.begin, 1));
                } else {
                    reaching.emplace_back(codes.subspan(part.begin, part.size), turns + 1);
                }
            }
        }
    }
}

} // namespace

Score counted_score(const Match& match, const CountedSecrets& secrets,
                    const config::Settings& settings) {
    Score score{.guess_limit = settings.limits.guesses};
    visit_ends(match, secrets, settings.rules,
               [&](const Tree& tree, std::uint32_t node, std::size_t turns, auto codes) {
                   if (const std::optional<Verdict> verdict = tree[node].verdict) {
                       score.verdicts[*verdict] += secrets.games_of(codes);
                   } else {
                       score.histogram.resize(std::max(score.histogram.size(), turns + 1));
                       score.histogram[turns] += secrets.games_of(codes);
                   }
               });
    return score;
}

std::vector<Fault> counted_faults(const Match& match, const config::Settings& settings) {
    std::vector<Fault> faults = match.faults;
    const auto* secrets = std::get_if<CountedSecrets>(&settings.secrets);
    if (secrets == nullptr || faults.empty()) {
        return faults;
    }
    // A fault names the lowest of its secrets.
    visit_ends(match, *secrets, settings.rules,
               [&](const Tree& /*tree*/, std::uint32_t /*node*/, int /*turns*/, auto codes) {
                   const auto fault = std::ranges::find(faults, codes.front(), &Fault::secret);
                   if (fault != faults.end()) {
                       fault->games = secrets->games_of(codes);
                   }
               });
    return faults;
}

} // namespace bullpen::tournament
