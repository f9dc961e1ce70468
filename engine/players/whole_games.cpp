#include "players/whole_games.hpp"

#include "game/rules.hpp"
#include "players/running_game.hpp"
#include "search/split.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <random>

namespace bullpen::players {
namespace {

using Place = referee::RecordedReplies::Place;
using Process = std::unique_ptr<RunningGame>;

/// These bound the engine's own memory for a match.
constexpr std::size_t max_recorded_positions = 2'000'000;
constexpr std::size_t max_whole_messages = 2000;

referee::Failure failed_to_copy() {
    return {Verdict::crash, "its process could be copied once, but not a second time"};
}

/// The games that reach one position.
struct Branch {
    PackedHistory history;
    Place place;
    std::span<CodeId> secrets;

    Branch after(CodeId guess, const search::Part& part, referee::RecordedReplies& replies) const {
        Branch next{history, replies.next(place, part.answer),
                    secrets.subspan(part.begin, part.size)};
        next.history.push_back({guess, part.answer});
        return next;
    }
};

class WholeGames {
public:
    WholeGames(MatchState& match, const referee::GamesEnded& games_ended)
        : match_(match), rules_(match.setup().setup.rules),
          guess_limit_(match.setup().limits.guesses), games_ended_(games_ended), splitter_(rules_) {
    }

    std::vector<GameGroup> play(PlayMethod method, std::vector<CodeId> secrets) {
        std::vector<CodeId> ascending = secrets;
        match_.report().method = method;
        if (method == PlayMethod::copies) {
            play_by_copying(start_game(match_, true), nullptr, {{}, 0, secrets});
        } else {
            play_apart(nullptr, {{}, 0, secrets});
        }
        return group_games({std::move(replies_), std::move(ascending)}, std::move(apart_), rules_);
    }

private:
    /// Depth first. The process itself goes on with the largest part, after its copies have played
    /// the others. So each copy has at most half of the secrets, and few are alive at once.
    /// `origin` is the process as it was before the last answer, and is null at the first turn.
    // NOLINTNEXTLINE(misc-no-recursion): at most 24 deep, for that reason
    void play_by_copying(Process process, RunningGame* origin, Branch branch) {
        Process kept_origin;
        while (!is_abandoned()) {
            const referee::Reply reply = ask(*process, branch.history);
            const std::optional<CodeId> guess = legal_guess(reply, branch.history, rules_);
            const std::vector<search::Part> parts =
                guess ? parts_that_go_on(branch, *guess) : std::vector<search::Part>();
            std::size_t games_left = 0;
            for (const search::Part& part : parts) {
                games_left += part.size;
            }
            Process copy =
                games_left > 1 && match_.budget().has_room_for_a_copy() ? process->copy() : nullptr;
            if (games_left > 1 && !copy) {
                process.reset();
                play_apart(origin, branch);
                return;
            }
            kept_origin.reset();
            replies_.record(branch.place, reply);
            end_games(branch.secrets.size() - games_left);
            if (parts.empty()) {
                return;
            }
            for (const search::Part& part : std::span(parts).first(parts.size() - 1)) {
                Branch next = branch.after(*guess, part, replies_);
                if (has_copy_for(next, *process, copy)) {
                    play_by_copying(std::move(copy), process.get(), std::move(next));
                }
            }
            branch = branch.after(*guess, parts.back(), replies_);
            if (branch.secrets.size() > 1 && !has_copy_for(branch, *process, copy)) {
                return;
            }
            kept_origin = std::move(copy);
            origin = kept_origin.get();
        }
        end_games(branch.secrets.size());
    }

    /// Makes a copy unless there is one. If it can't, the branch's games are over.
    bool has_copy_for(const Branch& branch, RunningGame& process, Process& copy) {
        if (!is_abandoned()) {
            copy = copy ? std::move(copy) : process.copy();
            if (copy) {
                return true;
            }
            replies_.record(branch.place, failed_to_copy());
        }
        end_games(branch.secrets.size());
        return false;
    }

