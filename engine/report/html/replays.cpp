#include "report/html/replays.hpp"

#include "tournament/match/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace bullpen::report {
namespace {

constexpr std::size_t hardest_shown = 5;

/// A node whose loss is unknown has no value.
using LossesByNode = std::map<std::size_t, std::optional<Loss>>;

void append_code(std::string& text, CodeId code, const GameRules& rules) {
    if (!rules.has_words()) {
        rules.append_text(text, code);
        return;
    }
    constexpr std::string_view reserved = "!*?%<";
    for (const char byte : rules.text(code)) {
        if (reserved.find(byte) == std::string_view::npos) {
            text += byte;
        } else {
            text += fmt::format("%{:02X}", int(byte));
        }
    }
}

std::string text_of(const Tree& tree, const std::vector<bool>& kept, const LossesByNode& losses,
                    const GameRules& rules) {
    std::string text;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        if (!kept[index]) {
            continue;
        }
        if (const auto found = losses.find(index); found != losses.end()) {
            if (const std::optional<Loss>& loss = found->second) {
                text += '*' + std::to_string(loss->guesses) + ':';
                append_code(text, loss->best, rules);
            } else {
                text += '?';
            }
        }
        if (const Node& node = tree[index]; node.verdict) {
            text += {'!', char('0' + int(*node.verdict))};
        } else {
            append_code(text, node.guess, rules);
        }
    }
    return text;
}

/// The part of a tree that the chosen games pass through.
class PartialTree {
public:
    PartialTree(const Tree& tree, const GameRules& rules)
        : tree_(tree), rules_(rules), first_child_(tree.size()), kept_(tree.size()) {
        for (std::size_t index = tree.size() - 1; index > 0; --index) {
            first_child_[tree[index].parent] = index;
        }
    }

    void keep_game(CodeId secret) {
        for (std::size_t index = 0; index < tree_.size();) {
            const Node& node = tree_[index];
            kept_[index] = true;
            if (node.verdict || node.guess == secret) {
                return;
            }
            index = std::max<std::size_t>(first_child_[index], index + 1);
            if (index < tree_.size() && tree_[index].games == node.games) {
                continue; // This is the only child, so we know the answer without scoring.
            }
            const AnswerId answer = rules_.answer(node.guess, secret);
            while (index < tree_.size() && tree_[index].answer != answer) {
                ++index;
            }
        }
    }

    std::string text(const LossesByNode& losses) const {
        return text_of(tree_, kept_, losses, rules_);
    }

private:
    const Tree& tree_;
    const GameRules& rules_;
    std::vector<std::uint32_t> first_child_;
    std::vector<bool> kept_;
};

/// The same for all the trees of a match.
class PartialMatch {
public:
    PartialMatch(const tournament::Match& match, std::span<const CodeId> secrets,
                 const GameRules& rules)
        : tree_of_secret_(match.tree_of_secret), secrets_(secrets), rules_(rules) {
        for (const Tree& tree : match.trees) {
            trees_.emplace_back(tree, rules);
        }
    }

    void keep_game(CodeId secret) {
        const std::size_t game =
            std::ranges::lower_bound(secrets_, secret, rules_.code_order()) - secrets_.begin();
        const std::size_t tree = tree_of_secret_.empty() ? 0 : tree_of_secret_[game];
        trees_[tree].keep_game(secret);
        if (trees_.size() > 1) {
            kept_[tree].insert(game);
        }
    }

    /// Only a match with one tree has losses.
    std::string text(const LossesByNode& losses) const {
        std::string lines;
        for (const auto& [tree, games] : kept_) {
            for (const std::size_t game : games) {
                append_code(lines, secrets_[game], rules_);
            }
            lines += ' ' + trees_[tree].text({}) + '\n';
        }
        return trees_.size() > 1 ? lines : trees_.front().text(losses);
    }

private:
    std::span<const std::uint32_t> tree_of_secret_;
    std::span<const CodeId> secrets_;
    const GameRules& rules_;
    std::vector<PartialTree> trees_;
    std::map<std::size_t, std::set<std::size_t>> kept_; ///< the games, by the index of their tree
};

/// Doubles the number of games while their text fits into `room` bytes, which also limits the work.
void cut_down(Replay& replay, PartialMatch part, std::span<const CodeId> secrets,
              const LossesByNode& losses, std::size_t least_stride, std::size_t room) {
    for (const CodeId secret : replay.extra) {
        part.keep_game(secret);
    }
    part.keep_game(secrets.front());
    replay.stride = std::max(least_stride, std::bit_ceil(secrets.size()));
    for (std::size_t stride = replay.stride; stride >= least_stride; stride /= 2) {
        for (std::size_t game = stride; game < secrets.size(); game += 2 * stride) {
            part.keep_game(secrets[game]);
        }
        std::string text = part.text(losses);
        if (text.size() > room) {
            return;
        }
        replay.tree = std::move(text);
        replay.stride = stride;
    }
}

