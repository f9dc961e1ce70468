#include "course/rubric/embedded_lists.hpp"

#include "config/syntax.hpp"
#include "config/word_lists.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace bullpen::course {
namespace {

bool names_only_bundled_lists(const std::optional<config::ConfigValue>& rules) {
    const auto is_own = [&](const char* key) {
        const auto value = rules ? rules->find(key) : std::nullopt;
        return value && !config::names_bundled_list(*value);
    };
    return !is_own("words") && !is_own("more_guesses");
}

/// It sets both keys, so that a criterion inherits neither.
void embed_lists_of(const GameRules& rules, toml::table& table) {
    const std::vector<CodeId> secrets = rules.secrets();
    toml::array words;
    toml::array more_guesses;
    for (const CodeId code : rules.guesses()) {
        (std::ranges::binary_search(secrets, code) ? words : more_guesses)
            .push_back(rules.text(code));
    }
    table.insert_or_assign("words", std::move(words));
    table.insert_or_assign("more_guesses", std::move(more_guesses));
}

bool has_lists_of(const GameRules& one, const GameRules& other) {
    return one.has_same_secrets(other) &&
           one.list()->guesses_fingerprint() == other.list()->guesses_fingerprint();
}

} // namespace

void embed_word_lists(toml::table& top, const Assignment& assignment, BundledLists bundled) {
    const config::ConfigValue& text = assignment.config.text.value();
    const GameRules& usual = assignment.config.settings.rules;
    const bool keeps_names =
        bundled == BundledLists::named && names_only_bundled_lists(text.find("rules"));
    if (usual.has_words() && !keeps_names) {
        embed_lists_of(usual, *top["rules"].as_table());
    }
    if (assignment.is_contest()) {
        return;
    }
    const std::vector<config::ConfigValue> criteria = text.find("criterion")->items(SIZE_MAX);
    for (std::size_t index = 0; index < criteria.size(); ++index) {
        const GameRules& rules = assignment.trials[assignment.rubric[index].trial].rules;
        toml::table* own = top["criterion"][index]["rules"].as_table();
        const bool changes_lists =
            own != nullptr &&
            (own->contains("words") || own->contains("more_guesses") || own->contains("length"));
        if (rules.has_words() && changes_lists &&
            !(keeps_names && names_only_bundled_lists(criteria[index].find("rules")))) {
            embed_lists_of(rules, *own);
        }
    }
}

void hide_usual_lists(toml::table& top, const Assignment& assignment) {
    const GameRules& usual = assignment.config.settings.rules;
    if (!usual.has_words() || names_only_bundled_lists(assignment.config.text->find("rules"))) {
        return;
    }
    std::map<std::size_t, const GameRules*> shown; // by criterion
    for (std::size_t index = 0; index < assignment.rubric.size(); ++index) {
        const Criterion& criterion = assignment.rubric[index];
        const GameRules& rules = assignment.trials[criterion.trial].rules;
        if (criterion.hidden || !rules.has_words()) {
            continue;
        }
        if (has_lists_of(usual, rules)) {
            return;
        }
        shown[index] = &rules;
    }
    const GameRules* largest = nullptr;
    for (const auto& [index, rules] : shown) {
        top["criterion"][index]["rules"].as_table()->insert_or_assign("length", rules->length());
        largest = largest == nullptr || rules->count_secrets() > largest->count_secrets() ? rules
                                                                                          : largest;
    }
    if (largest == nullptr) {
        return;
    }
    embed_lists_of(*largest, *top["rules"].as_table());
    top["rules"].as_table()->erase("length");
    const std::optional<std::int64_t> sample = top["secrets"].value_exact<std::int64_t>();
    if (!largest->has_same_secrets(usual) &&
        (!sample || std::cmp_greater(*sample, largest->count_secrets()))) {
        top.erase("secrets");
    }
}

std::string checked_for_size(std::string copy, const Assignment& assignment) {
    if (copy.size() > config::max_config_bytes) {
        throw UsageError(fmt::format("{}:1: with the words of its lists, a copy of this file is "
                                     "over the limit of {} MiB; use fewer lists, or shorter ones",
                                     printable(assignment.config.file.string()),
                                     config::max_config_bytes >> 20));
    }
    return copy;
}

} // namespace bullpen::course
