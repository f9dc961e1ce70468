#include "referee/walk.hpp"

#include "support/text.hpp"

#include <fmt/core.h>

#include <utility>

namespace bullpen {
namespace {

constexpr std::size_t batch_size = 1024;

/// The tree doubles as the queue of positions to ask. Each node's secrets are a run of `secrets_`,
/// which its guess splits in place into its children's runs.
class Referee {
public:
    Referee(const Rules& rules, std::vector<Packed> secrets)
        : rules_(rules), secrets_(std::move(secrets)), splitter_(rules.length) {
        // A good strategy has a little more than one position for each secret.
        walk_.tree.reserve(secrets_.size() * 5 / 4);
        begins_.reserve(walk_.tree.capacity());
        add({.games = std::uint32_t(secrets_.size())}, 0);
    }

    std::size_t positions() const { return walk_.tree.size(); }
    std::size_t take_games_ended() { return std::exchange(games_ended_, 0); }
    Walk finish() { return std::move(walk_); }

    void ask(Player& player, std::size_t first, std::size_t count) {
        batch_.resize(count);
        for (std::size_t i = 0; i < count; ++i) {
            trace(walk_.tree, first + i, batch_[i]);
        }
        const std::vector<Reply> replies = player.ask(batch_);
        for (std::size_t i = 0; i < count; ++i) {
            std::visit([&](const auto& reply) { judge(first + i, reply); }, replies.at(i));
        }
    }

    void judge(std::uint32_t index, const Failure& failure) {
        Node& node = walk_.tree[index];
        node.verdict = failure.verdict;
        games_ended_ += node.games;
        if (fault_counts_[std::size_t(failure.verdict)]++ < faults_kept) {
            Path path;
            trace(walk_.tree, index, path);
            walk_.faults.push_back({.verdict = failure.verdict,
                                    .message = failure.message,
                                    .history = turns_of(path, rules_.length),
                                    .secret = unpack(secrets_[begins_[index]], rules_.length),
                                    .games = node.games});
        }
    }

private:
    void judge(std::uint32_t index, const Code& guess) {
        if (const auto why = why_illegal(guess, rules_)) {
            judge(index, Failure{Verdict::illegal_guess,
                                 fmt::format("the guess \"{}\" {}", guess.text(), *why)});
            return;
        }
        const Packed packed = walk_.tree[index].guess = pack(guess);
        const std::uint32_t begin = begins_[index];
        const auto own = std::span(secrets_).subspan(begin, walk_.tree[index].games);
        if (own.size() == 1 && own.front() == packed) { // as in most positions
            solve(index);
            return;
        }
        for (const Part& part : splitter_.split(own, packed)) {
            if (answer_of(part.answer).bulls == rules_.length) {
                solve(index);
            } else {
                add({.parent = index, .games = part.size, .answer = part.answer},
                    begin + part.begin);
            }
        }
    }

    void solve(std::uint32_t index) {
        walk_.tree[index].solves = true;
        ++games_ended_;
    }

    void add(const Node& node, std::uint32_t begin) {
        walk_.tree.push_back(node);
        begins_.push_back(begin);
    }

    Rules rules_;
    std::vector<Packed> secrets_;
    Splitter splitter_;
    Walk walk_;
    std::vector<std::uint32_t> begins_; ///< of each node's run
    std::vector<Path> batch_;
    std::array<std::size_t, verdict_names.size()> fault_counts_{};
    std::size_t games_ended_ = 0;
};

} // namespace

Walk walk(const Rules& rules, std::vector<Packed> secrets, int guess_limit, Player& player,
          const GamesEnded& games_ended) {
    Referee referee(rules, std::move(secrets));
    const auto report = [&] {
        if (games_ended) {
            games_ended(referee.take_games_ended());
        }
    };
    std::size_t next = 0;
    for (int depth = 0; depth < guess_limit && next < referee.positions(); ++depth) {
        for (const std::size_t level_end = referee.positions(); next < level_end;) {
            const std::size_t count = std::min(batch_size, level_end - next);
            referee.ask(player, next, count);
            next += count;
            report();
        }
    }
    const Failure too_long{Verdict::out_of_guesses,
                           "not solved within " + counted(guess_limit, "guess")};
    for (; next < referee.positions(); ++next) {
        referee.judge(next, too_long);
    }
    report();
    return referee.finish();
}

} // namespace bullpen
