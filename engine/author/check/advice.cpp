#include "author/check/advice.hpp"

#include "game/program_text.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::author {
namespace {

/// What to change in the program, and what someone who has the config can change instead.
struct Remedies {
    std::string in_code;
    std::string in_config;
};

std::string key_advice(std::string_view key, const std::string& value) {
    return fmt::format("set the console key \"{}\", as in:\n  --console {}", key,
                       shell_word(fmt::format("{}={}", key, value)));
}

Remedies reply_remedies(std::string_view what_it_did, const players::DialogueAdvice& advice,
                        const GameRules& rules) {
    return {
        fmt::format(
            "{}\nAfter each guess, read the whole answer, and then print the next guess.\n"
            "For {}, Bullpen types:\n{}",
            what_it_did, example_answer_words(rules),
            indented_excerpt(players::reply_text(advice.reply, example_answer(rules), rules), 10)),
        fmt::format("If it reads the answer in another form than \"{}\", {}",
                    printable(advice.reply), key_advice("reply", advice.value))};
}

Remedies dialogue_remedies(const Diagnosis& diagnosis, const GameRules& rules) {
    using Cause = players::DialogueAdvice::Cause;
    const players::DialogueAdvice& advice = *diagnosis.dialogue;
    const std::string other_pattern = "Or " + key_advice("guess", advice.value);
    switch (advice.cause) {
    case Cause::prints_nothing:
        return {"It waited for input before anything had reached the screen.\n"
                "Print the first guess before you read, and flush the output, as std::endl,\n"
                "fflush(stdout) and sys.stdout.flush() do.",
                "If it reads something before the game, the console key \"input\" can type that."};
    case Cause::short_guess:
        return {
            fmt::format("It printed a number with fewer than {}. If that is the guess {}, print "
                        "its leading zeros.",
                        rules.length_text(), advice.meant),
            other_pattern};
    case Cause::pattern_finds_nothing:
        return {fmt::format(
                    "It printed the code {0}, but the pattern for the guess doesn't match "
                    "there.\nIf {0} is the guess, print it in a form that fits this pattern: {1}",
                    advice.meant, diagnosis.guess_pattern),
                other_pattern};
    case Cause::no_first_guess:
        return {fmt::format("It waited for input before it had shown a guess of {}.\n"
                            "Print the first guess before any menu or question, and flush the "
                            "output before you read.",
                            rules.length_text()),
                "To keep a menu, set the console key \"input\", as in:\n"
                "  --console 'input=1'\n" +
                    std::string(rules.has_words()
                                    ? "If it asks for the file of words, use 'input={words}'."
                                    : "If it has names for the digits, set \"symbols\".")};
    case Cause::asks_again:
        return reply_remedies("It showed the same guess again after each line of the first answer.",
                              advice, rules);
    case Cause::guesses_before_reply_ends:
        return reply_remedies("It printed its next guess before the whole answer had been typed.",
                              advice, rules);
    case Cause::asks_for_cows_first:
        return reply_remedies("It asked for the cows when Bullpen typed the bulls.", advice, rules);
    case Cause::ends_at_reply:
        return reply_remedies("It ended when it read the first answer.", advice, rules);
    case Cause::no_second_guess:
        return reply_remedies("It printed no new guess after the first answer.", advice, rules);
    case Cause::several_codes:
        return {fmt::format("In one turn it printed several codes, and Bullpen took the last, {}, "
                            "for its guess:\n{}\nIf the guess is {}, print no other code after it.",
                            advice.taken, advice.output, advice.meant),
                other_pattern};
    case Cause::doubtful_word:
        return {fmt::format("In one turn its guess was unclear. Bullpen took \"{}\"{} from this "
                            "output:\n{}\nIf that is wrong, so is the score. Print each guess on "
                            "a line of its own, as in \"Guess: {}\".",
                            advice.taken,
                            advice.meant == advice.taken
                                ? ""
                                : fmt::format(", and not \"{}\",", advice.meant),
                            advice.output, advice.meant),
                other_pattern};
    }
    return {};
}

/// The words that the advice uses for one language.
struct LanguageWords {
    std::string_view history;
    std::string_view turns;
    std::string_view long_lived;
    std::string_view random;
    std::string_view generators;
    std::string_view outside_randomness;
};

LanguageWords words_of(std::optional<languages::PluginKind> language) {
    if (!language) {
        return {.history = "the position's line",
                .turns = "there too",
                .long_lived = "global",
                .random = "a new generator for each position, which starts from its SEED",
                .generators = "a generator that it keeps",
                .outside_randomness = "the time, or a generator that was given no seed"};
    }
    if (language == languages::PluginKind::python) {
        return {.history = "position.history()",
                .turns = "len(position.history())",
                .long_lived = "global",
                .random = "position.random(n), which gives 0 to n - 1 and follows the seed",
                .generators = "a random.Random that it keeps",
                .outside_randomness =
                    "the modules time and secrets, os.urandom, or random.Random()"};
    }
    if (language == languages::PluginKind::c) {
        return {.history = "position->history",
                .turns = "position->turns",
                .long_lived = "static or global",
                .random =
                    "position->random(position, n), which gives 0 to n - 1 and follows the seed",
                .generators = "rand()",
                .outside_randomness = "srand(time(0)), clock(), or a variable that was never set"};
    }
    return {.history = "position.history()",
            .turns = "position.history().size()",
            .long_lived = "static or global",
            .random = "position.random(n), which gives 0 to n - 1 and follows the seed",
            .generators = "rand() or <random>",
            .outside_randomness =
                "srand(time(0)), std::random_device, or a variable that was never set"};
}

/// We can't see the real cause from outside the strategy, so this lists the usual ones.
std::string usual_causes(tournament::InconsistentGuess::Cause cause, const LanguageWords& words) {
    const std::string draw = fmt::format("Draw every random number with {}.\n", words.random);
    if (cause == tournament::InconsistentGuess::Cause::chance) {
        return fmt::format(
            "  It seems to read the clock, or to use random numbers from outside the game.\n"
            "  The usual causes are {}.\n  {}",
            words.outside_randomness, draw);
    }
    return fmt::format(
        "  It keeps state between calls, and one worker is asked positions from many games, in an\n"
        "  order that you can't predict. There are two usual causes:\n"
        "  - A {} variable changes a guess.\n"
        "    Work everything out from {}. The number of turns so far is {}.\n"
        "  - It draws random numbers of its own, as with {}.\n    {}",
        words.long_lived, words.history, words.turns, words.generators, draw);
}

FeedbackPart inconsistency_advice(const Diagnosis& diagnosis, const GameRules& rules) {
    const tournament::InconsistentGuess& found = *diagnosis.inconsistent_guess;
    const auto reply = [&](std::optional<CodeId> guess) {
        return guess ? "guessed " + rules.text(*guess) : "gave no legal guess";
    };
    return {.kind = FeedbackPart::Kind::advice,
            .title = "Fault: its play doesn't repeat.",
            .body = fmt::format("  Asked {}, it {}; asked again, it {}.\n{}",
                                report::position_of(found.history, rules), reply(found.first),
                                reply(found.second),
                                usual_causes(found.cause, words_of(diagnosis.language))),
            .problem = "its play doesn't repeat"};
}

std::vector<Reason> wrong_language_reasons(const WrongLanguage& wrong) {
    const std::string start =
        printable(fmt::format("it looks like {}, not {}", wrong.written, wrong.named));
    if (wrong.extension.empty()) {
        return {{printable(fmt::format("{}, and {} can't be played here, so write it in {}", start,
                                       wrong.written, wrong.named))}};
    }
    const std::string name = fs::path(wrong.file).replace_extension(wrong.extension);
    return {{printable(fmt::format("{}, so choose {} in the language menu and paste it there, or "
                                   "upload it as {}",
                                   start, wrong.written, name)),
             {Reader::editor}},
            {printable(fmt::format("{}, so name the file {}", start, name)),
             all_readers_but(Reader::editor)}};
}

} // namespace

