#include "author/review/review_output.hpp"

#include "game/json.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace bullpen::author {
namespace {

struct TurnLosses {
    std::size_t mistakes = 0;
    std::int64_t loss = 0;
    std::size_t unknown = 0;
};

/// The first item is for the first turn.
std::vector<TurnLosses> losses_by_turn(const Tree& tree, const Review& review) {
    std::vector<std::size_t> depths(tree.size());
    for (std::size_t node = 1; node < tree.size(); ++node) {
        depths[node] = depths[tree[node].parent] + 1;
    }
    std::vector<TurnLosses> turns;
    const auto turn_of_node = [&](std::uint32_t node) -> TurnLosses& {
        turns.resize(std::max(turns.size(), depths[node] + 1));
        return turns[depths[node]];
    };
    for (const Loss& loss : review.losses) {
        ++turn_of_node(loss.node).mistakes;
        turn_of_node(loss.node).loss += loss.guesses;
    }
    for (const std::uint32_t node : review.unknown_nodes) {
        ++turn_of_node(node).unknown;
    }
    return turns;
}

std::string guesses_text(std::int64_t count) {
    return (count < 0 ? "-" : "") + counted(std::abs(count), "guess");
}

/// Such as "1456 may win, and leaves 3 parts: 12 5 1".
std::string split_text(const GuessSplit& split, const GameRules& rules) {
    std::vector<std::uint32_t> sizes;
    for (const auto& [answer, size] : split.parts) {
        if (!rules.wins(answer)) {
            sizes.push_back(size);
        }
    }
    std::ranges::sort(sizes, std::greater());
    if (sizes.empty()) {
        return rules.text(split.guess) + " wins.";
    }
    return fmt::format("{} {}, and leaves {}: {}", rules.text(split.guess),
                       sizes.size() < split.parts.size() ? "may win" : "can't win",
                       counted(sizes.size(), "part"), fmt::join(sizes, " "));
}

/// The lines under a mistake's heading.
std::string mistake_lines(const Mistake& mistake, std::string_view whose) {
    std::string candidates;
    for (std::size_t index = 0; index < mistake.candidates.size(); ++index) {
        candidates += ' ' + counted_code(mistake.rules.text(mistake.candidates[index]),
                                         mistake.counts.empty() ? 1 : mistake.counts[index]);
    }
    if (const std::size_t more = mistake.candidate_count - mistake.candidates.size(); more > 0) {
        candidates += fmt::format(" and {} more", more);
    }
    return fmt::format("   Candidates:{}\n   {:11} {}\n   Best guess: {}\n", candidates,
                       fmt::format("{} guess:", whose),
                       mistake.own ? split_text(*mistake.own, mistake.rules)
                                   : fmt::format("none; these games end with the verdict {}",
                                                 name_of(*mistake.verdict)),
                       split_text(mistake.best, mistake.rules));
}

std::string mistakes_text(const std::vector<Mistake>& mistakes) {
    std::string text;
    for (int number = 1; const Mistake& mistake : mistakes) {
        text += fmt::format("{}. It loses {} in {}, {}.\n{}", number++, guesses_text(mistake.loss),
                            counted(mistake.games, "game"),
                            report::position_of(mistake.history, mistake.rules),
                            mistake_lines(mistake, "Its"));
    }
    return text;
}

std::string line_if_any(const std::string& sentence) {
    return sentence.empty() ? "" : sentence + '\n';
}

std::string totals_of(const ReviewedStrategy& reviewed) {
    const Review& review = reviewed.review;
    const Score& score = reviewed.score;
    std::string text =
        fmt::format("{} takes {} for {}, and the optimum is {}.\n", printable(reviewed.name),
                    counted(score.total(), "guess"),
                    counted(score.games(), review.basis == LossBasis::listed ? "game" : "secret"),
                    review.optimum ? std::to_string(*review.optimum) : "unknown");
    text += line_if_any(report::loss_basis_sentence(review.basis, reviewed.reviewer.rules()));
    if (score.unsolved() > 0) {
        text += fmt::format("It leaves {} unsolved, and each counts as {} guesses. `bullpen check` "
                            "says why.\n",
                            counted(score.unsolved(), "game"), score.guess_limit + 1);
    }
    if (!review.unknown_nodes.empty()) {
        return text + fmt::format("The losses at {} of its {} are unknown, because those were too "
                                  "large to solve in the time; --seconds allows more.\n"
                                  "At the others it loses {}.\n",
                                  review.unknown_nodes.size(),
                                  counted(review.positions, "position"),
                                  guesses_text(review.known_loss()));
    }
    return text +
           (review.losses.empty()
                ? "It plays perfectly.\n"
                : fmt::format("It loses {}, at {} of its {}.\n", guesses_text(review.known_loss()),
                              review.losses.size(), counted(review.positions, "position")));
}

/// A long tree has a million turns in its histories, which would be slow as JSON objects.
void append_loss(std::string& text, const Tree& tree, const Loss& loss, const GameRules& rules) {
    PackedHistory history;
    history_of_node(tree, loss.node, history);
    text += R"({"history":)";
    append_history_json(text, history, rules);
    const Node& node = tree[loss.node];
    text +=
        fmt::format(R"(,"guess":{},"best":{},"games":{},"loss":{}{}}})",
                    node.verdict ? "null" : json_line(rules.text(node.guess)),
                    json_line(rules.text(loss.best)), loss.games, loss.guesses,
                    node.verdict ? fmt::format(R"(,"verdict":"{}")", name_of(*node.verdict)) : "");
}

} // namespace

