#include "players/program/console_game.hpp"

#include "game/program_text.hpp"
#include "players/program/dialogue_notes.hpp"
#include "players/program/error_reports.hpp"
#include "players/program/guess_finder.hpp"
#include "players/program/program_process.hpp"
#include "players/program/word_picker.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::players {
namespace {

constexpr std::size_t max_turn_output = std::size_t{4} << 20;
/// The guess is looked for in the end of a turn's output.
constexpr std::size_t searched_bytes = std::size_t{64} << 10;
/// A fault shows the end of the dialogue.
constexpr std::size_t screen_bytes = 1500;

void keep_end(std::string& text, std::size_t most) {
    text.erase(0, text.size() - std::min(text.size(), most));
}

class ConsoleGame : public RunningGame {
public:
    ConsoleGame(MatchState& match, bool keeps_output)
        : match_(match), keys_(match.setup().program->console), rules_(match.setup().setup.rules),
          finder_(std::make_shared<GuessFinder>(keys_, rules_)),
          notes_(keys_, rules_, *finder_, match.report().advice), picker_(keys_, rules_),
          program_(std::make_unique<ProgramProcess>(match)), keeps_output_(keeps_output) {}

    ConsoleGame(const ConsoleGame& original, std::unique_ptr<ProgramProcess> program)
        : match_(original.match_), keys_(original.keys_), rules_(original.rules_),
          finder_(original.finder_), notes_(original.notes_), picker_(original.picker_),
          last_said_(original.last_said_), program_(std::move(program)), screen_(original.screen_),
          output_(original.output_), has_typed_(original.has_typed_) {}

    referee::Reply guess(const PackedHistory& history) override {
        referee::Reply reply = play_turn(history);
        // A runtime such as Java's loads much of itself at its first input.
        if (has_typed_ && program_) {
            program_->account().end_start();
        }
        if (const Code* code = std::get_if<Code>(&reply);
            code != nullptr && !rules_.guess_id(*code, history)) {
            reply = referee::illegal_guess(*code, history, rules_);
        }
        if (auto* failure = std::get_if<referee::Failure>(&reply);
            failure != nullptr && !screen_.empty()) {
            failure->message += "\nThe screen showed:\n" + without_escapes(screen_);
        }
        return reply;
    }

    std::unique_ptr<RunningGame> copy() override {
        // One that has ended needs no copy, as it fails whatever the answer is.
        std::unique_ptr<ProgramProcess> program = after_exit_ ? nullptr : program_->copy();
        if (!after_exit_ && !program) {
            return nullptr;
        }
        auto copy = std::make_unique<ConsoleGame>(*this, std::move(program));
        copy->after_exit_ = after_exit_;
        return copy;
    }

private:
    referee::Reply play_turn(const PackedHistory& history) {
        if (after_exit_) {
            return *after_exit_;
        }
        program_->account().begin_guess();
        printed_ = 0;
        std::optional<referee::Failure> failure = history.empty() ? run("") : std::nullopt;
        const std::vector<std::string> lines = lines_of(
            history.empty() ? input_text(keys_, rules_, match_.setup().program->lists)
                            : reply_text(keys_.reply_in(rules_), history.back().answer, rules_));
        for (std::size_t line = 0; line < lines.size() && !failure && !has_ended(); ++line) {
            if (line > 0 && !history.empty() && skips_question(history, line)) {
                break;
            }
            if (history.size() == 1) {
                notes_.before_first_reply(line, history.back(),
                                          line > 0 ? find_clear_guess(history) : std::nullopt,
                                          said());
            }
            failure = run(lines[line]);
        }
        // A thread of its own may wait for input while another still works out the guess.
        while (!failure && !find_guess(history) &&
               program_->run_while_it_waits(listener(), failure)) {
        }
        return failure ? *failure : guess_or_failure(history);
    }

    referee::Reply guess_or_failure(const PackedHistory& history) {
        const std::optional<Code> code = find_guess(history);
        if (has_ended()) {
            after_exit_ = program_->failure_at_exit(output_);
            add_reported_error(*after_exit_, without_escapes(output_));
            if (code && has_announced(*code, history)) {
                end_turn_of_words(history);
                return *code;
            }
            notes_.ended(history);
            return *after_exit_;
        }
        notes_.waits(history, code, said());
        end_turn_of_words(history);
        if (!code) {
            return referee::Failure{Verdict::error, "waits for input, but " + what_lacks(history)};
        }
        return *code;
    }

    /// A program that knows the secret may announce it and end. If its status tells of a failure,
    /// the code is more likely part of an error message, unless no other secret is left.
    bool has_announced(const Code& code, const PackedHistory& history) const {
        const auto [signal, status] = program_->process().exit_status();
        if (signal != 0 || status == 0) {
            return signal == 0;
        }
        const auto is_other_candidate = [&](CodeId other) {
            return other != rules_.secret_id(code) && rules_.fits(other, history);
        };
        return rules_.can_be_listed() && said() == without_escapes(output_) &&
               could_be_secret(code, history, rules_) &&
               std::ranges::none_of(rules_.secrets(), is_other_candidate);
    }

