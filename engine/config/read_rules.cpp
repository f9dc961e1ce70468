#include "config/read_rules.hpp"

#include "config/syntax.hpp"
#include "config/tables/secrets_file.hpp"
#include "config/word_lists.hpp"
#include "game/digits.hpp"
#include "game/rule_names.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace bullpen::config {
namespace {

using Kind = ConfigValue::Kind;

constexpr std::size_t max_word_bytes = 256;

void read_digits(const ConfigValue& value, Rules& rules) {
    std::string range = value.kind() == Kind::text ? value.text(max_word_bytes) : "";
    std::erase(range, ' ');
    if (!read_digit_range(range, rules)) {
        value.refuse(R"(a range within 0-z, lowest first, such as "0-9" or "1-6")");
    }
}

void check_playable(const ConfigValue& table, const Rules& rules) {
    const std::uint64_t codes = count_codes(rules);
    const ConfigValue where = table.find("length").value_or(table.find("digits").value_or(table));
    if (codes == 0) {
        const bool repeats_would_help = !rules.repeats && (rules.leading_zero || rules.highest > 0);
        where.fail(
            fmt::format(R"(impossible rules: no code has {}; widen "digits"{})", describe(rules),
                        repeats_would_help ? R"(, lower "length" or set repeats = true)" : ""));
    }
    if (needs_list(rules) && count_codes(guess_rules(rules)) > max_listed_codes) {
        where.fail(fmt::format(
            R"({} make too many codes: "answer", "cows" and "hard_mode" allow at most {}; lower "length" or narrow "digits")",
            describe(rules), max_listed_codes));
    }
}

Code read_secret(const ConfigValue& item, const GameRules& rules) {
    if (item.kind() == Kind::integer) {
        const std::string digits = item.spelled(max_word_bytes);
        item.fail(fmt::format(R"(the secret {} is a number; put it in quotes, as in "{:0>{}}")",
                              digits, digits, rules.length()));
    }
    const std::string text = item.text(max_word_bytes);
    if (!rules.why_no_secret(typed_code(text)).empty()) {
        item.fail(fmt::format("the secret {} {}; a code {} {}", excerpt(text),
                              rules.why_no_secret(typed_code(text)),
                              rules.has_words() ? "is" : "has", rules.description()));
    }
    return typed_code(text);
}

std::vector<CodeId> read_secret_list(const ConfigValue& list, const GameRules& rules) {
    std::set<Code> secrets;
    for (const ConfigValue& item : list.items(max_codes)) {
        if (!secrets.insert(read_secret(item, rules)).second) {
            item.fail(fmt::format("the secret {} is listed twice; remove one",
                                  excerpt(item.text(max_word_bytes))));
        }
    }
    if (secrets.empty()) {
        list.fail(R"(the list of secrets is empty; add a code, or write secrets = "all")");
    }
    std::vector<CodeId> ids(secrets.size());
    std::ranges::transform(secrets, ids.begin(),
                           [&](const Code& code) { return *rules.secret_id(code); });
    return ids;
}

/// The keys of one table of rules, and those that it inherits.
class RuleKeys {
public:
    RuleKeys(ConfigValue own, std::optional<ConfigValue> inherited)
        : own_(std::move(own)), inherited_(std::move(inherited)) {
        const bool inherits_words = inherited_ && inherited_->find("words");
        has_other_kind_ =
            inherits_words ? own_.find("digits").has_value() : own_.find("words").has_value();
    }

    std::optional<ConfigValue> find(std::string_view key) const {
        const std::optional<ConfigValue> own = own_.find(key);
        return own || !inherited_ ? own : inherited_->find(key);
    }
    /// For a key that describes the codes. Words inherit none of those from digits, nor the
    /// reverse.
    std::optional<ConfigValue> find_for_codes(std::string_view key) const {
        return has_other_kind_ ? own_.find(key) : find(key);
    }

private:
    ConfigValue own_;
    std::optional<ConfigValue> inherited_;
    bool has_other_kind_;
};

template <std::size_t Size>
std::size_t chosen_name(const std::optional<ConfigValue>& value,
                        const std::array<std::string_view, Size>& names) {
    return value ? value->choice({names.begin(), names.end()}) : 0;
}

void check_length_of_marks(const RuleKeys& keys, const Rules& rules, int length) {
    if (rules.answer == Rules::Answers::marks && length > BULLPEN_MAX_MARKS) {
        keys.find("answer")->fail(
            fmt::format(R"(answer = "marks" allows codes of at most {} symbols, and these have {})",
                        int(BULLPEN_MAX_MARKS), length));
    }
}

Rules read_kind_of_play(const RuleKeys& keys) {
    const std::optional<ConfigValue> free_guesses = keys.find("free_guesses");
    const std::optional<ConfigValue> hard_mode = keys.find("hard_mode");
    const Rules rules{.free_guesses = free_guesses && free_guesses->boolean(),
                      .answer = Rules::Answers(chosen_name(keys.find("answer"), answer_kind_names)),
                      .cows_anywhere = chosen_name(keys.find("cows"), cow_kind_names) == 1,
                      .hard_mode = Rules::HardMode(chosen_name(hard_mode, hard_mode_names))};
    if (rules.hard_mode == Rules::HardMode::hints && rules.answer != Rules::Answers::marks) {
        hard_mode->fail(
            R"(hard_mode = "hints" needs answer = "marks"; with any other answer, use hard_mode = "strict")");
    }
    return rules;
}

} // namespace

