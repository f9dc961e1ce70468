#include "author/review/comparison.hpp"

#include "author/review/mistake.hpp"
#include "game/json.hpp"
#include "report/wording.hpp"
#include "search/candidate_tree.hpp"
#include "standings/reviewed_games.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

namespace bullpen::author {
namespace {

/// A tree, with the figures of its games.
struct MeasuredTree {
    MeasuredTree(const Tree& own, const CountedSecrets& secrets, const config::Settings& settings)
        : tree(own), games(own.size()), totals(own.size()),
          guesses(secrets.codes.size(), settings.limits.guesses + 1) {
        search::CandidateTree reaching(settings.rules, secrets.codes);
        PackedHistory history;
        std::vector<int> turns(tree.size(), 1);
        for (std::size_t index = 0; index < tree.size(); ++index) {
            const Node& node = tree[index];
            turns[index] += index > 0 ? turns[node.parent] : 0;
            if (node.verdict) {
                history_of_node(tree, index, history);
                games[index] = secrets.games_of(reaching.at(history));
                totals[index] = std::int64_t{games[index]} * (settings.limits.guesses + 1);
            } else if (node.solves) {
                const auto secret =
                    std::ranges::lower_bound(secrets.codes, node.guess) - secrets.codes.begin();
                games[index] = secrets.counts[secret];
                totals[index] = std::int64_t{games[index]} * turns[index];
                guesses[secret] = turns[index];
            }
        }
        for (std::size_t index = tree.size() - 1; index > 0; --index) {
            games[tree[index].parent] += games[index];
            totals[tree[index].parent] += totals[index];
        }
    }

