#include "referee/walk.hpp"

#include "search/split.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <utility>

namespace bullpen::referee {
namespace {

constexpr std::size_t batch_size = 1024;

/// The tree is also the queue of positions to ask. Each node's secrets are a range of `secrets_`.
/// The node's guess splits that range, in place, into the ranges of its children.
class Referee {
public:
    Referee(const GameRules& rules, std::vector<CodeId> secrets, const WalkLimits& limits)
        : rules_(rules),
          max_positions_(std::max(limits.positions, limits.positions_per_secret * secrets.size())),
          max_steps_(limits.steps), secrets_(std::move(secrets)), splitter_(rules),
          win_(rules.winning_answer()) {
        // A good strategy has a little more than one position for each secret.
        walk_.tree.reserve(secrets_.size() * 5 / 4);
        begins_.reserve(walk_.tree.capacity());
        add_node({.games = std::uint32_t(secrets_.size())}, 0);
    }

    std::size_t positions() const { return walk_.tree.size(); }
    std::size_t take_games_ended() { return std::exchange(games_ended_, 0); }
    /// Holds a failure once the match has passed one of the WalkLimits.
    const std::optional<Failure>& limit_reached() const { return limit_reached_; }

    Walk finish() {
        begins_ = std::vector<std::uint32_t>();
        if (limit_reached_) {
            drop_abandoned_branches(walk_.tree);
        }
        return std::move(walk_);
    }

    void ask(Player& player, std::size_t first, std::size_t count) {
        batch_.resize(count);
        for (std::size_t i = 0; i < count; ++i) {
            history_of_node(walk_.tree, first + i, batch_[i]);
            steps_ += batch_[i].size();
        }
        const std::vector<Reply> replies = player.ask(batch_);
        for (std::size_t i = 0; i < count; ++i) {
            if (const Code* guess = std::get_if<Code>(&replies.at(i))) {
                play_guess(first + i, batch_[i], *guess);
            } else {
                record_failure(first + i, std::get<Failure>(replies[i]));
            }
        }
        if (positions() > max_positions_) {
            stop_at_limit(counted(max_positions_, "position"));
        } else if (steps_ > max_steps_) {
            stop_at_limit(counted(max_steps_, "step"));
        }
    }

    void record_failure(std::uint32_t index, const Failure& failure) {
        Node& node = walk_.tree[index];
        node.verdict = failure.verdict;
        games_ended_ += node.games;
        if (fault_counts_[std::size_t(failure.verdict)]++ < faults_kept) {
            PackedHistory history;
            history_of_node(walk_.tree, index, history);
            walk_.faults.push_back({.verdict = failure.verdict,
                                    .message = failure.message,
                                    .history = std::move(history),
                                    .secret = secrets_[begins_[index]],
                                    .games = node.games});
        }
    }

private:
    void stop_at_limit(const std::string& limit) {
        limit_reached_ = {
            Verdict::abandoned,
            "not asked, as its games are so long that the match passed the limit of " + limit};
    }

    void play_guess(std::uint32_t index, const PackedHistory& history, const Code& guess) {
        const std::optional<CodeId> id = rules_.guess_id(guess, history);
        if (!id) {
            record_failure(index, illegal_guess(guess, history, rules_));
            return;
        }
        const CodeId packed = walk_.tree[index].guess = *id;
        const std::uint32_t begin = begins_[index];
        const auto secrets = std::span(secrets_).subspan(begin, walk_.tree[index].games);
        if (secrets.size() == 1 && secrets.front() == packed) { // This is the most common case.
            mark_solved(index);
            return;
        }
        // A strategy can repeat a guess very quickly, so reuse its answer and skip the scoring.
        if (const auto answer =
                secrets.size() > history.size() ? earlier_answer(history, packed) : std::nullopt) {
            add_node({.parent = index, .games = std::uint32_t(secrets.size()), .answer = *answer},
                     begin);
            return;
        }
        steps_ += secrets.size();
        for (const search::Part& part : splitter_.split(secrets, packed)) {
            if (part.answer == win_) {
                mark_solved(index);
            } else {
                add_node({.parent = index, .games = part.size, .answer = part.answer},
                         begin + part.begin);
            }
        }
    }

    void mark_solved(std::uint32_t index) {
        walk_.tree[index].solves = true;
        ++games_ended_;
    }

    void add_node(const Node& node, std::uint32_t begin) {
        walk_.tree.push_back(node);
        begins_.push_back(begin);
    }

    GameRules rules_;
    std::size_t max_positions_;
    std::uint64_t max_steps_;
    std::vector<CodeId> secrets_;
    search::Splitter splitter_;
    AnswerId win_;
    Walk walk_;
    std::vector<std::uint32_t> begins_; ///< where each node's range starts in `secrets_`
    std::vector<PackedHistory> batch_;
    std::array<std::size_t, verdict_names.size()> fault_counts_{};
    std::size_t games_ended_ = 0;
    std::uint64_t steps_ = 0;
    std::optional<Failure> limit_reached_;
};

} // namespace

Failure illegal_guess(const Code& guess, const PackedHistory& position, const GameRules& rules) {
    return {Verdict::illegal_guess,
            fmt::format("the guess \"{}\" {}", guess.text(), rules.why_no_guess(guess, position))};
}

std::optional<CodeId> legal_guess(const Reply& reply, const PackedHistory& position,
                                  const GameRules& rules) {
    const Code* guess = std::get_if<Code>(&reply);
    return guess != nullptr ? rules.guess_id(*guess, position) : std::nullopt;
}

Failure out_of_guesses(std::size_t guess_limit) {
    return {Verdict::out_of_guesses, "not solved within " + counted(guess_limit, "guess")};
}

Walk walk(const GameRules& rules, std::vector<CodeId> secrets, int guess_limit, Player& player,
          const GamesEnded& games_ended, const WalkLimits& limits) {
    Referee referee(rules, std::move(secrets), limits);
    const auto report_progress = [&] {
        if (games_ended) {
            games_ended(referee.take_games_ended());
        }
    };
    const Failure too_long = out_of_guesses(guess_limit);
    const std::optional<Failure>& limit_reached = referee.limit_reached();
    std::size_t next = 0;
    for (int depth = 0; next < referee.positions(); ++depth) {
        for (const std::size_t level_end = referee.positions(); next < level_end;) {
            if (depth == guess_limit || limit_reached) {
                referee.record_failure(next++, depth == guess_limit ? too_long : *limit_reached);
                continue;
            }
            const std::size_t count = std::min(batch_size, level_end - next);
            referee.ask(player, next, count);
            next += count;
            report_progress();
        }
    }
    report_progress();
    return referee.finish();
}

} // namespace bullpen::referee