std::vector<Reason> reasons_not_played(const tournament::EntryRecord& record,
                                       const Diagnosis& diagnosis) {
    if (diagnosis.wrong_language) {
        return wrong_language_reasons(*diagnosis.wrong_language);
    }
    if (record.cause == languages::BrokenCause::program_not_taken) {
        const std::string advice(languages::advice_for_a_program);
        return {{advice + '\n' + record.reason, {Reader::command_line}},
                {advice, all_readers_but(Reader::command_line)}};
    }
    return {{record.reason}};
}

Feedback advice_on_play(const Diagnosis& diagnosis, const GameRules& rules) {
    constexpr std::size_t most_lines = 40;
    Feedback feedback;
    if (diagnosis.wrong_language) {
        for (const auto& [text, readers] : wrong_language_reasons(*diagnosis.wrong_language)) {
            feedback.add({.kind = FeedbackPart::Kind::advice,
                          .title = "Advice:",
                          .body = indented_excerpt(text, most_lines),
                          .readers = readers,
                          .problem = text});
        }
    }
    if (diagnosis.dialogue) {
        const auto [in_code, in_config] = dialogue_remedies(diagnosis, rules);
        feedback.add({.kind = FeedbackPart::Kind::advice,
                      .title = "Advice:",
                      .body = indented_excerpt(in_code, 2 * most_lines)});
        feedback.add(command_line_hint(indented_excerpt(in_config, most_lines)));
    }
    if (diagnosis.inconsistent_guess) {
        feedback.add(inconsistency_advice(diagnosis, rules));
    }
    return feedback;
}

FeedbackPart command_line_hint(std::string lines) {
    return {.kind = FeedbackPart::Kind::hint,
            .body = std::move(lines),
            .readers = {Reader::command_line}};
}

} // namespace bullpen::author