    const Tree& tree;
    std::vector<std::uint32_t> games; ///< by node
    std::vector<std::int64_t> totals; ///< by node, over the games that pass through it
    std::vector<int> guesses;         ///< by secret
};

std::vector<Parting> find_partings(const MeasuredTree& first, const MeasuredTree& second) {
    const auto guess_at = [](const Node& node) {
        return node.verdict ? std::nullopt : std::optional(node.guess);
    };
    std::vector<Parting> partings;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> shared{{0, 0}};
    PackedHistory history;
    for (std::size_t next = 0; next < shared.size(); ++next) {
        const auto [one, other] = shared[next];
        const std::array guesses{guess_at(first.tree[one]), guess_at(second.tree[other])};
        if (guesses[0] != guesses[1]) {
            history_of_node(first.tree, one, history);
            partings.push_back(
                {history, first.games[one], guesses, {first.totals[one], second.totals[other]}});
            continue;
        }
        // The same guess splits the same secrets, so the two have the same children.
        const Node* partner = children_of(second.tree, other).data();
        for (const Node& child : children_of(first.tree, one)) {
            shared.emplace_back(&child - first.tree.data(), partner++ - second.tree.data());
        }
    }
    std::ranges::stable_sort(partings, {}, [](const Parting& parting) {
        return std::pair(parting.history.size(), -std::abs(parting.totals[0] - parting.totals[1]));
    });
    return partings;
}

std::string wins_text(const Comparison& comparison, int side) {
    constexpr std::size_t secrets_shown = 5;
    const std::vector<SecretResult>& wins = comparison.wins.at(side);
    std::uint64_t games = 0;
    for (const SecretResult& win : wins) {
        games += win.count;
    }
    std::vector<std::string> examples;
    for (const auto& [secret, guesses, count] : wins | std::views::take(secrets_shown)) {
        examples.push_back(fmt::format("{} ({} against {})",
                                       counted_code(comparison.rules.text(secret), count),
                                       guesses[side], guesses[1 - side]));
    }
    return fmt::format(
        "{} finds {} sooner{}{}{}\n", printable(comparison.names.at(side)),
        counted(wins.size(), "secret"), games > wins.size() ? ", in " + counted(games, "game") : "",
        wins.empty() ? "." : ". Its largest leads are:\n   ", fmt::join(examples, ", "));
}

} // namespace

Comparison compare_trees(const Tree& first, const Tree& second, const config::Settings& settings) {
    std::optional<CountedSecrets> secrets = standings::listed_counts(settings);
    if (!secrets) {
        secrets = {settings.rules.secrets(),
                   std::vector<std::uint64_t>(settings.rules.count_secrets(), 1)};
    }
    const auto& [codes, counts] = *secrets;
    const MeasuredTree one(first, *secrets, settings);
    const MeasuredTree other(second, *secrets, settings);
    Comparison comparison{.rules = settings.rules,
                          .totals = {one.totals.front(), other.totals.front()},
                          .partings = find_partings(one, other),
                          .has_counts = std::holds_alternative<CountedSecrets>(settings.secrets)};
    for (std::size_t index = 0; index < codes.size(); ++index) {
        const std::array guesses{one.guesses[index], other.guesses[index]};
        if (guesses[0] == guesses[1]) {
            comparison.draws += counts[index];
        } else {
            comparison.wins.at(guesses[0] < guesses[1] ? 0 : 1)
                .push_back({codes[index], guesses, counts[index]});
        }
    }
    for (std::vector<SecretResult>& wins : comparison.wins) {
        std::ranges::stable_sort(wins, std::greater(), [](const SecretResult& result) {
            return result.count * std::abs(result.guesses[0] - result.guesses[1]);
        });
    }
    return comparison;
}

std::string comparison_text(const Comparison& comparison) {
    constexpr std::size_t partings_shown = 10;
    const std::array names{printable(comparison.names[0]), printable(comparison.names[1])};
    std::string text =
        fmt::format("{} takes {} in all, and {} takes {}.\n", names[0],
                    counted(comparison.totals[0], "guess"), names[1], comparison.totals[1]);
    if (comparison.partings.empty()) {
        return text + "They play the same tree.\n";
    }
    text += fmt::format("\nTheir trees first differ at {}{}:\n",
                        counted(comparison.partings.size(), "position"),
                        comparison.partings.size() > partings_shown ? ". The first are" : "");
    for (int number = 1;
         const Parting& parting : comparison.partings | std::views::take(partings_shown)) {
        text += fmt::format("{}. In {}, {}:\n", number++, counted(parting.games, "game"),
                            report::position_of(parting.history, comparison.rules));
        for (const int side : {0, 1}) {
            const std::optional<CodeId> guess = parting.guesses.at(side);
            text += fmt::format("   {} {}, and takes {} in those games.\n", names.at(side),
                                guess ? "guesses " + comparison.rules.text(*guess)
                                      : "makes no legal guess",
                                counted(parting.totals.at(side), "guess"));
        }
    }
    return text + '\n' + wins_text(comparison, 0) + wins_text(comparison, 1) +
           fmt::format("They need the same number of guesses for {}.\n",
                       counted(comparison.draws, comparison.has_counts ? "game" : "secret"));
}

std::string comparison_json(const Comparison& comparison) {
    Json partings = Json::array();
    for (const auto& [history, games, guesses, totals] : comparison.partings) {
        const auto text_of = [&](std::optional<CodeId> code) {
            return code ? Json(comparison.rules.text(*code)) : Json();
        };
        partings.push_back({{"history", history_json(history, comparison.rules)},
                            {"games", games},
                            {"guesses", Json::array({text_of(guesses[0]), text_of(guesses[1])})},
                            {"totals", totals}});
    }
    Json wins = Json::array({Json::array(), Json::array()});
    for (const int side : {0, 1}) {
        for (const auto& [secret, guesses, count] : comparison.wins.at(side)) {
            wins[side].push_back({{"secret", comparison.rules.text(secret)}, {"guesses", guesses}});
            if (comparison.has_counts) {
                wins[side].back()["count"] = count;
            }
        }
    }
    return json_line({{"names", comparison.names},
                      {"totals", comparison.totals},
                      {"partings", partings},
                      {"wins", wins},
                      {"draws", comparison.draws}}) +
           '\n';
}

} // namespace bullpen::author
