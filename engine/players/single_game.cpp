#include "players/single_game.hpp"

#include "players/choose_method.hpp"
#include "players/running_game.hpp"

namespace bullpen::players {
namespace {

/// Follows one game in one process. If turns are taken back, it starts the game again.
class SingleGame : public EntryPlayer {
public:
    explicit SingleGame(PlayerSetup setup) : match_(std::move(setup)) {}

    std::vector<referee::Reply> ask(std::span<const PackedHistory> positions) override {
        const sandbox::Budget::EngineWork counted(match_.budget());
        const PackedHistory& wanted = positions.front();
        if (!game_ || wanted.size() < reached_.size() ||
            !std::equal(reached_.begin(), reached_.end(), wanted.begin())) {
            game_.reset();
            game_ = start_game(match_, !std::exchange(has_started_one_, true));
            reached_.clear();
            reply_ = game_->guess(reached_);
        }
        while (reached_.size() < wanted.size() && std::holds_alternative<Code>(reply_)) {
            reached_.push_back(wanted[reached_.size()]);
            if (std::get<Code>(reply_) != match_.setup().setup.rules.code(reached_.back().guess)) {
                game_.reset();
                return {referee::Failure{
                    Verdict::error,
                    "it plays at random, or another guess was played, so its game can't be taken "
                    "back to an earlier turn"}};
            }
            reply_ = game_->guess(reached_);
        }
        return {reply_};
    }

    PlayerReport& report() override { return match_.report(); }
    PlayerReport finish() override {
        game_.reset();
        return match_.finish();
    }

private:
    MatchState match_;
    std::unique_ptr<RunningGame> game_;
    PackedHistory reached_;
    referee::Reply reply_;
    bool has_started_one_ = false;
};

} // namespace

std::unique_ptr<EntryPlayer> start_single_game(PlayerSetup setup) {
    PlayerSetup silent = setup;
    silent.echo = nullptr;
    // A plugin that is replayed in any case needn't be started twice.
    if ((setup.program || setup.may_copy_loop) && !choose_method(silent, 1).player) {
        return std::make_unique<SingleGame>(std::move(setup));
    }
    return std::make_unique<PositionPlayer>(std::move(setup));
}

} // namespace bullpen::players
