#include "players/program/position_server.hpp"

#include "game/program_text.hpp"
#include "players/program/error_reports.hpp"
#include "players/program/program_process.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <sstream>

namespace bullpen::players {
namespace {

constexpr std::string_view greeting = "bullpen ";

std::string without_line_end(std::string_view line) {
    return std::string(line.substr(0, line.find_last_not_of("\r\n \t") + 1));
}

/// The first line's number says which games a server understands. It is one more than the level
/// that a plugin declares. Returns nothing for any other line.
std::optional<int> level_in_greeting(std::string_view first_line) {
    const std::string line = without_line_end(first_line);
    const bool is_greeting = line.size() == greeting.size() + 1 && line.starts_with(greeting) &&
                             line.back() >= '1' && line.back() <= '9';
    return is_greeting ? std::optional(line.back() - '1') : std::nullopt;
}

std::string position_line(const PackedHistory& history, const WorkerSetup& setup) {
    std::string turns;
    for (const PackedTurn turn : history) {
        turns += turn_for_server(setup.rules, turn);
    }
    // The seed fits a signed integer of 32 bits, and is never 0.
    const std::uint64_t seed = 1 + RandomStream(setup.key, turns).below(INT32_MAX - 1);
    return fmt::format("position {} {}{}\n", seed, history.size(), turns);
}

std::string opening_lines(const WorkerSetup& setup, const WordListPaths& lists) {
    std::string lines;
    for (const auto& [name, value] : setup.options) {
        std::string line = fmt::format("option {} {}", name, value);
        std::ranges::replace_if(line, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
        lines += line + '\n';
    }
    return lines + rules_for_server(setup.rules, lists);
}

/// Either numbers with spaces between them, or one word such as 0123 or crane.
Code read_guess(const std::string& text, const GameRules& rules) {
    if (text.find(' ') == std::string::npos && (rules.length() > 1 || !is_number(text))) {
        return typed_code(text);
    }
    Code code;
    std::istringstream words(text);
    for (int digit = 0; words >> digit;) {
        code.push_back(digit);
    }
    return code;
}

std::string why_too_old(std::string_view first_line, const GameRules& rules) {
    return fmt::format(
        R"(its first line is "{}", but this game needs a server that begins with "{}{}"; )"
        R"(move its function "guess" into a new starter from "bullpen new")",
        printable(without_line_end(first_line)), greeting, rules.level_to_understand() + 1);
}

class PositionServer : public PositionProcess {
public:
    explicit PositionServer(MatchState& match) : match_(match), program_(match) {
        PlayerReport& report = match_.report();
        report.method = PlayMethod::position_server;
        // We can't tell which options it reads.
        for (const auto& [name, value] : match_.setup().setup.options) {
            report.options_read.insert(name);
        }
    }

    std::optional<NotReady> load() override {
        program_.use_raw_input();
        std::optional<referee::Failure> failure = exchange("", 0);
        if (!failure) {
            failure =
                exchange(opening_lines(match_.setup().setup, match_.setup().program->lists), 0);
        }
        if (!failure && !is_ready_) {
            failure = with_screen(
                {Verdict::error, R"(it must answer the line "rules" with a line "ready")"});
        }
        program_.account().end_start();
        if (!failure) {
            return std::nullopt;
        }
        return NotReady{*failure,
                        declined_ ? failure->message
                                  : fmt::format("{} before it was ready: {}",
                                                name_of(failure->verdict), failure->message),
                        declined_};
    }

    /// Sends as many positions as the terminal holds, which is far quicker than one at a time.
    std::optional<referee::Failure> ask_some(std::span<const PackedHistory> positions,
                                             std::vector<referee::Reply>& replies) override {
        std::string lines;
        std::size_t count = 0;
        for (;
             count < positions.size() && lines.size() < sandbox::Terminal::max_typed_bytes * 9 / 10;
             ++count) {
            lines += position_line(positions[count], match_.setup().setup);
        }
        std::optional<referee::Failure> failure = exchange(lines, count);
        if (replies_.size() > count) {
            return with_screen(
                {Verdict::error,
                 R"(gave more than one reply to a position; only a reply may begin with "guess" or "error")"});
        }
        replies.insert(replies.end(), replies_.begin(), replies_.end());
        if (replies_.size() == count) {
            has_failed_since_ = failure.has_value();
            return std::nullopt;
        }
        return failure
                   ? failure
                   : with_screen(
                         {Verdict::error,
                          R"(waits for input, but has printed no line "guess" for this position; read all lines with one reader, and flush each reply)"});
    }

    bool has_failed_since() const override { return has_failed_since_; }

private:
    std::optional<referee::Failure> exchange(std::string_view text, std::size_t wanted) {
        replies_.clear();
        recent_.clear();
        program_.account().begin_guess();
        const auto listen = [&](std::string_view bytes) { return read_output(bytes, wanted); };
        const bool has_asked = !text.empty();
        std::optional<referee::Failure> failure;
        do {
            const std::string_view piece = text.substr(0, sandbox::Terminal::max_typed_bytes);
            text.remove_prefix(piece.size());
            failure = program_.run(piece, listen);
        } while (!failure && !text.empty() && !program_.process().has_ended());
        const auto is_due = [&] {
            return !is_greeted_ ||
                   (has_asked && (wanted == 0 ? !is_ready_ : replies_.size() < wanted));
        };
        while (!failure && is_due() && program_.run_while_it_waits(listen, failure)) {
        }
        if (!failure && program_.process().has_ended()) {
            failure = program_.failure_at_exit(recent_);
            add_reported_error(*failure, recent_);
        }
        return failure && !declined_ ? with_screen(*failure) : failure;
    }

    std::optional<referee::Failure> read_output(std::string_view bytes, std::size_t wanted) {
        const GameRules& rules = match_.setup().setup.rules;
        for (const char byte : bytes) {
            open_line_ += byte;
            if (byte != '\n' && open_line_.size() < sandbox::max_message_size) {
                continue;
            }
            const std::string line = std::exchange(open_line_, "");
            const std::string word = without_line_end(line.substr(0, line.find(' ')));
            const std::string rest =
                without_line_end(line.substr(std::min(line.size(), word.size() + 1)));
            if (!std::exchange(is_greeted_, true)) {
                if (level_in_greeting(line).value_or(0) < rules.level_to_understand()) {
                    declined_ = true;
                    return referee::Failure{Verdict::error, why_too_old(line, rules)};
                }
                continue;
            }
            if (!is_ready_ && word == "ready") {
                is_ready_ = true;
                match_.report().description = rest;
            } else if (!is_ready_ && word == "decline") {
                declined_ = true;
                return referee::Failure{Verdict::error, rest.empty() ? "it gave no reason" : rest};
            } else if (is_ready_ && (word == "guess" || word == "error") &&
                       replies_.size() <= wanted) {
                replies_.push_back(word == "guess" ? referee::Reply(read_guess(rest, rules))
                                                   : referee::Failure{Verdict::error, rest});
                recent_.clear();
                program_.account().begin_guess();
            } else if (line != "\n") {
                match_.keep_output(line);
                recent_ += recent_.size() < sandbox::max_message_size ? line : "";
            }
        }
        return std::nullopt;
    }

    referee::Failure with_screen(referee::Failure failure) const {
        if (!recent_.empty() || !open_line_.empty()) {
            failure.message += "\nThe screen showed:\n" + recent_ + open_line_;
        }
        return failure;
    }

    MatchState& match_;
    ProgramProcess program_;
    std::vector<referee::Reply> replies_; ///< to the lines that were last sent
    std::string open_line_;
    std::string recent_; ///< what else it has printed since its last reply
    bool is_greeted_ = false;
    bool is_ready_ = false;
    bool declined_ = false;
    bool has_failed_since_ = false;
};

} // namespace

bool is_position_server(const PlayerSetup& setup) {
    MatchState match(setup);
    const sandbox::Budget::EngineWork counted(match.budget());
    ProgramProcess program(match);
    program.account().begin_guess();
    std::string output;
    program.run("", [&](std::string_view bytes) -> std::optional<referee::Failure> {
        output += bytes;
        const bool is_known =
            output.find('\n') != std::string::npos || output.size() > greeting.size() + 3;
        return is_known ? std::optional(referee::Failure{}) : std::nullopt;
    });
    return level_in_greeting(output.substr(0, output.find('\n'))).has_value();
}

std::unique_ptr<PositionProcess> start_position_server(MatchState& match) {
    return std::make_unique<PositionServer>(match);
}

} // namespace bullpen::players
