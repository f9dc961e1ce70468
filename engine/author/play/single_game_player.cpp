#include "author/play/single_game_player.hpp"

#include "support/text.hpp"
#include "tournament/match/match.hpp"

#include <fmt/format.h>

namespace bullpen::author {

SingleGamePlayer::SingleGamePlayer(const std::string& name, players::PlayerSetup setup,
                                   const Console& console)
    : console_(console), rules_(setup.setup.rules), guess_limit_(setup.limits.guesses),
      player_(start_single_game(with_echo(std::move(setup)))) {
    finish_output();
    tournament::require_played(name, player_->report());
}

referee::Reply SingleGamePlayer::guess(const PackedHistory& path) {
    if (path.size() >= guess_limit_) {
        return referee::out_of_guesses(guess_limit_);
    }
    referee::Reply reply = player_->ask({&path, 1}).front();
    finish_output();
    if (const Code* code = std::get_if<Code>(&reply)) {
        guessed_ = true;
        if (!rules_.guess_id(*code, path)) {
            return referee::illegal_guess(*code, path, rules_);
        }
    }
    return reply;
}

bool SingleGamePlayer::ignored_option(const std::string& name) const {
    return guessed_ && !player_->report().options_read.contains(name);
}

players::PlayerSetup SingleGamePlayer::with_echo(players::PlayerSetup setup) {
    setup.echo = [this](std::string_view bytes) { record_output(bytes); };
    return setup;
}

// Output is printed in whole lines, because a UTF-8 character may arrive in two pieces.
void SingleGamePlayer::record_output(std::string_view bytes) {
    for (const char byte : bytes) {
        partial_line_ += byte;
        if (byte == '\n') {
            end_line();
        }
    }
    printed_ += bytes.size();
    if (printed_ == players::max_output) {
        end_line();
        console_.record(
            fmt::format("     (output past {} KiB is not shown)", players::max_output / 1024));
    }
}

void SingleGamePlayer::end_line() {
    if (!partial_line_.empty()) {
        partial_line_.erase(partial_line_.find_last_not_of("\r\n") + 1);
        console_.record("   | " + printable_lines(partial_line_));
        partial_line_.clear();
    }
}

void SingleGamePlayer::finish_output() {
    player_->drain_output();
    end_line();
}

} // namespace bullpen::author
