#include "game/tree_file/reader.hpp"

#include "game/rule_names.hpp"
#include "game/tree_file/parser.hpp"

#include <bullpen/strategy.hpp>

#include <charconv>
#include <cmath>
#include <optional>

namespace bullpen::inline game {
namespace {

FileRules as_in_a_file(Rules rules) {
    const bullpen_words* words = std::exchange(rules.words, nullptr);
    return words == nullptr
               ? FileRules{rules}
               : FileRules{rules, words->secrets_fingerprint, words->guesses_fingerprint};
}

/// Leaves out the rules that only decide which guesses are legal, and those that have no effect.
Rules in_effect(const FileRules& own) {
    Rules rules = own.fields;
    if (!own.secrets_fingerprint.empty()) {
        return {
            .length = rules.length, .answer = rules.answer, .cows_anywhere = rules.cows_anywhere};
    }
    rules.free_guesses = false;
    rules.hard_mode = Rules::HardMode::off;
    rules.leading_zero = rules.leading_zero || rules.lowest > 0;
    return rules;
}

bool can_be_played(const FileRules& tree, const FileRules& game) {
    return in_effect(tree) == in_effect(game) &&
           tree.secrets_fingerprint == game.secrets_fingerprint &&
           (game.fields.free_guesses || !tree.fields.free_guesses) &&
           tree.fields.hard_mode >= game.fields.hard_mode;
}

std::string codes_text(const FileRules& own) {
    const Rules& rules = own.fields;
    if (!own.secrets_fingerprint.empty()) {
        return "the word list " + own.secrets_fingerprint;
    }
    return std::to_string(rules.length) + (rules.repeats ? "" : " distinct") +
           (rules.length == 1 ? " digit from " : " digits from ") + Code{rules.lowest}.text() +
           '-' + Code{rules.highest}.text() + (rules.repeats ? " with repeats" : "") +
           (in_effect(own).leading_zero ? "" : ", no leading zero");
}

/// Returns nothing if the text is no answer under these rules.
std::optional<bool> does_game_go_on(const std::string& answer, const Rules& rules) {
    if (rules.answer == Rules::Answers::marks) {
        return std::ssize(answer) == rules.length && answer.find_first_not_of("BC-") == answer.npos
                   ? std::optional(answer.find_first_not_of('B') != answer.npos)
                   : std::nullopt;
    }
    int first = 0;
    int second = 0;
    const char* const end = answer.data() + answer.size();
    const char* const comma = std::from_chars(answer.data(), end, first).ptr;
    std::from_chars(std::min(comma + 1, end), end, second);
    const bool has_two = rules.answer == Rules::Answers::bulls_cows;
    if (first < 0 || second < 0 ||
        answer != std::to_string(first) + (has_two ? ',' + std::to_string(second) : "")) {
        return std::nullopt;
    }
    return first + second <= rules.length &&
           (first < rules.length || rules.answer == Rules::Answers::shared);
}

std::string how_to_write_answer(const Rules& rules) {
    return rules.answer == Rules::Answers::bulls_cows ? R"(bulls and cows, as in "1,2")"
           : rules.answer == Rules::Answers::marks    ? "a B, a C or a - for each place"
                                                      : R"(one number, as in "2")";
}

[[noreturn]] void fail(const std::string& name, const std::string& problem) {
    throw std::runtime_error(name + ": " + problem);
}

void require_key(const std::string& name, const ParsedTreeFile& file, const std::string& key) {
    if (!file.keys.contains(key)) {
        fail(name, '"' + key + "\" is missing; `bullpen tree` writes an example");
    }
}

void require_sum_of_one(const std::string& name, const std::string& key, double sum) {
    if (std::abs(sum - 1) > 1e-6) {
        fail(name, "the probabilities in \"" + key + "\" don't add up to 1");
    }
}

void check_tree(const std::string& name, const Book& tree, const Rules& rules) {
    for (std::uint32_t index = 0; index < tree.size(); ++index) {
        const BookNode& node = tree[index];
        const auto fail_here = [&](const std::string& problem) {
            fail(name, "at " + place_of(tree, index) + ": " + problem);
        };
        const std::optional<bool> goes_on =
            index == 0 ? true : does_game_go_on(text_of(node.answer), rules);
        if (!goes_on) {
            fail(name, "at " + place_of(tree, node.parent) + ": \"" + text_of(node.answer) +
                           "\" isn't an answer; write " + how_to_write_answer(rules));
        }
        if (!*goes_on) {
            fail_here("no game goes on after this answer; remove it");
        }
        if (!rules.allows_guess(node.guess)) {
            fail_here("the guess " + node.guess.text() + " isn't " +
                      (rules.words != nullptr ? "in the list of words" : rules_text({rules})));
        }
    }
}

} // namespace

std::string rules_text(const FileRules& own) {
    const auto unless_usual = [](const std::string& key, const auto& names, auto value) {
        return value == decltype(value){} ? ""
                                          : ", " + key + ' ' + std::string(names.at(int(value)));
    };
    const Rules& rules = own.fields;
    return codes_text(own) + (rules.free_guesses ? ", with free guesses" : "") +
           unless_usual("answer", answer_kind_names, rules.answer) +
           unless_usual("cows", cow_kind_names, rules.cows_anywhere) +
           unless_usual("hard mode", hard_mode_names, rules.hard_mode);
}

CodebreakerFile read_codebreaker_file(std::istream& file, const std::string& name,
                                      const Rules& rules) {
    const auto check_rules = [&](const FileRules& own) {
        if (!can_be_played(own, as_in_a_file(rules))) {
            throw Unsupported(name + " is for " + rules_text(own) + ", not " +
                              rules_text(as_in_a_file(rules)));
        }
    };
    ParsedTreeFile parsed = parse_tree_file(file, name, TreeFileSide::codebreaker, check_rules);
    for (const char* key : {"format", "rules", "tree"}) {
        require_key(name, parsed, key);
    }
    check_rules(parsed.rules);
    double sum = 0;
    for (const auto& [probability, tree] : parsed.codebreaker.mix) {
        if (probability < 0 || tree.empty()) {
            fail(name,
                 R"(each item of "codebreaker" needs a "tree", and a "probability" from 0 to 1)");
        }
        sum += probability;
    }
    if (parsed.keys.contains("codebreaker")) {
        require_sum_of_one(name, "codebreaker", sum);
    }
    check_tree(name, parsed.codebreaker.tree, rules);
    for (const auto& [probability, tree] : parsed.codebreaker.mix) {
        check_tree(name, tree, rules);
    }
    parsed.codebreaker.rules = parsed.rules;
    return std::move(parsed.codebreaker);
}

CodemakerFile read_codemaker_file(std::istream& file, const std::string& name) {
    ParsedTreeFile parsed =
        parse_tree_file(file, name, TreeFileSide::codemaker, [](const FileRules&) {});
    if (!parsed.keys.contains("codemaker")) {
        fail(name, R"(it has no "codemaker"; `bullpen solve --equilibrium` writes such a file)");
    }
    require_key(name, parsed, "rules");
    double sum = 0;
    for (const auto& [secret, probability] : parsed.codemaker) {
        if (parsed.rules.secrets_fingerprint.empty() && !parsed.rules.fields.allows(Code(secret))) {
            fail(name,
                 "the secret " + secret + " in \"codemaker\" isn't " + rules_text(parsed.rules));
        }
        sum += probability;
    }
    require_sum_of_one(name, "codemaker", sum);
    return {parsed.rules, std::move(parsed.codemaker)};
}

} // namespace bullpen::inline game