std::string review_text(const ReviewedStrategy& reviewed) {
    const auto& [name, score, reviewer, tree, review, explained] = reviewed;
    std::string text = totals_of(reviewed);
    if (review.losses.empty()) {
        return text;
    }
    const bool is_complete = review.unknown_nodes.empty();
    text +=
        fmt::format("\nTurn  Mistakes  Guesses lost{}\n", is_complete ? "" : "  Positions unknown");
    for (int turn = 1; const auto& [mistakes, loss, unknown] : losses_by_turn(tree, review)) {
        text += fmt::format("{:4}  {:8}  {:12}{}\n", turn++, mistakes, loss,
                            is_complete ? "" : fmt::format("  {:17}", unknown));
    }
    text += "\nThe largest losses:\n" +
            mistakes_text(explain_losses(tree, review.losses, reviewer, explained));
    if (review.losses.size() > explained) {
        text += fmt::format("--top N shows more of the {}, and --format json lists them all.\n",
                            counted(review.losses.size(), "mistake"));
    }
    return text;
}

std::string review_json(const ReviewedStrategy& reviewed) {
    const auto& [name, score, reviewer, tree, review, explained] = reviewed;
    Json turns = Json::array();
    for (const auto& [mistakes, loss, unknown] : losses_by_turn(tree, review)) {
        turns.push_back({{"turn", turns.size() + 1},
                         {"mistakes", mistakes},
                         {"loss", loss},
                         {"unknown_positions", unknown}});
    }
    std::string text = json_line({{"name", name},
                                  {"total", score.total()},
                                  {"games", score.games()},
                                  {"basis", loss_basis_names.at(std::size_t(review.basis))},
                                  {"optimum", review.optimum ? Json(*review.optimum) : Json()},
                                  {"loss", review.known_loss()},
                                  {"positions", review.positions},
                                  {"unknown_positions", review.unknown_nodes.size()},
                                  {"turns", turns}});
    text.back() = ',';
    text += R"("mistakes":[)";
    const std::vector<Mistake> first = explain_losses(tree, review.losses, reviewer, explained);
    for (std::size_t index = 0; index < review.losses.size(); ++index) {
        text += index == 0 ? "\n" : ",\n";
        if (index < first.size()) {
            text += json_line(first[index]);
        } else {
            append_loss(text, tree, review.losses[index], reviewer.rules());
        }
    }
    return text + "]}\n";
}

std::string short_review_text(const ShortReview& review) {
    std::string text = line_if_any(review.note);
    if (!review.is_complete) {
        text += "Some positions were too large to solve here, so their losses are unknown.\n";
    }
    if (review.largest.empty()) {
        return text + (review.is_complete ? "Nowhere. Each of its guesses is a best one.\n"
                                          : "It made no mistake in the others.\n");
    }
    return text +
           fmt::format("Compared with perfect play, it loses {}{} at {}. The largest:\n",
                       review.is_complete ? "" : "at least ", guesses_text(review.loss),
                       counted(review.mistakes, "position")) +
           mistakes_text(review.largest);
}

std::string game_review_text(const PackedHistory& game, Reviewer& reviewer) {
    Tree tree; // It has one branch, so node N is turn N + 1.
    for (std::uint32_t turn = 0; turn < game.size(); ++turn) {
        tree.push_back({.parent = turn == 0 ? 0 : turn - 1,
                        .games = 1,
                        .guess = game[turn].guess,
                        .answer = turn == 0 ? AnswerId() : game[turn - 1].answer});
    }
    Review review = reviewer.review_briefly(tree);
    std::ranges::sort(review.losses, {}, &Loss::node);
    std::string text = "Your game, compared with perfect play:\n" +
                       line_if_any(report::loss_basis_sentence(review.basis, reviewer.rules()));
    for (const Mistake& mistake : explain_losses(tree, review.losses, reviewer, SIZE_MAX)) {
        text +=
            fmt::format("Guess {} loses {:.3f} guesses on average, over the {} that fitted.\n{}",
                        mistake.history.size() + 1, double(mistake.loss) / mistake.games,
                        counted(mistake.candidate_count, "secret"), mistake_lines(mistake, "Your"));
    }
    if (!review.unknown_nodes.empty()) {
        text += fmt::format("{} had too many candidates to judge in the time.\n",
                            counted(review.unknown_nodes.size(), "guess"));
    }
    if (const std::size_t right =
            game.size() - review.losses.size() - review.unknown_nodes.size()) {
        const bool has_won = reviewer.rules().wins(game.back().answer);
        text += right == game.size()
                    ? fmt::format("You played perfectly{}.\n", has_won ? "" : " so far")
                    : fmt::format("You found a best guess in {} of your {}.\n", right,
                                  counted(game.size(), "turn"));
    }
    return text;
}

} // namespace bullpen::author
