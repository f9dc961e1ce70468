#include "config/value.hpp"

#include "config/syntax.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace bullpen::config {
namespace {

toml::table parse_toml(const fs::path& file) {
    const std::string text = read_config_text(file);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const toml::source_position where = error.source().begin;
        fail_at(file, where.line,
                explain_syntax_error(text, where.line, where.column, error.description()));
    }
}

/// Writes a number or a boolean as text. Any other value gives an empty string.
std::string spelling(const toml::node& node) {
    if (node.is_floating_point()) {
        return fmt::to_string(node.ref<double>());
    }
    if (node.is_integer()) {
        return fmt::to_string(node.ref<std::int64_t>());
    }
    return node.is_boolean() ? fmt::to_string(node.ref<bool>()) : "";
}

/// The value as a message shows it.
std::string shown(const toml::node& node) {
    if (const auto* text = node.as_string()) {
        return excerpt(text->get());
    }
    if (const std::string word = spelling(node); !word.empty()) {
        // 3.0 must not look like the whole number 3.
        const bool looks_whole = word.find_first_not_of("-0123456789") == std::string::npos;
        return node.is_floating_point() && looks_whole ? word + ".0" : word;
    }
    if (node.is_array()) {
        return "a list";
    }
    return node.is_table() ? "a table" : "a date or a time";
}

bool contains(const std::vector<std::string>& words, std::string_view word) {
    return std::ranges::find(words, word) != words.end();
}

std::string why_unknown(const std::string& key, const std::string& header, const Schema& schema) {
    for (const auto& [table, keys] : schema) {
        if (contains(keys, key)) {
            return fmt::format("{} doesn't belong {}; move it {}", excerpt(key),
                               header.empty() ? "at the top of the file" : "under " + header,
                               table.empty() ? "above the first [table]" : "under " + table);
        }
    }
    if (header.empty() && key == "assignments") {
        return R"(only "bullpen serve" takes a course's file, so name the config of one of its )"
               R"(assignments; if this is one, write [assignment] in place of [assignments])";
    }
    const std::vector<std::string>& known = schema.at(header);
    const std::string nearest = suggestion(key, known);
    return fmt::format(
        "unknown key {}{}", excerpt(key),
        nearest.empty() ? fmt::format("; the keys here are {}", fmt::join(known, ", ")) : nearest);
}

} // namespace

struct Document {
    fs::path file;
    Schema schema;
    toml::table top;
};

struct ConfigValue::Place {
    std::shared_ptr<const Document> document;
    const toml::node* node;
    std::string key;
    bool is_item = false;

    std::string subject() const { return (is_item ? "an item of " : "") + excerpt(key); }
    std::string_view advice_on_quotes() const {
        return node->is_string() ? "leave out the quotes" : "";
    }
};

ConfigValue::ConfigValue(Place place) : place_(std::make_shared<Place>(std::move(place))) {}

ConfigValue ConfigValue::parse(const fs::path& file, Schema schema) {
    const auto document =
        std::make_shared<Document>(Document{file, std::move(schema), parse_toml(file)});
    ConfigValue top(Place{document, &document->top, ""});
    top.check_keys("");
    return top;
}

const fs::path& ConfigValue::file() const {
    return place_->document->file;
}

std::size_t ConfigValue::line() const {
    return place_->node->source().begin.line;
}

const std::string& ConfigValue::key() const {
    return place_->key;
}

ConfigValue::Kind ConfigValue::kind() const {
    const toml::node& node = *place_->node;
    const std::array is_kind{node.is_string(),  node.is_integer(), node.is_floating_point(),
                             node.is_boolean(), node.is_array(),   node.is_table()};
    return Kind(std::ranges::find(is_kind, true) - is_kind.begin()); // These are in Kind's order.
}

void ConfigValue::fail(std::string_view problem) const {
    fail_at(file(), line(), problem);
}

void ConfigValue::refuse(std::string_view expected, std::string_view advice) const {
    fail(fmt::format("{} must be {}, not {}{}{}", place_->subject(), expected, shown(*place_->node),
                     advice.empty() ? "" : "; ", advice));
}

std::string ConfigValue::text(std::size_t max_bytes) const {
    if (kind() != Kind::text) {
        const bool is_compound = kind() == Kind::list || kind() == Kind::table;
        refuse("text", is_compound ? "" : "put it in quotes");
    }
    const std::string& content = place_->node->as_string()->get();
    if (content.size() > max_bytes) {
        fail(fmt::format("{} is longer than the limit of {} bytes; shorten it", place_->subject(),
                         max_bytes));
    }
    if (content.find('\0') != std::string::npos) {
        fail(place_->subject() + " holds a NUL character; remove it");
    }
    return content;
}

