#include "coach/guesser.hpp"

#include "search/codes.hpp"
#include "support/text.hpp"
#include "tournament/match.hpp"

#include <fmt/core.h>

namespace bullpen {

Guesser::Guesser(const std::string& name, Launch launch, const Console& console)
    : console_(console), rules_(launch.setup.rules), guess_limit_(launch.limits.guesses),
      host_(with_echo(std::move(launch))) {
    finish_output();
    require_played(name, host_.conduct());
}

Reply Guesser::guess(const Path& path) {
    if (path.size() >= guess_limit_) {
        return Failure{Verdict::out_of_guesses,
                       "not solved within " + counted(guess_limit_, "guess")};
    }
    Reply reply = host_.ask({&path, 1}).front();
    finish_output();
    if (const Code* code = std::get_if<Code>(&reply)) {
        guessed_ = true;
        if (const auto why = why_illegal(*code, rules_)) {
            return Failure{Verdict::illegal_guess,
                           fmt::format("the guess \"{}\" {}", code->text(), *why)};
        }
    }
    return reply;
}

bool Guesser::ignored_option(const std::string& name) const {
    return guessed_ && !host_.conduct().options_read.contains(name);
}

Launch Guesser::with_echo(Launch launch) {
    launch.echo = [this](std::string_view bytes) { record_output(bytes); };
    return launch;
}

// By whole lines, since a character may arrive in two pieces.
void Guesser::record_output(std::string_view bytes) {
    for (const char byte : bytes) {
        open_line_ += byte;
        if (byte == '\n') {
            end_line();
        }
    }
    printed_ += bytes.size();
    if (printed_ == max_output) {
        end_line();
        console_.record(fmt::format("     (output past {} KiB is not shown)", max_output / 1024));
    }
}

void Guesser::end_line() {
    if (!open_line_.empty()) {
        open_line_.erase(open_line_.find_last_not_of("\r\n") + 1);
        console_.record("   | " + printable_lines(open_line_));
        open_line_.clear();
    }
}

void Guesser::finish_output() {
    host_.drain_output();
    end_line();
}

} // namespace bullpen