    /// What the program itself has printed since the last line was typed.
    std::string said() const { return without_error_reports(without_escapes(output_)); }

    bool has_ended() const { return program_->process().has_ended(); }

    ProgramProcess::Listener listener() {
        return [this](std::string_view bytes) -> std::optional<referee::Failure> {
            show(bytes);
            keep_end(output_.append(bytes), searched_bytes);
            printed_ += bytes.size();
            if (printed_ > max_turn_output) {
                return referee::Failure{
                    Verdict::error,
                    fmt::format("printed more than {} MiB for one guess", max_turn_output >> 20)};
            }
            return std::nullopt;
        };
    }

    std::optional<referee::Failure> run(const std::string& line) {
        has_typed_ |= !line.empty();
        show(line);
        output_.clear();
        return program_->run(line, listener());
    }

    void show(std::string_view bytes) {
        if (keeps_output_) {
            match_.keep_output(bytes);
        }
        if (screen_.append(bytes).size() > screen_bytes) {
            keep_end(screen_, screen_bytes);
            screen_.erase(0, std::min(screen_.find('\n'), screen_bytes / 2) + 1); // the cut line
        }
    }

    bool picks_words() const { return rules_.has_words() && keys_.guess.empty(); }

    /// The guess as it would be found without a pattern.
    std::optional<PickedGuess> pick(const std::string& text, const PackedHistory& history) const {
        const std::vector<PrintedCode> codes = finder_->codes_in(text);
        if (rules_.has_words()) {
            return picker_.pick(text, codes, history);
        }
        return codes.empty() ? std::nullopt : std::optional(PickedGuess{.printed = codes.back()});
    }

    std::optional<Code> find_guess(const PackedHistory& history) const {
        const std::string text = said();
        if (const std::optional<Code> code =
                keys_.guess.empty() ? std::nullopt : finder_->find(text)) {
            return code;
        }
        const std::optional<PickedGuess> picked = pick(text, history);
        // It may announce the secret in other words than those that the pattern knows.
        const bool counts = picked && (keys_.guess.empty() ||
                                       (!history.empty() && !picked->rival &&
                                        could_be_secret(picked->printed.code, history, rules_)));
        return counts ? std::optional(picked->printed.code) : std::nullopt;
    }

    /// For the middle of a reply, where the program usually prints only its next question.
    std::optional<Code> find_clear_guess(const PackedHistory& history) const {
        if (!picks_words()) {
            return finder_->find(said());
        }
        const std::optional<PickedGuess> picked = pick(said(), history);
        return picked && !picked->rival ? std::optional(picked->printed.code) : std::nullopt;
    }

    /// Lets the picker remember this turn, and notes any doubt about its picks.
    void end_turn_of_words(const PackedHistory& history) {
        const std::string text = picks_words() ? said() : "";
        const std::optional<PickedGuess> picked = pick(text, history);
        if (!picked) {
            return;
        }
        if (const auto overlooked =
                picker_.end_turn(text, finder_->codes_in(text), picked->printed)) {
            notes_.doubts_word(last_said_, rules_.code(history.back().guess), *overlooked);
        }
        if (picked->rival) {
            notes_.doubts_word(text, picked->printed.code, *picked->rival);
        }
        last_said_ = text;
    }

    bool holds_answer(std::size_t line) const {
        const std::vector<std::string> lines = lines_of(keys_.reply_in(rules_));
        return line < lines.size() && lines[line].find('{') != std::string::npos;
    }

    /// Some programs don't ask for the cows when the bulls leave no doubt about them.
    bool skips_question(const PackedHistory& history, std::size_t line) const {
        if (!is_decided_by_first_count(rules_, history.back().answer) || !holds_answer(line)) {
            return false;
        }
        const std::optional<Code> code = find_clear_guess(history);
        const std::optional<CodeId> guess = code ? rules_.guess_id(*code) : std::nullopt;
        return guess && guess != history.back().guess;
    }

    std::string what_lacks(const PackedHistory& history) const {
        if (printed_ == 0 && history.empty()) {
            return "has printed nothing";
        }
        if (!keys_.guess.empty()) {
            return "has printed nothing that matches the pattern for a guess";
        }
        return fmt::format("has printed no {}guess of {}", history.empty() ? "" : "new ",
                           rules_.length_text());
    }

    MatchState& match_;
    const ConsoleKeys& keys_;
    const GameRules& rules_;
    std::shared_ptr<const GuessFinder> finder_;
    DialogueNotes notes_;
    WordPicker picker_;
    std::string last_said_; ///< in the turn before, if the picker is used
    std::unique_ptr<ProgramProcess> program_;
    bool keeps_output_ = false;
    std::string screen_;      ///< the end of the dialogue
    std::string output_;      ///< since the last line that was typed
    std::size_t printed_ = 0; ///< in this turn
    bool has_typed_ = false;
    std::optional<referee::Failure> after_exit_;
};

} // namespace

std::unique_ptr<RunningGame> start_console_game(MatchState& match, bool is_first_game) {
    return std::make_unique<ConsoleGame>(match, is_first_game);
}

} // namespace bullpen::players