std::string ConfigValue::spelled(std::size_t max_bytes) const {
    if (kind() == Kind::list || kind() == Kind::table) {
        refuse("text, a number, true or false", "write it as text, in quotes");
    }
    if (kind() == Kind::real && !std::isfinite(place_->node->as_floating_point()->get())) {
        refuse("a finite number", "put it in quotes to pass it as text");
    }
    const std::string word = spelling(*place_->node);
    return word.empty() ? text(max_bytes) : word;
}

bool ConfigValue::boolean() const {
    if (kind() != Kind::boolean) {
        refuse("true or false", place_->advice_on_quotes());
    }
    return place_->node->as_boolean()->get();
}

int ConfigValue::integer(int lowest, int highest) const {
    const auto* number = place_->node->as_integer();
    if (number == nullptr || number->get() < lowest || number->get() > highest) {
        refuse(fmt::format("a whole number from {} to {}", lowest, highest),
               place_->advice_on_quotes());
    }
    return int(number->get());
}

double ConfigValue::real(double lowest, double highest) const {
    const std::optional<double> number = place_->node->value<double>();
    if (!number || std::isnan(*number) || *number < lowest || *number > highest) {
        refuse(fmt::format("a number from {} to {}", lowest, highest), place_->advice_on_quotes());
    }
    return *number;
}

std::pair<std::chrono::sys_seconds, std::chrono::minutes> ConfigValue::time_with_offset() const {
    namespace chrono = std::chrono;
    const std::optional<toml::date_time> value = place_->node->value<toml::date_time>();
    if (!value || !value->offset) {
        fail(fmt::format("{} needs a date, a time and a time zone{}, as in: {} = "
                         "2027-03-01T23:59:00+01:00",
                         place_->subject(), kind() == Kind::text ? ", without quotes" : "", key()));
    }
    const auto& [date, time] = std::pair(value->date, value->time);
    const chrono::minutes offset(value->offset->minutes);
    return {chrono::sys_days(chrono::year(date.year) / date.month / date.day) +
                chrono::seconds((3600 * time.hour) + (60 * time.minute) + time.second) - offset,
            offset};
}

std::size_t ConfigValue::choice(const std::vector<std::string>& words) const {
    const std::string word = lower_case(place_->node->value_or(std::string()));
    if (!contains(words, word)) {
        refuse(fmt::format("\"{}\"", fmt::join(words, "\" or \"")));
    }
    return std::size_t(std::ranges::find(words, word) - words.begin());
}

std::vector<ConfigValue> ConfigValue::items(std::size_t max_count) const {
    const toml::array* list = place_->node->as_array();
    if (list == nullptr) {
        refuse("a list", "put it in [square brackets]");
    }
    std::vector<ConfigValue> result;
    for (const toml::node& node : *list) {
        result.push_back(ConfigValue(Place{place_->document, &node, key(), true}));
        if (result.size() > max_count) {
            result.back().fail(fmt::format("{} has {} items, over the limit of {}; remove some",
                                           place_->subject(), list->size(), max_count));
        }
    }
    return result;
}

std::vector<ConfigValue> ConfigValue::tables(const std::string& header,
                                             std::size_t max_count) const {
    if (kind() == Kind::table) {
        fail(fmt::format("[{}] needs double brackets; write {}", printable(key()), header));
    }
    if (kind() != Kind::list) {
        refuse("a list of tables", "begin each with a line " + header);
    }
    std::vector<ConfigValue> result = items(max_count);
    for (const ConfigValue& table : result) {
        table.check_keys(header);
    }
    return result;
}

void ConfigValue::check_keys(const std::string& header) const {
    if (kind() != Kind::table) {
        refuse("a table", "begin it with a line " + header);
    }
    const Schema& schema = place_->document->schema;
    for (const ConfigValue& member : members()) {
        if (!contains(schema.at(header), member.key())) {
            member.fail(why_unknown(member.key(), header, schema));
        }
    }
}

std::vector<ConfigValue> ConfigValue::members() const {
    if (kind() != Kind::table) {
        refuse("a table", "write it as { key = \"value\" }");
    }
    std::vector<ConfigValue> result;
    for (const auto& [name, node] : *place_->node->as_table()) {
        result.push_back(ConfigValue(Place{place_->document, &node, std::string(name.str())}));
    }
    std::ranges::sort(result, [](const ConfigValue& a, const ConfigValue& b) {
        return a.place_->node->source().begin < b.place_->node->source().begin;
    });
    return result;
}

std::optional<ConfigValue> ConfigValue::find(std::string_view key) const {
    const toml::table* table = place_->node->as_table();
    const toml::node* node = table == nullptr ? nullptr : table->get(key);
    if (node == nullptr) {
        return std::nullopt;
    }
    return ConfigValue(Place{place_->document, node, std::string(key)});
}

} // namespace bullpen::config
