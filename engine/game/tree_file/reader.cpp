#include "game/tree_file/reader.hpp"

#include "game/tree_file/parser.hpp"

#include <bullpen/strategy.hpp>

#include <cmath>

namespace bullpen::inline game {
namespace {

/// Where there is no digit 0, `leading_zero` has no effect. A tree without free guesses can be
/// played with them.
Rules in_effect(Rules rules) {
    rules.free_guesses = false;
    rules.leading_zero = rules.leading_zero || rules.lowest > 0;
    return rules;
}

std::string rules_text(const Rules& rules) {
    return std::to_string(rules.length) + (rules.repeats ? "" : " distinct") +
           (rules.length == 1 ? " digit from " : " digits from ") + Code{rules.lowest}.text() +
           '-' + Code{rules.highest}.text() + (rules.repeats ? " with repeats" : "") +
           (in_effect(rules).leading_zero ? "" : ", no leading zero") +
           (rules.free_guesses ? ", with free guesses" : "");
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
        if (node.answer.bulls + node.answer.cows > rules.length ||
            node.answer.bulls == rules.length) {
            fail_here("no game goes on after this answer; remove it");
        }
        if (!rules.allows_guess(node.guess)) {
            fail_here("the guess " + node.guess.text() + " isn't " + rules_text(rules));
        }
    }
}

} // namespace

CodebreakerFile read_codebreaker_file(std::istream& file, const std::string& name,
                                      const Rules& rules) {
    const auto check_rules = [&](const Rules& own) {
        if (in_effect(own) != in_effect(rules) || (own.free_guesses && !rules.free_guesses)) {
            throw Unsupported(name + " is for " + rules_text(own) + ", not " + rules_text(rules));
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
    return std::move(parsed.codebreaker);
}

CodemakerFile read_codemaker_file(std::istream& file, const std::string& name) {
    ParsedTreeFile parsed =
        parse_tree_file(file, name, TreeFileSide::codemaker, [](const Rules&) {});
    if (!parsed.keys.contains("codemaker")) {
        fail(name, R"(it has no "codemaker"; `bullpen solve --equilibrium` writes such a file)");
    }
    require_key(name, parsed, "rules");
    double sum = 0;
    for (const auto& [secret, probability] : parsed.codemaker) {
        if (!parsed.rules.allows(Code(secret))) {
            fail(name,
                 "the secret " + secret + " in \"codemaker\" isn't " + rules_text(parsed.rules));
        }
        sum += probability;
    }
    require_sum_of_one(name, "codemaker", sum);
    return {parsed.rules, std::move(parsed.codemaker)};
}

} // namespace bullpen::inline game