GameRules read_rules(const ConfigValue& table, const std::optional<ConfigValue>& inherited) {
    table.check_keys("[rules]");
    const RuleKeys keys(table, inherited);
    Rules rules = read_kind_of_play(keys);
    std::optional<int> length;
    if (const auto value = keys.find_for_codes("length")) {
        length = value->integer(1, Code::max_length);
    }
    if (const auto words = keys.find_for_codes("words")) {
        for (const char* key : {"digits", "repeats", "leading_zero"}) {
            if (const auto value = table.find(key)) {
                value->fail(fmt::format(
                    R"("{}" is for a game of digits, and this is a game of "words"; remove one of them)",
                    key));
            }
        }
        CodeList lists = read_word_lists(*words, keys.find_for_codes("more_guesses"), length);
        check_length_of_marks(keys, rules, lists.length());
        return {rules, std::move(lists)};
    }
    if (const auto more_guesses = table.find("more_guesses")) {
        more_guesses->fail(R"("more_guesses" needs "words", which lists the possible secrets)");
    }
    rules.length = length.value_or(rules.length);
    if (const auto digits = keys.find_for_codes("digits")) {
        read_digits(*digits, rules);
    }
    if (const auto repeats = keys.find_for_codes("repeats")) {
        rules.repeats = repeats->boolean();
    }
    if (const auto leading_zero = keys.find_for_codes("leading_zero")) {
        rules.leading_zero = leading_zero->boolean();
    }
    check_length_of_marks(keys, rules, rules.length);
    check_playable(table, rules);
    return rules;
}

void require_playable_secrets(const ConfigValue& place, const Settings& settings) {
    if (!settings.rules.can_be_listed() && std::holds_alternative<AllSecrets>(settings.secrets)) {
        place.fail(fmt::format(
            R"(there are too many codes of {} to play them all; play a sample, with a line such as "secrets = 200" above [rules])",
            settings.rules.description()));
    }
}

std::uint64_t largest_sample(const GameRules& rules) {
    constexpr std::uint64_t most_unlisted = 100'000;
    const std::uint64_t codes = rules.count_secrets();
    return rules.can_be_listed() ? codes : std::min(codes - 1, most_unlisted);
}

Secrets with_ids_of(const GameRules& rules, Secrets secrets, const GameRules& earlier) {
    auto* counted = std::get_if<CountedSecrets>(&secrets);
    if (auto* codes =
            counted != nullptr ? &counted->codes : std::get_if<std::vector<CodeId>>(&secrets)) {
        for (CodeId& code : *codes) {
            code = rules.secret_id(earlier.code(code)).value();
        }
    }
    return secrets;
}

Secrets read_secrets(const ConfigValue& value, const GameRules& rules,
                     const std::vector<std::string>& symbols) {
    if (value.kind() == Kind::list) {
        return read_secret_list(value, rules);
    }
    if (value.kind() == Kind::table) {
        value.check_keys("[secrets]");
        const std::optional<ConfigValue> file = value.find("file");
        if (!file) {
            value.fail(R"("secrets" has no "file"; write secrets = { file = "people.csv" })");
        }
        constexpr std::size_t longest_path = 4096;
        const fs::path path = value.file().parent_path() / file->text(longest_path);
        if (std::error_code unknown; !fs::is_regular_file(path, unknown)) {
            file->fail(fmt::format("there is no file {}; its path starts from the config's folder",
                                   printable(path.string())));
        }
        return read_secrets_file(path, rules, symbols);
    }
    if (value.kind() == Kind::integer) {
        const std::uint64_t size = value.integer(1, int(largest_sample(rules)));
        return size == rules.count_secrets() ? Secrets(AllSecrets{}) : Sample{std::uint32_t(size)};
    }
    if (value.kind() != Kind::text || lower_case(value.text(max_word_bytes)) != "all") {
        value.refuse(R"("all", a sample size such as 100, or a list such as ["0123", "4356"])",
                     R"(a file is written as { file = "people.csv" })");
    }
    return AllSecrets{};
}

} // namespace bullpen::config