/// Returns a secret that was solved at this node or below it, if there is one.
std::optional<CodeId> secret_through(const Tree& tree, std::uint32_t node) {
    std::vector<bool> is_below(tree.size());
    for (std::size_t index = node; index < tree.size(); ++index) {
        is_below[index] = index == node || is_below[tree[index].parent];
        if (is_below[index] && tree[index].solves) {
            return tree[index].guess;
        }
    }
    return std::nullopt;
}

/// Notes the secrets that must be kept for the largest losses, and returns all the losses.
LossesByNode take_review(Replay& replay, const Tree& tree, const Review& review) {
    LossesByNode losses;
    for (const Loss& loss : review.losses) {
        if (losses.size() < losses_listed) {
            history_of_node(tree, loss.node, replay.largest_losses.emplace_back());
            if (const std::optional<CodeId> secret = secret_through(tree, loss.node)) {
                replay.extra.push_back(*secret);
            }
        }
        losses[loss.node] = loss;
    }
    for (const std::uint32_t node : review.unknown_nodes) {
        losses[node] = std::nullopt;
    }
    return losses;
}

} // namespace

std::size_t Replays::bytes() const {
    std::size_t sum = secrets.size();
    for (const Replay& replay : entries) {
        sum += replay.tree.size();
    }
    return sum;
}

bool Replays::is_cut_down() const {
    return std::ranges::any_of(entries, [](const Replay& replay) { return replay.stride > 1; });
}

Replays replays_of(const standings::Results& results, const tournament::MatchStore& store,
                   const ReplayBudget& budget, int round) {
    const config::Settings& settings = results.settings;
    const std::span<const standings::Standing> players = results.ranked();
    const GameRules& rules = settings.rules;
    const std::vector<CodeId> secrets = tournament::secrets_of(settings, round);

    const std::size_t least_stride =
        std::bit_ceil(std::max<std::size_t>(2, 1 + ((secrets.size() - 1) / budget.cut_down_to)));
    Replays replays{.stride = secrets.size() > budget.whole ? least_stride : 1};
    if (!std::holds_alternative<config::AllSecrets>(settings.secrets)) {
        for (std::size_t game = 0; game < secrets.size(); game += replays.stride) {
            append_code(replays.secrets, secrets[game], rules);
        }
    }
    // Each tree may take an equal share of the bytes that are left. The best entries usually have
    // the smallest trees, so the bytes that they don't need go to the others.
    std::size_t left = budget.bytes;
    const auto plays_round = [&](const standings::Standing& player) {
        return std::ssize(player.record.matches) >= round;
    };
    auto trees_left = std::ranges::count_if(players, plays_round);
    for (const standings::Standing& player : players) {
        if (!plays_round(player)) {
            replays.entries.push_back({.repeats_first_round = true});
            continue;
        }
        const std::size_t room = left / trees_left--;
        const tournament::Match match =
            store.read(player.record.matches[round - 1], results.settings.rules);
        const Tree& tree = match.trees.at(0);
        const bool is_one_tree = match.trees.size() == 1;
        Replay replay{.hardest = match.hardest_secrets(hardest_shown, settings.rules)};
        std::ranges::transform(replay.hardest, std::back_inserter(replay.extra),
                               &HardSecret::secret);
        const LossesByNode losses = player.review && round == 1
                                        ? take_review(replay, tree, *player.review)
                                        : LossesByNode();
        if (is_one_tree && replays.stride == 1 &&
            tree.size() * std::max(rules.length(), 2) <= room) {
            replay.tree = text_of(tree, std::vector(tree.size(), true), losses, rules);
        }
        if (replay.tree.empty() || replay.tree.size() > room) {
            replay.tree.clear();
            cut_down(replay, PartialMatch(match, secrets, rules), secrets, losses,
                     is_one_tree ? least_stride : replays.stride, room);
        }
        left -= replay.tree.size();
        replays.entries.push_back(std::move(replay));
    }
    return replays;
}

std::vector<Replays> replays_of_rounds(const standings::Results& results,
                                       const tournament::MatchStore& store,
                                       const ReplayBudget& budget) {
    std::vector<Replays> rounds{replays_of(results, store, budget)};
    std::size_t used = rounds.front().bytes();
    int last_round = 1;
    std::size_t round_bytes = rounds.front().secrets.size(); // about what a later round takes
    for (std::size_t place = 0; const standings::Standing& player : results.ranked()) {
        last_round = std::max(last_round, int(player.record.matches.size()));
        round_bytes +=
            player.record.matches.size() > 1 ? rounds.front().entries[place].tree.size() : 0;
        ++place;
    }
    for (int round = 2;
         round <= std::min(last_round, budget.rounds) && used + round_bytes <= budget.bytes;
         ++round) {
        ReplayBudget rest = budget;
        rest.bytes = budget.bytes - used;
        used += rounds.emplace_back(replays_of(results, store, rest, round)).bytes();
    }
    return rounds;
}

} // namespace bullpen::report
