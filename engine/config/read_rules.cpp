#include "config/read_rules.hpp"

#include "config/syntax.hpp"
#include "config/tables/secrets_file.hpp"
#include "game/digits.hpp"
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
    const Code ends(range);
    if (range.size() != 3 || range[1] != '-' || ends[0] < 0 || ends[2] < ends[0]) {
        value.refuse(R"(a range within 0-f, lowest first, such as "0-9" or "1-6")");
    }
    rules.lowest = ends[0];
    rules.highest = ends[2];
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
    if (codes > max_codes) {
        where.fail(fmt::format(
            R"({} make {} codes, over the limit of {}; lower "length" or narrow "digits")",
            describe(rules), codes, max_codes));
    }
    if (const std::uint64_t guesses = count_codes(guess_rules(rules)); guesses > max_codes) {
        table.find("free_guesses")
            .value_or(where)
            .fail(fmt::format(
                R"({} make {} legal guesses, over the limit of {}; lower "length", narrow "digits" or remove "free_guesses")",
                describe(rules), guesses, max_codes));
    }
}

CodeId read_secret(const ConfigValue& item, const GameRules& rules) {
    if (item.kind() == Kind::integer) {
        const std::string digits = item.spelled(max_word_bytes);
        item.fail(fmt::format(R"(the secret {} is a number; put it in quotes, as in "{:0>{}}")",
                              digits, digits, rules.length()));
    }
    const std::string text = item.text(max_word_bytes);
    const std::optional<CodeId> secret = rules.secret_id(Code(text));
    if (!secret) {
        item.fail(fmt::format("the secret {} {}; a code has {}", excerpt(text),
                              rules.why_no_secret(Code(text)), rules.description()));
    }
    return *secret;
}

std::vector<CodeId> read_secret_list(const ConfigValue& list, const GameRules& rules) {
    std::set<CodeId> secrets;
    for (const ConfigValue& item : list.items(max_codes)) {
        if (!secrets.insert(read_secret(item, rules)).second) {
            item.fail(fmt::format("the secret {} is listed twice; remove one",
                                  excerpt(item.text(max_word_bytes))));
        }
    }
    if (secrets.empty()) {
        list.fail(R"(the list of secrets is empty; add a code, or write secrets = "all")");
    }
    return {secrets.begin(), secrets.end()};
}

} // namespace

GameRules read_rules(const ConfigValue& table, const GameRules& inherited) {
    Rules rules = inherited.digits();
    table.check_keys("[rules]");
    if (const auto length = table.find("length")) {
        rules.length = length->integer(1, Code::max_length);
    }
    if (const auto digits = table.find("digits")) {
        read_digits(*digits, rules);
    }
    if (const auto repeats = table.find("repeats")) {
        rules.repeats = repeats->boolean();
    }
    if (const auto leading_zero = table.find("leading_zero")) {
        rules.leading_zero = leading_zero->boolean();
    }
    if (const auto free_guesses = table.find("free_guesses")) {
        rules.free_guesses = free_guesses->boolean();
    }
    check_playable(table, rules);
    return rules;
}

Secrets read_secrets(const ConfigValue& value, const GameRules& rules) {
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
        return read_secrets_file(path, rules);
    }
    if (value.kind() == Kind::integer) {
        const int codes = int(rules.count_secrets());
        const int size = value.integer(1, codes);
        return size == codes ? Secrets(AllSecrets{}) : Sample{std::uint32_t(size)};
    }
    if (value.kind() != Kind::text || lower_case(value.text(max_word_bytes)) != "all") {
        value.refuse(R"("all", a sample size such as 100, or a list such as ["0123", "4356"])",
                     R"(a file is written as { file = "people.csv" })");
    }
    return AllSecrets{};
}

} // namespace bullpen::config
