#include "players/game_groups.hpp"

#include <algorithm>

namespace bullpen::players {
namespace {

bool are_alike(const referee::Reply& one, const referee::Reply& other) {
    const auto* failure = std::get_if<referee::Failure>(&one);
    if (one.index() != other.index()) {
        return false;
    }
    return failure != nullptr ? failure->verdict == std::get<referee::Failure>(other).verdict
                              : std::get<Code>(one) == std::get<Code>(other);
}

bool fits_in(const PlayedGame& game, const referee::RecordedReplies& replies) {
    std::optional<referee::RecordedReplies::Place> place = 0;
    for (std::size_t turn = 0; place && replies.at(*place) && turn < game.replies.size(); ++turn) {
        if (!are_alike(*replies.at(*place), game.replies[turn])) {
            return false;
        }
        place = turn < game.history.size() ? replies.find_next(*place, game.history[turn].answer)
                                           : std::nullopt;
    }
    return true;
}

void add_replies(PlayedGame& game, referee::RecordedReplies& replies) {
    referee::RecordedReplies::Place place = 0;
    for (std::size_t turn = 0; turn < game.replies.size(); ++turn) {
        place = turn == 0 ? 0 : replies.next(place, game.history[turn - 1].answer);
        if (!replies.at(place)) {
            replies.record(place, std::move(game.replies[turn]));
        }
    }
}

} // namespace

std::vector<GameGroup> group_games(GameGroup first, std::vector<PlayedGame> games,
                                   const GameRules& rules) {
    constexpr std::size_t most_tried = 32; // of the groups, for each game
    const std::vector<CodeId> all = std::exchange(first.secrets, {});
    std::vector<GameGroup> groups;
    groups.push_back(std::move(first));
    std::vector<CodeId> moved;
    std::ranges::stable_sort(games, rules.code_order(), &PlayedGame::secret);
    for (PlayedGame& game : games) {
        const std::span<GameGroup> tried =
            std::span(groups).first(std::min(groups.size(), most_tried));
        const auto found = std::ranges::find_if(
            tried, [&](const GameGroup& group) { return fits_in(game, group.replies); });
        const bool moves = found != tried.begin();
        GameGroup& group = found != tried.end() ? *found : groups.emplace_back();
        add_replies(game, group.replies);
        if (moves) {
            group.secrets.push_back(game.secret);
            moved.push_back(game.secret);
        }
    }
    std::ranges::set_difference(all, moved, std::back_inserter(groups.front().secrets),
                                rules.code_order());
    return groups;
}

} // namespace bullpen::players