    void play_apart(RunningGame* origin, const Branch& branch) {
        match_.report().method = PlayMethod::process_per_game;
        if (origin == nullptr) {
            match_.report().output.clear(); // It is to hold the dialogue of a whole game.
        }
        // In a known order, a process id or the clock would give the secret away. The order doesn't
        // come from the config's seed, because an author may know that.
        std::random_device device;
        std::shuffle(branch.secrets.begin(), branch.secrets.end(), device);
        for (const CodeId secret : branch.secrets) {
            apart_.push_back(play_one_game(origin, {secret, {}, branch.history}));
            end_games(1);
        }
    }

    PlayedGame play_one_game(RunningGame* origin, PlayedGame game) {
        for (const PackedTurn& turn : game.history) {
            game.replies.emplace_back(rules_.code(turn.guess));
        }
        const std::optional<referee::Failure> abandoned = reason_to_abandon();
        const Process process = abandoned           ? nullptr
                                : origin != nullptr ? origin->copy()
                                                    : start_game(match_, apart_.empty());
        if (!process) {
            game.replies.emplace_back(abandoned.value_or(failed_to_copy()));
            return game;
        }
        while (true) {
            game.replies.push_back(ask(*process, game.history));
            const std::optional<CodeId> guess =
                legal_guess(game.replies.back(), game.history, rules_);
            if (!guess || *guess == game.secret || game.replies.size() == guess_limit_) {
                return game;
            }
            game.history.push_back({*guess, rules_.answer(*guess, game.secret)});
        }
    }

    referee::Reply ask(RunningGame& process, const PackedHistory& history) {
        const sandbox::Budget::EngineWork counted(match_.budget());
        ++positions_;
        referee::Reply reply = process.guess(history);
        if (auto* failure = std::get_if<referee::Failure>(&reply)) {
            match_.note(*failure);
            if (++failures_ > max_whole_messages) {
                failure->message = failure->message.substr(0, failure->message.find('\n'));
            }
        }
        return reply;
    }

    std::optional<referee::Failure> reason_to_abandon() const {
        if (positions_ >= max_recorded_positions) {
            return referee::Failure{Verdict::abandoned,
                                    "not asked, as the match passed the limit of " +
                                        counted(max_recorded_positions, "position")};
        }
        return match_.reason_to_abandon();
    }

    bool is_abandoned() {
        const std::optional<referee::Failure> why = reason_to_abandon();
        if (why) {
            replies_.abandon_the_rest(*why);
        }
        return why.has_value();
    }

    /// The smallest comes first.
    std::vector<search::Part> parts_that_go_on(const Branch& branch, CodeId guess) {
        if (branch.history.size() + 1 == guess_limit_) {
            return {};
        }
        const std::span<const search::Part> all = splitter_.split(branch.secrets, guess);
        std::vector<search::Part> parts(all.begin(), all.end());
        std::erase_if(parts, [&](const search::Part& part) { return rules_.wins(part.answer); });
        std::ranges::stable_sort(parts, {}, &search::Part::size);
        return parts;
    }

    void end_games(std::size_t count) const {
        if (games_ended_ && count > 0) {
            games_ended_(count);
        }
    }

    MatchState& match_;
    const GameRules& rules_;
    std::size_t guess_limit_;
    const referee::GamesEnded& games_ended_;
    search::Splitter splitter_;
    referee::RecordedReplies replies_; ///< of the processes that were copied
    std::vector<PlayedGame> apart_;
    std::size_t positions_ = 0;
    std::size_t failures_ = 0;
};

} // namespace

std::vector<GameGroup> play_games(MatchState& match, PlayMethod method, std::vector<CodeId> secrets,
                                  const referee::GamesEnded& games_ended) {
    return WholeGames(match, games_ended).play(method, std::move(secrets));
}

} // namespace bullpen::players
