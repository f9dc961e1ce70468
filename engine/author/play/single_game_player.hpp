// A strategy in a single game, asked one position at a time.
#pragma once

#include "author/play/console.hpp"
#include "players/single_game.hpp"

namespace bullpen::author {

/// Records what the plugin prints, line by line, before it returns the guess that followed.
class SingleGamePlayer {
public:
    /// Throws std::runtime_error if the strategy is broken, or declines the rules.
    SingleGamePlayer(const std::string& name, players::PlayerSetup setup, const Console& console);

    /// Returns a legal guess, or the fault with which the referee would end this game.
    referee::Reply guess(const PackedHistory& path);
    /// Always false before the first guess, because a strategy may read its options only then.
    bool ignored_option(const std::string& name) const;

private:
    players::PlayerSetup with_echo(players::PlayerSetup setup);
    void record_output(std::string_view bytes);
    void end_line();
    void finish_output();

    const Console& console_;
    GameRules rules_;
    std::size_t guess_limit_;
    std::string partial_line_;
    std::size_t printed_ = 0;
    bool guessed_ = false;
    /// This comes last, since the plugin may print while it loads.
    std::unique_ptr<players::EntryPlayer> player_;
};

} // namespace bullpen::author
